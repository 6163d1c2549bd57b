"""The largest requests to the library, as scenes for `bench_stalls`."""

from itertools import islice, product
from string import ascii_lowercase

from msgspec.structs import replace

from bot import limits
from bot.service.library.prepared import MOST_PREPARED
from bot.table.prepared import Prepared
from bot.text import keyword
from tests.table import stat_block

SPELLS = "Wizard Spells Prepared (CL 20th; concentration +30)\n5th-cone of cold\n3rd-fireball, haste, fly\n"
PROSE = "The creature does a thing to those around it. " * 8
LIGATURE = "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}"
ACCENTS = "\N{COMBINING ACUTE ACCENT}\N{COMBINING DOT BELOW}"
"""Normalizing has to move each of the second before all of the first."""


def _names(count):
    return ["".join(letters).title() + "x" for letters in islice(product(ascii_lowercase, repeat=3), count)]


def _creatures(count):
    """A file of casters with three special abilities each."""
    specials = "SPECIAL ABILITIES\n" + "".join(f"Power {name} (Su) {PROSE}\n" for name in _names(3))
    blocks = (stat_block(name).replace("Str 18", f"{SPELLS}Str 18") + specials for name in _names(count))
    return "creatures.txt", "\n\n".join(blocks).encode()


def _filled(filler, size=limits.UPLOAD_BYTES, opening=""):
    return opening.encode() + filler.encode() * ((size - len(opening)) // len(filler.encode()))


async def crafted_files(table):
    await table.start()
    half, short = limits.UPLOAD_BYTES // 2, limits.DEFINITION_FILE_BYTES
    for name, content in {
        "words": _filled("AC 1, "),
        "lines": _filled("hp 1\n"),
        "markup": _filled("<a>"),
        "ligatures": _filled(LIGATURE),
        "accents": _filled(ACCENTS[0], half) + _filled(ACCENTS[1], half),
        "json": _filled("[],", limits.JSON_BYTES, '{"a":['),
        "templates": _filled("{{a|", 8000),
        "alternatives": _filled("or ", 6000, stat_block("Orc", melee=None) + "Melee "),
        "open_tags": _filled("<a ", 6000, "<html>"),
    }.items():
        yield f"file_of_{name}", table.run("combatant add", file=("creature.txt", content))
    for name, filler in {"comments": "#\n", "dotted_keys": "[[ability]]\n" + "a." * 99 + "a = 1\n"}.items():
        content = _filled(filler, short, '[[ability]]\nname = "A"\n')
        yield f"homebrew_of_{name}", table.run("homebrew import", file=("house.toml", content))


async def a_full_library(table):
    file = _creatures(limits.LIBRARY_SIZE)
    for name in ("import_library", "import_library_again"):
        yield name, table.run("character import", file=file, kind="monster")
        assert len(await table.bot.characters.listed(table.guild.id)) == limits.LIBRARY_SIZE


async def prepared_encounters(table):
    yield "prepare_most_monsters", table.run("prepare add", encounter="Cave", file=_creatures(limits.COMBATANTS))
    documents, guild, gm = table.bot.documents, table.guild.id, table.users["gm"].id
    cave = await documents.get(guild, "prepared", "cave", Prepared, gm)
    assert cave.size == limits.COMBATANTS
    for name in _names(MOST_PREPARED - 1):
        await documents.put(guild, "prepared", keyword(name), replace(cave, name=name), gm)
    yield "list_prepared", table.run("prepare list")
    yield "suggest_prepared", table.suggest("prepare show", "encounter")
    yield "show_prepared", table.run("prepare show", encounter="Cave")
    yield "start_prepared", table.run("prepare start", encounter="Cave", begin=True)
