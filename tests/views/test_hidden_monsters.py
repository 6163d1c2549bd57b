"""Random play on two fights, one with hidden monsters in it. The players' cards, log and refusals are the same."""

from random import Random

import pytest

from bot.engine.actions import TakeAction, legal_actions
from bot.engine.commands.answers import PASS, Answer
from bot.engine.commands.encounter import Begin, NextTurn
from bot.engine.commands.health import DealDamage
from bot.engine.commands.movement import Engage
from bot.engine.commands.roster import AddCombatants, Arrival, RemoveCombatant
from bot.engine.timers import timers
from bot.engine.windows import open_window
from bot.grid.board import board_of
from bot.grid.geometry import Area, name_of, overlap, square_named
from bot.grid.map_commands import NewMap
from bot.grid.move_command import Move
from bot.grid.placement import Place
from bot.grid.terrain import Terrain
from bot.refusal import Refusal
from bot.rules import registry
from bot.rules.effects.commands import AddEffect
from bot.rules.initiative.delay import Delay
from bot.rules.initiative.hidden import Hide
from bot.rules.initiative.order_commands import ChangeInitiative, JumpToTurn
from bot.rules.initiative.ready import Act, Ready
from bot.rules.maneuvers.commands import Maneuver
from bot.rules.spells.commands import Cast
from bot.table.groups.membership import FormGroup, SplitGroup
from bot.table.hidden_turns import is_hidden_turn, without_hidden
from bot.views import panels
from bot.views.board import board
from tests.bench import Bench
from tests.grid.field import creature
from tests.random_play import random_command, random_table

HIDDEN = {"Lurker": "B2", "Sneak": "G2"}
SIDE = 9


class Pair:
    """The hidden join last and the revisions are kept in step, so even the ids of buttons agree."""

    def __init__(self, seed):
        self.rng, self.on_map, self.commands = Random(seed), seed % 2, 0
        self.plain, self.haunted = self._bench(seed), self._bench(seed)
        for name, square in HIDDEN.items():
            arrival = Arrival(creature(name, hp=900), initiative=self.rng.randint(32, 42), hidden=True)
            self._privately(AddCombatants((arrival,)))
            self._privately(Place(name, square))
        self._in_both(Begin(), "gm")

    def _bench(self, seed):
        bench = random_table(Random(seed), sorted(registry.rulesets)[seed % len(registry.rulesets)])
        bench.fight.settings.monsters = "ask"
        bench.roll = lambda sides: Random(f"{self.commands} {sides}").randint(1, sides)
        for command in (NewMap(Terrain(SIDE, SIDE)), Place("party", "D4"), Place("foes", "E6")) * self.on_map:
            bench.do(command)
        return bench

    def _privately(self, command):
        _outcome(self.haunted, command, "gm")
        self.plain.revision = self.haunted.revision

    def _in_both(self, command, by):
        self.commands += 1
        outcomes = [_outcome(bench, command, by) for bench in (self.plain, self.haunted)]
        while is_hidden_turn(game := self.haunted.look()) and game.active[0].name in HIDDEN and not game.fight.stack:
            self.haunted.revision -= 1
            self.haunted.do(NextTurn())
        return command, by, outcomes

    def step(self):
        """A command, who gave it, and what came of it in each fight."""
        rng, game = self.rng, self.plain.look()
        if rng.random() < 0.15:
            self._privately(self._for_the_hidden())
        if window := open_window(game):
            offer = rng.choice(window.offers(game))
            name, key = (offer.reaction.name, rng.choice(offer.options).key) if rng.random() < 0.6 else (PASS, None)
            return self._in_both(Answer(window.id, name, key, (offer.who.id,)), offer.who.owner or "gm")
        other, square = rng.choice(game.fight.combatants).name, name_of((rng.randrange(SIDE), rng.randrange(2, SIDE)))
        rare = [Delay(), Maneuver(rng.choice(("trip", "bull rush")), other), *[Move(square), Move(other)] * self.on_map]
        rare += [Delay(after=other), JumpToTurn(other), ChangeInitiative(other, rng.randint(30, 44))]
        up = next((who.owner for who in game.active), None) or "gm"
        command = rng.choice(rare) if rng.random() < 0.25 else random_command(rng, game)
        return self._in_both(command, rng.choice([up, up, up, "gm", "ann"]))

    def _for_the_hidden(self):
        rng, who = self.rng, self.rng.choice(list(HIDDEN))
        walk, engage = (
            Move(name_of((rng.randint(1, 6), rng.randrange(3))), who),
            Engage(rng.choice(("Vera", "Tam")), who),
        )
        return rng.choice([*[walk if self.on_map else engage] * 2, DealDamage(who, "3"), AddEffect(who, "shaken", 1)])

    def has_collided(self):
        """Whether somebody has run into a hidden monster, or might step where it is, which rightly shows."""
        if not self.on_map:
            return False
        ours, theirs = (
            [at for who, at in board_of(game).placed(game, game.fight.combatants) if (who.name in HIDDEN) == hidden]
            for game, hidden in ((self.plain.look(), False), (self.haunted.look(), True))
        )
        window = open_window(plain := self.plain.look())
        offered = (option.key for offer in (window.offers(plain) if window else ()) for option in offer.options)
        ours += (Area(*square) for key in offered if (square := square_named(key)))
        said = any("something unseen" in line.public for line in self.haunted.log)
        return said or any(overlap(one, other) for one in ours for other in theirs)


def _outcome(bench, command, by):
    try:
        game = bench.do(command, by)
    except Refusal as refusal:
        return "refused" if by == "gm" else refusal.text
    return [*(line.public for line in game.notice if line.public), *(() if by == "gm" else game.whispers)]


def _seen(bench):
    game, known = bench.look(), without_hidden(bench.look("ann"))
    cards = board(game, dict.fromkeys(timers(game), 1))
    for who in (who for who in known.fight.combatants if who.name == "Vera"):
        cards |= {"status": panels.status_card(known, who), "why not": panels.why_not_card(known, who)}
        cards |= {"more": panels.window_panel(known, window)} if (window := open_window(known)) else {}
    # An effect that runs out before a hidden turn has to end then, and so may come ahead of the next round's heading.
    rounds, others = (
        [line.public for line in bench.log if line.public and (line.kind == "round") == kind] for kind in (True, False)
    )
    return cards | {"rounds": rounds, "log": others}


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(6, 200))])
def test_the_players_see_no_difference(seed):
    pair = Pair(seed)
    for _ in range(100):
        command, by, (plain, haunted) = pair.step()
        # The GM knows of the hidden, and may be refused, or not, on their account.
        if pair.has_collided() or (by == "gm" and (plain == "refused") != (haunted == "refused")):
            return
        assert plain == haunted, command
        plain, haunted = _seen(pair.plain), _seen(pair.haunted)
        for key in plain | haunted:
            assert plain.get(key) == haunted.get(key), (command, key)


@pytest.mark.parametrize("name", ["total defense", "feint"])
def test_nothing_under_a_hidden_monsters_title_is_public(name):
    # Some names are also parts of words.
    bench = Bench().add("Lurker").add("Vera", "ann").add("A", "bob").add("e", "bob").begin()
    bench.do(Hide("Lurker"))
    game = bench.look()
    who = game.get(bench.who("Lurker").id)
    option = next(iter(legal_actions(game, who)[name].options(game, who)))
    said = bench.do(TakeAction(name, option.key)).events
    assert len(said) > 1 and all(line.text(secrets=True) for line in said)
    assert [line.public for line in said if line.public] == []


def test_a_readied_turn_inside_a_hidden_one_hands_back_in_private():
    bench = Bench().add("Ogre").add("Lurker").add("Vera", "ann").begin()
    bench.do(Hide("Lurker"))
    bench.do(Ready())
    bench.do(Act("Ogre"))
    game = bench.next().look()
    assert [who.name for who in game.active] == ["Lurker"]
    assert [who.name for who in without_hidden(game).active] == ["Ogre"]
    assert [who.name for who in bench.next().look().active] == ["Vera"]


def test_grouping_tells_the_players_of_those_that_they_see():
    bench = Bench().add("Ogre").add("Orc").add("Lurker").add("Vera", "ann").begin()
    bench.do(Hide("Lurker"))
    said = [line.public for command in (FormGroup, SplitGroup) for line in bench.do(command("foes")).events]
    assert {"Ogre and Orc now share initiative 40.", "Ogre and Orc will act alone."} <= set(said)
    assert "Lurker" not in "".join(said)


@pytest.mark.parametrize("owner", [None, "bob"])
def test_the_card_of_one_who_leaves_does_not_tell_that_a_hidden_monster_is_next(owner):
    bench = Bench().add("Tam", owner).add("Lurker").add("Vera", "ann").begin()
    bench.do(Hide("Lurker"))
    ((key, before),) = (each for each in board(bench.look(), {}).items() if each[0].startswith("turn:"))
    bench.do(RemoveCombatant("Tam"))
    assert is_hidden_turn(bench.look())
    assert board(bench.look(), {})[key].body == before.body


def _in_a_row_of_four():
    bench = Bench().add("Vera", "ann").add("Lurker").add("Tam", "bob").add("Orc").begin()
    bench.do(Hide("Lurker"))
    return bench


def _is_up(bench):
    return [who.name for who in bench.look().active]


def test_play_does_not_wait_for_a_hidden_monster_after_a_player_delays_until_later():
    bench = _in_a_row_of_four()
    bench.do(Delay(after="Orc"), "ann")
    assert _is_up(bench) == ["Tam"]


@pytest.mark.parametrize("by", ["gm", "ann"])
def test_play_does_not_wait_for_a_hidden_monster_after_a_jump_back_over_it(by):
    bench = _in_a_row_of_four()
    bench.do(NextTurn(), by)
    while _is_up(bench) != ["Tam"]:
        bench.do(NextTurn())
    bench.do(JumpToTurn("Vera"))
    bench.do(NextTurn(), "ann")
    assert _is_up(bench) == ["Tam"]
    bench.do(NextTurn())
    assert _is_up(bench) == ["Lurker"]


@pytest.mark.parametrize(("natural", "is_lost"), [(10, True), (11, False)])
@pytest.mark.parametrize("feats", [None, "Iron Will", "Disruptive"])
def test_casting_defensively_goes_the_same_with_a_hidden_foe_in_reach_as_with_none(feats, natural, is_lost):
    bench = Bench().add("Vera", "ann").add("Lurker", feats=feats or "Iron Will").add("Orc").begin()
    bench.do(Hide("Lurker"))
    if feats:
        bench.do(Engage("Vera", "Lurker"))
    bench.d20s.append(natural)
    bench.do(Cast("bless", "Vera", defensively=True), "ann")
    assert f"on the defensive: {natural + 6} (d20 {natural} + 6) against DC 17." in bench.text()
    assert ("does not go off" in bench.text()) == is_lost
