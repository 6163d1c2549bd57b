"""The bot's choices do not depend on what a creature could not know."""

import random
from itertools import product

import pytest
from msgspec.structs import replace

from bot.engine.combatant import HIDDEN, Combatant, Effect
from bot.engine.game import Game
from bot.engine.records import copy
from bot.grid.board import board_of
from bot.grid.paths import each_of
from bot.sandbox.cast import DEMO_FOES, DEMO_PARTY
from bot.sheets.sheet import Reduction
from bot.tactics.turns.choice import next_command
from bot.tactics.turns.outlook import Outlook
from bot.tactics.turns.plan import Act
from tests.self_play import SelfPlay, sheets_of


def described(command):
    if not isinstance(command, Act):
        return None
    plan, option = command.plan, command.plan.option
    return plan.action.name, option.key, getattr(option, "route", None), dict(plan.switches), round(plan.worth, 9)


def with_other_secrets(game, who, dice):
    """Its foes get other numbers, and thrice the hit points with the same share lost. More foes are hidden."""
    fight, sheets = copy(game.fight), {each.sheet: game.sheet(each) for each in game.fight.combatants}
    for foe in (each for each in fight.combatants if each.side != who.side):
        real = sheets[foe.sheet]
        sheet = replace(
            real,
            hp=real.hp * 3,
            ac=dice.randint(5, 40),
            touch=dice.randint(5, 30),
            cmd=dice.randint(5, 40),
            cr=str(dice.randint(1, 20)),
            saves=dict.fromkeys(real.saves, dice.randint(0, 20)),
            dr=(Reduction(dice.randint(1, 20), "-"),),
            immunities=("fire", "mind-affecting effects"),
            sr=30,
            melee=tuple(replace(weapon, bonuses=(dice.randint(0, 30),), damage="9d6") for weapon in real.melee),
            specials=(),
        )
        if 0 < game.vitals(foe).current == real.hp - foe.hp_lost:
            foe.sheet, foe.hp_lost, sheets[sheet.key] = sheet.key, foe.hp_lost * 3, sheet
    lurkers = [Combatant(n, f"Lurker {n}", who.sheet, "lurkers", 0, effects=[Effect(HIDDEN)]) for n in (97, 98, 99)]
    fight.combatants += lurkers
    other = Game(fight, sheets, game.rulebook, actor=game.actor)
    if not (board := board_of(other)):
        for foe, lurker in product(game.foes(who), lurkers):
            fight.positions.engage(foe, lurker)
    elif mover := Outlook(game, who, []).mover:
        board.put(lurkers[0], dice.choice(list(each_of(mover.free))))
    return other


@pytest.mark.parametrize("on_a_map", [False, True])
def test_a_foes_secrets_and_a_hidden_foe_change_no_choice(on_a_map):
    dice, compared = random.Random(1), []

    def choose(game, who):
        command, other = next_command(game, who), with_other_secrets(game, who, dice)
        assert described(next_command(other, other.get(who.id))) == described(command)
        compared.append(isinstance(command, Act))
        return command

    SelfPlay(sheets_of(DEMO_PARTY), sheets_of(DEMO_FOES), 2, on_a_map=on_a_map).winner(choose, choose, rounds=3)
    assert sum(compared) > 15
