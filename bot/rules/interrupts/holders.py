"""Who has which of these reactions, and the rules of a fight in which somebody does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import NamedTuple

from bot.abilities.ability import Ability
from bot.abilities.reactions import AsReaction
from bot.content import built_in
from bot.engine import hooks
from bot.engine.abilities import ABILITIES
from bot.engine.actions import ACTIONS, AnyAction
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.records import decode, encode, tag_of
from bot.engine.ruleset import Priority, Ruleset
from bot.engine.status import per_status
from bot.rules.interrupts.in_play import rule
from bot.rules.interrupts.mounts import DISMOUNT, MOUNT, is_for_riders
from bot.rules.interrupts.occasion import name_for
from bot.rules.interrupts.reaction import AbilityReaction
from bot.rules.registry import with_reactions, with_rules
from bot.rules.spells.spellbook import Spellbook
from bot.sheets.features.interrupts import counterspells, interrupts_of, is_named
from bot.sheets.sheet import Sheet
from bot.sheets.spells.abilities import listed_abilities

_SAVED_SPELLS = tag_of(Spellbook)
Held = Mapping[str, Sequence[Ability]]


def reaction_of(ability: Ability, *, held: bool = False) -> AbilityReaction:
    """For `with_reactions`, where it replaces any of its name. `check_ability` has to have passed it.

    Everyone has it, or with `held` those whose sheet names it among its feats or specials.
    """
    return AbilityReaction(ability, partial(_if_named, ability) if held else None)


def _if_named(ability: Ability, game: Game, who: Combatant) -> Sequence[Ability]:
    is_own = is_named(game.sheet(who), ability.true_name) or name_for(ability.true_name) in held_by(game, who).copies
    return [ability.in_edition(game.rules.edition.name)] if is_own else []


def _by_name(abilities: Iterable[Ability]) -> Held:
    """The cheapest copy comes first. A wand or a scroll takes too long."""
    found: dict[str, list[Ability]] = {}
    for ability in sorted(abilities, key=lambda each: each.level or 0):
        if isinstance(ability.when, AsReaction) and not ability.item:
            found.setdefault(name_for(ability.true_name), []).append(ability)
    return found


class Holdings(NamedTuple):
    copies: Held
    reactions: tuple[AbilityReaction, ...]


def _holdings(copies: Held) -> Holdings:
    return Holdings(copies, tuple(_shared(encode(own[0])) for own in copies.values()))


@lru_cache(maxsize=1024)
def _shared(encoded: bytes) -> AbilityReaction:
    """One for each ability, so that like fights share one ruleset."""
    ability = decode(encoded, Ability)
    name = name_for(ability.true_name)
    return AbilityReaction(ability, lambda game, who: held_by(game, who).copies.get(name, ()))


@dataclass(frozen=True, slots=True)
class _Holder:
    key: str
    edition: str
    is_bare: bool
    """What the players take a monster to be is bare, and has the monster's key."""
    sheet: Sheet = field(compare=False)


@lru_cache(maxsize=1024)
def _on_the_sheet(holder: _Holder) -> Holdings:
    sheet, edition = holder.sheet, holder.edition
    own = [each.in_edition(edition) for each in sheet.specials] + listed_abilities(sheet, edition)
    casts = any(each.is_spell and not each.item for each in own)
    return _holdings({**_by_name(interrupts_of(sheet, edition, casts=casts)), **_by_name(own)})


def held_on(sheet: Sheet, key: str, edition: str = "pathfinder") -> Holdings:
    is_bare = not (sheet.abilities or sheet.feats or sheet.block or sheet.specials)
    return _on_the_sheet(_Holder(key, edition, is_bare, sheet))


def held_by(game: Game, who: Combatant) -> Holdings:
    edition = game.rules.edition.name
    held = held_on(game.sheet(who), who.sheet, edition)
    if _SAVED_SPELLS not in who.notes:
        return held

    def with_saved_spells() -> Holdings:
        saved = (spell.ability.in_edition(edition) for spell in who.peek(Spellbook).spells)
        return _holdings({**_by_name(counterspells()), **_by_name(saved), **held.copies})

    return game.cached(("held reactions", who.id), with_saved_spells)


def held_in(game: Game) -> tuple[AbilityReaction, ...]:
    """Those of anyone who is or was in the fight, once for each name."""
    fight = game.fight
    unlike = {who.id if _SAVED_SPELLS in who.notes else who.sheet: who for who in (*fight.departed, *fight.combatants)}
    found = {each.name: each for who in unlike.values() for each in held_by(game, who).reactions}
    return tuple(found.values())


def with_held(ruleset: Ruleset, held: Sequence[AbilityReaction]) -> Ruleset:
    """One that the ruleset has already stays as the ruleset has it."""
    own = sorted((each for each in held if not ruleset.reaction(each.name)), key=_place_on_a_card)
    ruleset = with_reactions(ruleset, *own) if own else ruleset
    is_needed = any(isinstance(each, AbilityReaction) for each in ruleset.reactions)
    return with_rules(ruleset, rule) if is_needed else ruleset


def _place_on_a_card(reaction: AbilityReaction) -> tuple[bool, str]:
    return bool(reaction.follows), reaction.name


@cache
def built_in_reactions() -> list[AbilityReaction]:
    """Whoever may have them."""
    return list(_holdings(_by_name((*built_in("reactions").values(), *built_in("spells").values()))).reactions)


def _own(game: Game, who: Combatant) -> Iterator[Ability]:
    for reaction in game.rules.reactions:
        if isinstance(reaction, AbilityReaction):
            yield from reaction.versions(game, who)


@rule.on(ABILITIES, Priority.FIRST)
@per_status
def _with_daily_uses(game: Game, who: Combatant) -> list[Ability]:
    """So that the status and the export count them."""
    return [each for each in _own(game, who) if each.cost.uses is not None and not each.spell]


@rule.on(hooks.DETAILS)
def _status(game: Game, who: Combatant) -> Iterator[str]:
    own = (each for each in game.rules.reactions if each.is_held and each.is_reaction and each.is_for(game, who))
    if labels := list(dict.fromkeys(each.label.partition(" (")[0] for each in own)):
        yield f"Interrupts: {', '.join(labels)}"


@rule.on(ACTIONS)
def _riding(game: Game, who: Combatant) -> list[AnyAction]:
    rides = any(is_for_riders(each.when) for each in _own(game, who))
    return [MOUNT, DISMOUNT] if rides else []
