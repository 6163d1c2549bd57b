"""Random commands and clicks from GMs, players, onlookers and other servers. RIPOSTE_FUZZ_SEED picks another run."""

import os
from collections import Counter
from functools import partial
from random import Random

import pytest

from bot.playtest.limits import PlaytestLimits
from bot.rules import registry
from bot.ui import reply
from tests.faults.fuzz_play import Players
from tests.faults.fuzz_referee import Referee
from tests.faults.fuzz_twins import Twins
from tests.faults.fuzz_world import SECRETS, Scene

SEED = int(os.environ.get("RIPOSTE_FUZZ_SEED", "1"))


@pytest.fixture
def table(table, monkeypatch):
    """The bot keeps the `roll` that it starts with, so a test that wants other dice sets `die`."""
    table.die = partial(Random(SEED).randint, 1)
    table.roll = lambda sides: table.die(sides)
    # A playtest this short is over before the next request.
    table.options["playtests"] = PlaytestLimits(workers=1, seconds=5, fights=1, niceness=0)
    # A slow request's deferral would move simcord's clock, and so end waits in fights that it has nothing to do with.
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 600)
    return table


async def fuzz(table, requests, scene_length):
    with Referee(table).watching() as referee:
        players = Players(table, referee, SEED)
        await players.play(requests, scene_length)
    assert not referee.findings, referee.report()
    assert set(players.moves) == {"command", "click", "stale click", "form", "autocomplete", "wait", "restart"}
    # Each secret was there to be leaked, and was still a secret for most of the run.
    assert set(referee.shown_to_gms) == set(SECRETS)
    assert all(referee.kept_from_players[secret] > requests / 2 for secret in SECRETS)
    return players, referee


def progress_by(players, trait):
    totals = {}
    for scene, counts in players.progress.items():
        totals[getattr(scene, trait)] = totals.get(getattr(scene, trait), Counter()) + counts
    return totals


async def test_a_sample_of_random_requests(table):
    players, _ = await fuzz(table, 360, scene_length=90)
    assert set(progress_by(players, "ruleset")) == set(registry.rulesets)
    for on_map in (True, False):
        counts = progress_by(players, "on_map")[on_map]
        assert min(counts["turns"], counts["attacks"], counts["windows"]) > 0, (on_map, counts)


@pytest.mark.soak
async def test_ten_thousand_random_requests(table):
    players, referee = await fuzz(table, 10_000, scene_length=150)
    every_option = {
        (name, each.display_name) for name, command in players.commands.items() for each in command.parameters
    }
    assert players.options_used == every_option
    assert all(referee.sent[name] for name in (*players.commands, *players.menus))
    assert len(players.progress) == Scene.count_all()
    for scene, counts in players.progress.items():
        # Plain Pathfinder opens few windows.
        assert min(counts["turns"], counts["attacks"]) >= 5 and counts["windows"], (scene, counts)


@pytest.mark.parametrize("requests", [40, pytest.param(3000, marks=pytest.mark.soak)])
async def test_players_see_the_same_fight_with_hidden_monsters_in_it_as_without(table, requests):
    with Referee(table).watching() as referee:
        twins = Twins(table, referee, SEED)
        await twins.play(requests, scene_length=80)
    assert not referee.findings, referee.report()
    assert twins.compared > requests / 2
