"""Freedom of movement: nothing holds, slows or paralyzes its bearer."""

from typing import Any

from bot.engine import hooks
from bot.engine.abilities import specials_of
from bot.engine.combatant import Combatant
from bot.engine.enclosure import swallower_of
from bot.engine.game import Game
from bot.engine.records import tag_of
from bot.engine.ruleset import Priority
from bot.engine.shortlists import only_with
from bot.engine.state import Attack
from bot.engine.status import per_status
from bot.engine.turns import end_effect
from bot.rules.effects.passive import all_traits
from bot.rules.effects.traits import EffectTraits, traits_on
from bot.rules.maneuvers import holds
from bot.rules.maneuvers.attempt import ESCAPE, SEIZING, Attempt, kind_of
from bot.rules.registry import common_rule

_HINDRANCES = frozenset({"paralyzed", "entangled", "slow"})
_HOLDING = _HINDRANCES | {holds.GRAPPLED, holds.PINNED}
_TRAITS = tag_of(EffectTraits)

rule = common_rule()


@per_status
def _moves_freely(game: Game, who: Combatant) -> bool:
    return any(traits.moves_freely for traits in all_traits(game, who))


@rule.on(hooks.RESOLVES, Priority.EARLY)
@only_with(Attempt)
def _slip_any_grip(game: Game, attack: Attack) -> bool:
    kind, who, target = kind_of(attack), game.get(attack.attacker), game.get(attack.target)
    if kind in SEIZING and "forced" not in attack.tags and _moves_freely(game, target):
        game.say(f"Failure: {target} moves freely, and cannot be held.", "result")
        return True
    if kind == ESCAPE and _moves_freely(game, who) and not swallower_of(who):
        holds.part(game, who, target)
        game.say(f"Success: {who} moves freely, and slips away from {target}.", "result")
        return True
    return False


def _free_but_hindered(game: Game) -> list[Combatant]:
    """This follows every step, so it goes through each effect once."""
    found = []
    for who in game.fight.combatants:
        is_hindered = is_free = False
        for effect in who.effects:
            if effect.name in _HOLDING:
                is_hindered = True
            traits: Any = effect.notes.get(_TRAITS)
            if traits:
                is_hindered = is_hindered or not _HINDRANCES.isdisjoint(traits.conditions)
                is_free = is_free or traits.moves_freely
        if is_hindered and (is_free or (specials_of(game, who) and _moves_freely(game, who))):
            found.append(who)
    return found


@rule.on(hooks.STEP_DONE)
@only_with(EffectTraits, *_HOLDING)
def _shed_hindrances(game: Game) -> None:
    for who in _free_but_hindered(game):
        bindings = holds.bindings(who)
        for effect in [each for each in who.effects if each.name in _HINDRANCES or each in bindings]:
            end_effect(game, who, effect, f"{who} moves freely, so “{effect.name}” does not hold.")
        for _, traits in traits_on(who):
            traits.conditions = [name for name in traits.conditions if name not in _HINDRANCES]
