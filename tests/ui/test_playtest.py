"""/playtest through the real bot, with real worker processes."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest
from sqlalchemy import make_url

from bot.playtest import scheduling
from bot.playtest.limits import PlaytestLimits
from tests.table import raw_text, stat_block

ENDLESS = PlaytestLimits(workers=1, seconds=600, fights=1_000_000, queue=2, niceness=0)


@pytest.fixture(autouse=True)
def limits(table, monkeypatch):
    table.options["playtests"] = ENDLESS
    monkeypatch.setattr(scheduling, "FIRST_ANSWER_SECONDS", 0)
    monkeypatch.setattr(scheduling, "SECONDS_WHILE_OTHERS_WAIT", 600)
    monkeypatch.setattr(scheduling, "_SECONDS_BETWEEN_ANSWERS", 0)


async def showing(table, answer, words):
    """The workers take real time."""
    for _ in range(1200):
        if words in answer.private:
            return answer.private
        await asyncio.sleep(0.1)
        await table.env.settle()
    raise AssertionError(f"{words!r} never came:\n{answer.private}")


async def set_up(table):
    await table.start(monsters="auto")
    await table.add("Vera", "ann", hp=20)
    await table.add("*Ogre* @everyone", hp=20, feats="Flyby Attack")


def stored(table):
    url = make_url(table.database_url)
    if url.get_backend_name() == "sqlite":
        with closing(sqlite3.connect(url.database)) as database:
            return list(database.iterdump())
    return None


async def test_the_gm_alone_sees_how_the_encounter_may_go_and_nothing_is_stored(table):
    await set_up(table)
    assert "Only the GM" in (await table.run("playtest", "ann")).private
    before = stored(table), table.public_text(), len(table.rolled)
    answer = await table.run("playtest", fights=10, compare="core, dodge=rolled")
    card = await showing(table, answer, "10 fights, seed 1")
    for words in ("pathfinder: wins", "core: wins", "pathfinder + dodge=rolled: wins", "Vera** deals", "Dodge ×"):
        assert words in card
    assert "*Ogre* @everyone: flyby attack" in card
    assert len(answer.messages) == 1 and not answer.labels
    assert (await answer.file(".png")).startswith(b"\x89PNG")
    assert b"core, in an average fight" in await answer.file(".txt")
    assert (stored(table), table.public_text(), len(table.rolled)) == before


async def test_a_homebrew_is_compared_with_and_without(table):
    await set_up(table)
    name, form = "*Ward*, @everyone", await table.run("homebrew new")
    preview = await table.submit(form, name=name, when=["hit"], who="party", cost="nothing", effect="the attack misses")
    await table.click("gm", "Keep", on=preview)
    answer = await table.run("playtest", fights=10, compare=(await table.suggest("playtest", "compare"))[0])
    card = await showing(table, answer, "10 fights, seed 1")
    assert "pathfinder: wins" in card and f"pathfinder + {name}=on: wins" in card
    assert f"{name} ×" in card and "@everyone" not in raw_text(answer.messages[0])
    assert (await answer.file(".png")).startswith(b"\x89PNG")
    assert (await table.export())["homebrew"] == []


async def test_a_prepared_encounter_is_tried_on_its_map_with_the_party_as_it_stands(table):
    await table.run("prepare map", encounter="Ford", width=8, height=3)
    await table.run("prepare add", encounter="Ford", file=("ogre.txt", stat_block("Ogre", hp=20).encode()), square="A2")
    assert "no party to try it with" in (await table.run("playtest", encounter="Ford")).private
    await set_up(table)
    await table.run("damage", target="Vera", amount="5")
    assert "prepared no encounter" in (await table.run("playtest", "ann", encounter="Ford")).private
    shown = await table.run("prepare show", encounter="Ford")
    answer = await table.click("gm", "Playtest", shown)
    card = await showing(table, answer, "so far. Refining")
    assert "Playtest: Ford" in card and "Vera (15/20 HP)" in card and "Vera around H2" in card
    await table.click("gm", "Stop", answer)
    assert "pathfinder: wins" in await showing(table, answer, "Stopped.")
    assert "Start without it" in shown.labels
    await table.run("encounter end")
    with_the_last_party = await table.run("playtest", encounter="ford", fights=1)
    assert "Vera (15/20 HP)" in await showing(table, with_the_last_party, "1 fight, seed 1")


async def test_a_fight_under_way_says_from_where_it_was_played(table):
    await set_up(table)
    await table.begin()
    assert "from round 2" in await showing(table, await table.run("playtest", fights=1), "1 fight, seed 1")


async def test_a_worker_that_cannot_start_is_reported_and_frees_the_queue(table, monkeypatch):
    await set_up(table)
    monkeypatch.setattr(sys, "executable", "no-such-python")
    await showing(table, await table.run("playtest"), "a worker process failed")
    assert "no-such-python" in table.errors.pop() and not table.bot.playtests.tickets


async def test_playtests_queue_one_for_each_server_and_the_table_plays_on(table):
    async def on_another_server():
        guild = table.env.create_guild()
        channel, table.users["far"] = guild.create_text_channel("game"), guild.add_member(table.env.create_user("far"))
        await table.env.settle()
        for side in ("party", "foes"):
            upload = ("it.txt", stat_block("Imp", hp=5).encode())
            await table.run("prepare add", "far", where=channel, encounter="Imps", file=upload, side=side)
        return await table.run("playtest", "far", where=channel, encounter="Imps", fights=2)

    await set_up(table)
    await table.run("gm cogm", user=table.users["bob"])
    first = await table.run("playtest")
    assert "Another GM's playtest" in (await table.run("playtest", "bob")).private
    waiting = await on_another_server()
    assert "Waiting for 1 playtest" in waiting.private
    assert "queue for playtests is full" in (await on_another_server()).private
    await table.run("encounter begin")
    assert "round 1" in table.tracker
    second = await table.run("playtest", compare="none")
    await showing(table, first, "Stopped for your next playtest")
    await showing(table, waiting, "2 fights, seed 1")
    await showing(table, second, "so far")
    await table.restart()
    assert "the bot is restarting" in second.private and not second.labels


async def test_what_cannot_be_playtested_is_refused_with_its_cause(table):
    assert "no encounter here" in (await table.run("playtest")).private
    await table.start()
    await table.add("Ogre")
    assert "Nobody is standing on the party's side" in (await table.run("playtest")).private
    await table.add("Vera", "ann")
    assert "Playtest" in (await table.click("gm", "Status")).labels
    assert "no ruleset or house rule" in (await table.run("playtest", compare="gurps")).private
    table.bot.playtests.limits = PlaytestLimits(fights=50)
    assert "at most 50 fights" in (await table.run("playtest", fights=51)).private
    table.bot.playtests.limits = PlaytestLimits(workers=0)
    assert "turned playtests off" in (await table.run("playtest")).private
    table.bot.playtests.limits = ENDLESS
    await table.begin()
    await table.attack("Vera")
    assert "An attack is in progress" in (await table.run("playtest")).private
