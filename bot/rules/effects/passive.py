"""Abilities that are always on. They work as effects do, but are on no list and cannot be removed."""

from functools import lru_cache

from bot.abilities.triggers import Always
from bot.engine import hooks
from bot.engine.abilities import numbers_for, specials_of
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.matchups import local
from bot.engine.modifiers import Modifier, Stat
from bot.engine.shortlists import SPECIALS, only_with
from bot.engine.status import per_status
from bot.refusal import Refusal
from bot.rules.core.conditions import PATHFINDER_CONDITIONS
from bot.rules.effects import parser
from bot.rules.effects.parser import EffectDefinition
from bot.rules.effects.ready_made import effects_of
from bot.rules.effects.traits import EffectTraits, traits_on
from bot.rules.registry import common_rule

_PRINTED = (Stat.STR, Stat.DEX, Stat.CON, Stat.REACTIONS)

rule = common_rule()


@lru_cache(maxsize=1024)
def _definition(name: str, does: str) -> EffectDefinition:
    return parser.read(does, PATHFINDER_CONDITIONS).sourced(name)


def require_passive(does: str) -> None:
    it = _definition("", does)
    if (
        it.temp_hp
        or it.traits.ongoing
        or it.traits.bleed
        or any(modifier.stat in _PRINTED for modifier in it.modifiers)
    ):
        raise Refusal("Ability scores, reactions, temporary hit points and ongoing damage cannot be always on.")


@per_status
def _always_on(game: Game, who: Combatant) -> list[EffectDefinition]:
    own = (ability for ability in specials_of(game, who) if isinstance(ability.when, Always))
    return [
        _definition(ability.name, numbers_for(game, who, ability).against(game.sheet(who)).text(effect.does))
        for ability in (each.in_edition(game.rules.edition.name) for each in own)
        for effect in effects_of(ability)
    ]


def all_traits(game: Game, who: Combatant) -> list[EffectTraits]:
    """Those of its effects and of what is always on. They are to be read, never changed."""
    own = [traits for _, traits in traits_on(who)] if who.effects else []
    return [*own, *(each.traits for each in _always_on(game, who))] if specials_of(game, who) else own


@rule.on(hooks.STANDING)
@only_with(SPECIALS)
@local()
def _modifiers(game: Game, who: Combatant) -> list[Modifier]:
    return [modifier for each in _always_on(game, who) for modifier in each.modifiers]
