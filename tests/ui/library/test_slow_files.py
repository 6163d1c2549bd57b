"""A file that is slow to read is read in a process of its own, and holds up nobody else."""

import asyncio
import io
import zipfile
from unittest.mock import patch

import pytest

from bot import limits
from bot.refusal import Refusal
from bot.sandbox.cast import DEMO_FOES, DEMO_PARTY
from bot.service.library import reader_process
from bot.service.library.reader_process import Readers
from bot.sheets.reader import is_quick_to_read, read_file
from bot.text import folded
from tests.table import stat_block
from tests.ui.library.shelves import saved_names

BESTIARY = "\n\n".join((*DEMO_PARTY, *DEMO_FOES[:4]) * 2).encode()
ENDLESS_TEMPLATES = b"{{a|" * 50_000


@pytest.fixture
def processes():
    started, start = [], reader_process.start_module
    with patch.object(reader_process, "start_module", lambda *given: started.append(start(*given)) or started[-1]):
        yield started
    assert all(process.returncode is not None for process in started)


async def test_a_process_reads_what_a_thread_would(processes):
    async with Readers().reading([("a.txt", BESTIARY), ("", stat_block("Orc"))]) as take:
        readings = [*await take(3), *await take(100)]
    assert len(processes) == 1
    assert readings[:-1] == read_file("a.txt", BESTIARY) and readings[-1].sheet.name == "Orc"


async def test_an_ordinary_block_needs_no_process(table, processes):
    await table.run("character import", file=("a.txt", DEMO_PARTY[-1].encode()))
    assert await saved_names(table, "gm") == ["Quill"] and not processes


@pytest.mark.parametrize("source", ["{{a|" * 3, b"PK\x03\x04", b"a" * 7000])
def test_wiki_markup_an_archive_and_a_long_text_do(source):
    assert not is_quick_to_read(source)


async def test_one_that_takes_too_long_is_stopped_and_the_next_is_read(table, processes):
    with patch.object(reader_process, "SECONDS_FOR_A_CREATURE", 0.1):
        answer = await table.run("character import", file=("a.txt", ENDLESS_TEMPLATES))
    assert "takes too much time" in answer.private
    assert "is a PDF" in (await table.run("character import", file=("a.txt", b"%PDF" + BESTIARY))).private
    assert len(processes) == 2


async def test_a_process_ends_when_the_rest_of_its_file_is_not_wanted(table, processes):
    await table.start()
    crowd = "\n\n".join([stat_block("Orc")] * 1000).encode()
    assert "over 100 creatures" in (await table.run("combatant add", file=("a.txt", crowd))).private
    assert len(processes) == 1


async def test_past_two_at_once_a_large_file_waits_and_a_small_one_does_not(processes):
    readers, large = Readers(), [("a.txt", BESTIARY)]

    async def first_name(sources):
        async with readers.reading(sources) as take:
            return (await take(1))[0].sheet.name

    async with readers.reading(large), readers.reading(large):
        third = asyncio.create_task(first_name(large))
        assert await first_name([("", stat_block("Orc"))]) == "Orc"
        assert len(processes) == 2
    assert await third == "Brenna"


async def test_a_fault_in_the_process_is_logged_as_one(table, monkeypatch, processes):
    monkeypatch.setattr(reader_process, "SECONDS_FOR_A_CREATURE", "never")
    assert "fault in the bot" in (await table.run("character import", file=("a.txt", BESTIARY))).private
    assert "ValueError" in table.errors.pop()


def _portfolio(xml):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("statblocks_xml/a.xml", xml)
    return file.getvalue()


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (lambda: "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}".encode() * 600_000, "ligatures written out"),
        (lambda: b'{"a":"' + b"a" * limits.JSON_BYTES + b'"}', "JSON is over 2 MB"),
        (lambda: _portfolio(b'<a b="" c="" d="" e=""/>' * 100_001), "tags and attributes"),
        (lambda: b"<html>" + b"<p>" * 200_000, "200,000 tags"),
    ],
)
def test_what_would_unpack_into_too_much_is_refused(made, cause):
    with pytest.raises(Refusal, match=cause):
        read_file("a.txt", made())


def test_a_letter_keeps_its_accent_wherever_a_long_text_is_cut():
    for length in range(90, 140):
        assert folded("a" * length + "e\N{COMBINING ACUTE ACCENT} b") == "a" * length + "é b"
