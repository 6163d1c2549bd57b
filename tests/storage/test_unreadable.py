"""Something that cannot be read harms only itself, and whoever meets it is told why."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, update

from bot.storage.engines import sqlite_path
from bot.storage.tables import checkpoints, deliveries, documents, fights, revisions, sheets
from tests.conftest import POSTGRES
from tests.table import stat_block

NOISE = b'{"ta\xff\x00\x00'
FATAL = {
    "snapshot": update(fights).values(snapshot=NOISE),
    "snapshot of another shape": update(fights).values(snapshot=b"[1]"),
    "snapshot of unknown rules": update(fights).values(snapshot=b'{"table":{"gm":0},"settings":{"ruleset":"gone"}}'),
    "sheet": update(sheets).values(body=NOISE),
    "missing sheet": delete(sheets),
}


async def spoil(table, *statements):
    """During an attack, so that a deadline is running."""
    await table.start()
    await table.add("Ogre")
    await table.add("Vera", "ann")
    await table.begin()
    await table.attack("Vera")
    await table.bot.database.write(lambda connection: [connection.execute(each).close() for each in statements])
    await table.restart()


def names_the_damage(answer):
    return "damaged" in answer.private and "riposte restore" in answer.private and "safe" not in answer.text


def only_damage_was_logged(table):
    assert all("riposte restore" in error and "Traceback" not in error for error in table.errors), table.errors
    table.errors.clear()


@pytest.mark.parametrize("kind", FATAL)
async def test_an_unreadable_fight_can_be_ended_and_another_started(table, kind):
    await spoil(table, FATAL[kind])
    await table.wait(3600)
    for answer in (await table.click("ann", "Dodge"), await table.run("next"), await table.start()):
        assert names_the_damage(answer) and "/encounter end" in answer.private
    assert f"channel {table.channel.id}" in table.bot.database.trouble
    await table.run("encounter end")
    assert not table.channel.pinned_messages() and not table.offered() and table.bot.database.trouble is None
    await table.start()
    await table.add("Ogre")
    await table.restart()
    assert await table.stats("Ogre", "hp") == 50
    only_damage_was_logged(table)


async def test_only_its_gm_may_end_it_and_undo_then_brings_it_back(table):
    await spoil(table, FATAL["snapshot"])
    assert "GM" in (await table.run("encounter end", "eve")).private
    await table.run("encounter end")
    await table.run("undo")
    await table.attack("Vera")
    await table.wait_out()
    assert await table.stats("Vera", "hp") == 40
    only_damage_was_logged(table)


async def test_anyone_may_end_it_if_nothing_says_who_its_gm_was(table):
    await spoil(table, FATAL["snapshot"], update(checkpoints).values(snapshot=NOISE))
    await table.run("encounter end", "ann")
    assert "gathering" in (await table.start()).public
    only_damage_was_logged(table)


async def test_the_servers_other_channels_play_on(table):
    await table.run("character import", "bob", file=("tam.txt", stat_block("Tam", hp=31).encode()))
    await spoil(table, FATAL["snapshot"])
    table.channel = table.guild.create_text_channel("other")
    await table.start()
    await table.run("join", "bob", character="Tam")
    assert await table.stats("Tam", "hp") == 31
    assert not names_the_damage(await table.run("preferences", "ann", smart_at_deadline=True))
    await table.run("privacy forget-me", "ann")
    assert "Deleted your preferences" in (await table.click("ann", "Forget me")).private
    only_damage_was_logged(table)


@pytest.mark.parametrize(
    "statement", [update(fights).values(board=NOISE), update(deliveries).values(shown=NOISE)], ids=["board", "shown"]
)
async def test_unreadable_cards_are_made_again(table, statement):
    await spoil(table, statement)
    await table.click("ann", "Pass")
    await table.click("ann", "Pass")
    assert await table.stats("Vera", "hp") == 40
    assert "40/50" in table.public_text()


@pytest.mark.parametrize("column", ["snapshot", "label"])
async def test_an_unreadable_checkpoint_stops_only_undo(table, column):
    await spoil(table, update(checkpoints).values({column: NOISE}))
    assert names_the_damage(await table.run("undo"))
    await table.wait_out()
    assert await table.stats("Vera", "hp") == 40
    await table.run("encounter end")
    assert "gathering" in (await table.start()).public


async def test_a_gap_in_the_log_is_shown_as_one(table):
    await spoil(table, update(revisions).where(revisions.c.revision == 2).values(events=NOISE))
    log = str((await table.export())["log"])
    assert "Part of the log is damaged" in log and "Ogre attacks Vera" in log


@pytest.mark.skipif(bool(POSTGRES), reason="is about SQLite's pages")
async def test_a_command_that_meets_a_zeroed_page_names_the_damage(table):
    await spoil(table)
    await table.bot.database.close()
    with closing(sqlite3.connect(file := sqlite_path(table.database_url))) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'revisions'").fetchone()
    data = file.read_bytes()
    file.write_bytes(data[: (page - 1) * 4096] + bytes(4096) + data[page * 4096 :])
    assert names_the_damage(await table.click("ann", "Dodge"))
    await table.wait(3600)
    assert "riposte restore" in table.bot.database.trouble
    only_damage_was_logged(table)


async def test_a_saved_character_outlives_the_fight_and_a_new_import_mends_its_sheet(table):
    upload = ("tam.txt", stat_block("Tam", hp=31).encode())
    await table.run("character import", "bob", file=upload)
    await table.start()
    await table.run("join", "bob", character="Tam")
    await table.bot.database.write(lambda connection: connection.execute(FATAL["sheet"]).close())
    await table.restart()
    await table.run("encounter end")
    await table.start()
    assert names_the_damage(await table.run("join", "bob", character="Tam"))
    await table.run("character import", "bob", file=upload)
    await table.run("join", "bob", character="Tam")
    assert await table.stats("Tam", "hp") == 31
    only_damage_was_logged(table)


HOMEBREW = """format = 1
[[ability]]
name = "NAME"
level = 1
outcomes = [{ kind = "damage", amount = "1d6" }]
"""


async def save_a_homebrew(table, name):
    await table.run("homebrew import", file=("a.toml", HOMEBREW.replace("NAME", name).encode()))
    await table.click("gm", "Keep")


async def save_an_effect(table, name):
    await table.run("effect save", name=name, does="+1 AC")


async def prepare(table, name):
    await table.run("prepare add", encounter=name, file=("orc.txt", stat_block("Orc").encode()))


@pytest.mark.parametrize(
    ("save", "command", "option"),
    [
        (save_a_homebrew, "homebrew export", "name"),
        (save_an_effect, "effect forget", "name"),
        (prepare, "prepare show", "encounter"),
    ],
)
async def test_one_damaged_thing_of_a_servers_is_named_and_left_out_until_it_is_saved_again(
    table, save, command, option
):
    await table.start()
    for name in ("Zork", "Quux"):
        await save(table, name)
    spoilt = update(documents).where(documents.c.name == "zork").values(body=NOISE)
    assert await table.bot.database.write(lambda connection: connection.execute(spoilt).rowcount) == 1
    assert not await table.suggest(command, option, "Zork")
    assert await table.suggest(command, option, "Quux")
    for name in ("Zork", "Quux"):
        answer = await table.run(command, **{option: name})
        assert names_the_damage(answer) and "(zork)" in answer.private
    await save(table, "Zork")
    assert "damaged" not in (await table.run(command, **{option: "Zork"})).private


async def test_a_damaged_homebrew_stops_no_encounter_and_a_player_is_not_told_its_name(table):
    await table.start()
    await save_a_homebrew(table, "Zork")
    await table.run("encounter end")
    spoilt = update(documents).where(documents.c.name == "zork").values(body=NOISE)
    await table.bot.database.write(lambda connection: connection.execute(spoilt).close())
    assert "(zork)" in (await table.start()).private
    answer = await table.run("lookup", "ann", name="haste")
    assert names_the_damage(answer) and "zork" not in answer.text
    assert (await table.export())["combatants"] == []
