"""The abilities that a combatant has."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from bot.abilities.ability import Ability
from bot.abilities.amounts import Score
from bot.abilities.outcomes import HarmOutcome
from bot.abilities.triggers import OnHit
from bot.engine.combatant import Combatant
from bot.engine.definitions import revised, with_defined
from bot.engine.game import Game
from bot.engine.lasting_harm import harm_of, lasting_score, lasting_shift, negative_levels
from bot.engine.modifiers import stacked, total
from bot.engine.ruleset import Hook
from bot.engine.shortlists import rules_for
from bot.engine.state import Attack
from bot.engine.status import per_status
from bot.sheets.ability_numbers import AbilityNumbers
from bot.text import keyword

_CASTING_SCORES: tuple[Score, ...] = ("int", "wis", "cha")

ABILITIES: Hook[Callable[[Game, Combatant], Iterable[Ability]]] = Hook()
"""Abilities beyond the sheet's, such as saved spells. Each replaces any that has its name. A question.

Its answers are kept `per_status`.
What is always on is looked for only in `specials_of`, since every number of every attack asks for it.
"""


class _Held(NamedTuple):
    added: list[Iterable[Ability]]
    """What each handler gave."""
    abilities: list[Ability]
    by_trigger: dict[type, list[Ability]]


def abilities_of(game: Game, who: Combatant) -> list[Ability]:
    """A combatant's abilities, as this fight's edition has them. Callers must not change the list."""
    return _held(game, who).abilities


def abilities_when(game: Game, who: Combatant, trigger: type) -> list[Ability]:
    """Those of its abilities that have this kind of trigger."""
    held = _held(game, who)
    if trigger not in held.by_trigger:
        held.by_trigger[trigger] = [ability for ability in held.abilities if isinstance(ability.when, trigger)]
    return held.by_trigger[trigger]


@per_status
def _held(game: Game, who: Combatant) -> _Held:
    """The sheet keeps the last answer, which stands for as long as the handlers give the same."""
    sheet, key = game.sheet(who), (_Held, game.rules.edition.name)
    added: list[Iterable[Ability]] = [tuple(handler(game, who)) for handler in rules_for(game, who)[ABILITIES]]
    last: _Held | None = None if game.rules.definitions else sheet.derived.get(key)
    if last is not None and last.added == added:
        return last
    by_name = {keyword(ability.name): ability for ability in chain(sheet.specials, *added)}
    own = _at_this_table(game, who, by_name.values())
    held = _Held(added, [each for ability in own for each in ability.variants], {})
    if not game.rules.definitions:
        sheet.derived[key] = held
    return held


def specials_of(game: Game, who: Combatant) -> Sequence[Ability]:
    """The sheet's own and the GM's, which are quick to find. Only these can be always on, or an aura."""
    own = game.sheet(who).specials
    return game.cached(("specials", who.id), _at_this_table, game, who, own) if game.rules.definitions else own


def _at_this_table(game: Game, who: Combatant, held: Iterable[Ability]) -> list[Ability]:
    own = [ability.in_edition(game.rules.edition.name) for ability in held]
    return with_defined(game.rules.definitions, who, game.sheet(who), own) if game.rules.definitions else own


def as_defined(game: Game, who: Combatant, ability: Ability) -> Ability:
    """A built-in ability with any changes that the GM has made to it."""
    return revised(game.rules.definitions, who, game.sheet(who), ability)


def is_defined(game: Game, who: Combatant, name: str) -> bool:
    """Whether the GM has said what this name on their sheet does."""
    return any(each.key == keyword(name) and each.is_given(who, game.sheet(who)) for each in game.rules.definitions)


def numbers_for(game: Game, user: Combatant | None, ability: Ability) -> AbilityNumbers:
    if user is None:
        return AbilityNumbers(ability)
    shifts: dict[str, int] = {score: lasting_shift(game, user, score) for score in harm_of(user).totals}
    for score in _CASTING_SCORES if user.effects else ():
        if change := total(stacked(m for effect in user.effects for m in effect.modifiers if m.stat == score)):
            before = lasting_score(game, user, score) or 10
            shifts[score] = shifts.get(score, 0) + max(before + change, 1) // 2 - before // 2
    return AbilityNumbers(ability, game.sheet(user), shifts=shifts, negative_levels=negative_levels(user))


def on_a_hit(game: Game, attack: Attack) -> list[Ability]:
    """The attacker's abilities that follow a hit with this weapon."""
    if attack.weapon.kind == "spell" or "maneuver" in attack.tags:
        return []
    if not (own := abilities_when(game, game.get(attack.attacker), OnHit)):
        return []
    weapon = keyword(attack.weapon.name)
    return [
        ability
        for ability in own
        if isinstance(hit := ability.when, OnHit) and (not hit.weapons or weapon in map(keyword, hit.weapons))
    ]


def can_be_critical(game: Game, attack: Attack) -> bool:
    """Whether it does anything that a critical hit would multiply."""
    if attack.weapon.damage:
        return True
    spells = (each for each in abilities_of(game, game.get(attack.attacker)) if each.name == attack.weapon.name)
    outcomes = (outcome for ability in (*on_a_hit(game, attack), *spells) for outcome in ability.outcomes)
    return any(isinstance(outcome, HarmOutcome) and outcome.critical for outcome in outcomes)
