"""Something that cannot be read harms only itself, and whoever meets it is told why."""

import asyncio
import io
import sqlite3
from contextlib import closing

import discord
import pytest
from PIL import Image
from sqlalchemy import delete, select, update

from bot.storage.engines import sqlite_path
from bot.storage.tables import blobs, characters, checkpoints, deliveries, documents, fights, revisions, sheets
from bot.ui.commands import sync_if_changed
from tests.conftest import POSTGRES
from tests.table import parts_of, stat_block
from tests.ui.library.shelves import last_card, names, save, upload, with_gm_role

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
    file = ("tam.txt", stat_block("Tam", hp=31).encode())
    await table.run("character import", "bob", file=file)
    await table.start()
    await table.run("join", "bob", character="Tam")
    await table.bot.database.write(lambda connection: connection.execute(FATAL["sheet"]).close())
    await table.restart()
    await table.run("encounter end")
    await table.start()
    assert names_the_damage(await table.run("join", "bob", character="Tam"))
    await table.run("character import", "bob", file=file)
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


async def damage(table, statement):
    assert await table.bot.database.write(lambda connection: connection.execute(statement).rowcount) == 1
    await table.restart()


def document(name, body=NOISE):
    return update(documents).where(documents.c.name == name).values(body=body)


def kept_of(name):
    return update(characters).where(characters.c.name == name).values(kept=NOISE)


def sheet_of(name):
    return (
        update(sheets)
        .where(sheets.c.key.in_(select(characters.c.sheet_key).where(characters.c.name == name)))
        .values(body=NOISE)
    )


async def test_a_damaged_homebrew_is_named_and_stands_for_no_other_until_it_is_saved_again(table):
    await table.start()
    for name in ("Zork", "Zork Two"):
        await save_a_homebrew(table, name)
    await table.run("rules set", rule="Zork", value="off")
    await damage(table, document("zork"))
    for command, options in [
        ("homebrew export", {"name": "Zork"}),
        ("lookup", {"name": "zork"}),
        ("rules set", {"rule": "Zork", "value": "off"}),
        ("rules set", {"rule": "homebrew: Zork", "value": "on", "server": True}),
        ("prepare settings", {"encounter": "Cave", "rule": "Zork", "value": "on"}),
        ("playtest", {"compare": "core, zork on"}),
    ]:
        answer = await table.run(command, **options)
        assert names_the_damage(answer) and "(zork)" in answer.private and "cannot be read" in answer.private, command
    assert b"Zork Two" in await (await table.run("homebrew export", name="Zork T")).file()
    await table.run("homebrew import", file=("a.toml", HOMEBREW.replace("NAME", "Zork").encode()))
    assert "damaged" not in (await table.click("gm", "Keep")).private
    assert "damaged" not in (await table.run("homebrew export", name="Zork")).private


async def test_a_damaged_effect_stands_for_no_other_and_can_be_saved_again_or_forgotten(table):
    await table.start()
    await table.add("Ogre")
    for name in ("Zork", "Zorks"):
        await save_an_effect(table, name)
    await damage(table, document("zork"))
    answer = await table.run("effect add", target="Ogre", name="Zork")
    assert names_the_damage(answer) and "(zork)" in answer.private and "Zorks" not in table.public_text()
    assert "damaged" not in (await table.run("effect save", name="Zork", does="+1 AC")).private
    await damage(table, document("zork"))
    assert "Forgot zork," in (await table.run("effect forget", name="Zork")).private
    assert "damaged" not in (await table.run("effect list")).private
    assert len(await table.suggest("effect forget", "name", "Zork")) == 1


@pytest.mark.parametrize("body", [NOISE, b"", b'{"name":"Cave","troops":[{"na\0'])
async def test_a_damaged_prepared_encounter_stands_for_no_other_and_can_be_begun_again_or_deleted(table, body):
    for name in ("Cave", "Cave of Doom"):
        await prepare(table, name)
    await damage(table, document("cave", body))
    for command in ("prepare start", "prepare show"):
        answer = await table.run(command, encounter="Cave")
        assert names_the_damage(answer) and "(cave)" in answer.private and "Doom" not in answer.text
    assert not table.channel.pinned_messages()
    listing = (await table.run("prepare list")).private
    assert "· damaged" in listing and "Doom** · Orc" in listing
    assert "damaged" not in (await table.run("prepare add", encounter="Cave", monster="Orc", count=2)).private
    listing = (await table.run("prepare list")).private
    assert "Cave** · Orc ×2" in listing and "Doom** · Orc\n" in listing + "\n"
    await damage(table, document("cave", body))
    await table.run("prepare delete", encounter="Cave")
    await table.click("gm", "Delete")
    listing = (await table.run("prepare list")).private
    assert "1 prepared encounter" in listing and "Cave of Doom" in listing and "damaged" not in listing


async def a_party_has_fought(table):
    await table.start()
    await table.add("Vera", "ann")
    await table.add("Verana", "bob", hp=40)
    await table.begin()
    await table.run("damage", target="all", amount="5")
    await table.run("preferences", "ann", pings=False)
    await table.run("encounter end")


@pytest.mark.parametrize("part", [kept_of, sheet_of])
async def test_a_damaged_character_holds_up_no_other_and_can_be_imported_again_or_deleted(table, part):
    await a_party_has_fought(table)
    await prepare(table, "Cave")
    await damage(table, part("Vera"))
    for by in ("gm", "ann", "bob"):
        answer = await table.run("heal", by, target="Vera", amount="3")
        assert names_the_damage(answer) and "(Vera)" in answer.private and not answer.public
    await table.run("heal", "bob", target="Verana", amount="1")
    assert "(Vera)" in (await table.run("prepare start", encounter="Cave")).private
    assert await names(table) == ["Orc", "Verana"] and await table.stats("Verana", "hp") == 36
    answer = await table.run("join", "ann")
    assert names_the_damage(answer) and "Import one" in answer.labels
    answer = await save(table, "ann", "Vera", "character")
    assert ("import has replaced it" in answer.private) == (part is kept_of) and "again mends" not in answer.private
    await table.run("join", "ann")
    assert await table.stats("Vera", "hp") == (50 if part is kept_of else 45)
    await table.run("encounter end")
    await damage(table, part("Vera"))
    answer = await table.run("rest", how="full")
    assert "Verana" in answer.public and "(Vera)" in answer.private
    await table.run("character delete", "ann", character="Vera")
    await table.click("ann", "Delete")
    assert last_card(table, "ann") == "Vera is deleted." and not await table.suggest("join", "character", by="ann")
    only_damage_was_logged(table)


async def test_a_prepared_encounter_has_its_own_copy_of_a_damaged_monster(table):
    await table.run("prepare add", encounter="Cave", file=upload(stat_block("Imp", hp=9), stat_block("Troll")))
    await damage(table, sheet_of("Imp"))
    assert "Imp" not in (await table.run("character show", "ann", character="I")).text
    assert "(Imp)" in (await table.run("prepare remove", encounter="Cave", monster="Troll")).private
    await table.run("prepare start", encounter="Cave")
    assert await names(table) == ["Imp"] and await table.stats("Imp", "hp") == 9
    await table.run("character delete", character="Imp")
    await table.click("gm", "Delete")
    assert "damaged" not in (await table.run("prepare show", encounter="Cave")).private


async def test_damaged_preferences_are_the_defaults_until_one_is_set(table):
    await a_party_has_fought(table)
    await damage(table, document("preferences"))
    assert "gathering" in (await table.run("encounter start", "ann")).text + table.public_text()
    await table.run("encounter end", "ann")
    await table.start()
    answer = await table.run("encounter party")
    assert names_the_damage(answer) and f"<@{table.users['ann'].id}>" in answer.private
    assert await names(table) == ["Vera", "Verana"]
    await table.run("encounter end")
    assert names_the_damage(await table.run("preferences", "ann"))
    assert "damaged" not in (await table.run("preferences", "ann", pings=False)).private
    await table.start()
    assert "damaged" not in (await table.run("join", "ann")).private


async def test_a_damaged_gm_role_is_none_and_is_told_of_once(table):
    await with_gm_role(table, "helper")
    role = table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    table.users["admin"] = table.guild.add_member(table.env.create_user("admin"), roles=[role])
    await table.start()
    await table.add("Ogre")
    await table.add("Vera", "ann")
    await table.begin()
    await damage(table, document("gm_role"))
    for by, command in (("gm", "next"), ("helper", "encounter end")):
        assert [names_the_damage(await table.run(command, by)) for _ in range(2)] == [True, False]
    assert "damaged" not in (await table.run("encounter status", "ann")).text
    for _ in range(2):
        assert "damaged" in (await table.run("gm role", "admin")).private
    assert "damaged" not in (await table.run("gm role", "admin", role=role)).text
    assert (await table.run("gm role", "admin")).private == "The GM role is Admin."


async def test_a_damaged_gm_role_is_only_its_own_servers(table):
    store = table.bot.documents
    for guild in (1, 2):
        await store.put(guild, "server", "gm_role", 7)
    await damage(table, document("gm_role").where(documents.c.guild_id == 1))
    assert await asyncio.gather(*map(table.bot.documents.gm_role, (1, 2, 3))) == [None, 7, None]


async def test_a_damaged_fingerprint_of_the_commands_is_made_again(table):
    stored = select(documents.c.body).where(documents.c.kind == "bot")
    await sync_if_changed(table.bot.tree, table.bot.documents)
    await damage(table, document("commands"))
    await sync_if_changed(table.bot.tree, table.bot.documents)
    assert await table.bot.database.read(lambda connection: connection.scalar(stored)) not in (NOISE, None)
    assert "gathering" in (await table.start()).public


async def test_a_map_is_drawn_without_its_damaged_background_until_that_is_uploaded_again(table):
    def trackers_picture():
        return str([part for part in parts_of(table.channel.pinned_messages()[0]) if "items" in part])

    Image.new("RGB", (200, 200), 7).save(image := io.BytesIO(), "PNG")
    await table.start()
    await table.add("Vera", "ann")
    await table.run("map new", width=8, height=8, background=("a.png", image.getvalue()))
    await table.begin()
    await damage(table, update(blobs).values(data=NOISE))
    assert "background was damaged" in (await table.run("map place", who="Vera", square="C2")).private
    assert "map.png" in trackers_picture()
    assert "background was damaged" in (await table.run("map show")).private
    await table.run("map background", image=("a.png", image.getvalue()))
    assert "map.jpg" in trackers_picture()


async def test_a_damaged_homebrew_stops_no_encounter_and_a_player_is_not_told_its_name(table):
    await table.start()
    await save_a_homebrew(table, "Zork")
    await table.run("encounter end")
    await damage(table, document("zork"))
    assert "(zork)" in (await table.start()).private
    answer = await table.run("lookup", "ann", name="haste")
    assert names_the_damage(answer) and "zork" not in answer.text
    assert (await table.export())["combatants"] == []
