"""Numbers of an attack that are kept for the next like it, in this fight or another.

A *matchup* is an attack as declared, with the state of its two parties apart from their hit points. It is filed by
value, so a change needs no notice. Whatever else in the fight bears on the attack is asked for afresh each time, and
is part of the key.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeVar

from bot.engine import hooks
from bot.engine.bounded_cache import BoundedCache
from bot.engine.combatant import Combatant, Note
from bot.engine.game import Game
from bot.engine.modifiers import Modifier
from bot.engine.records import encode, tag_of
from bot.engine.ruleset import Hook
from bot.engine.shortlists import Shortlist
from bot.engine.state import Attack
from bot.engine.status import apart_from_health, per_status
from bot.sheets.sheet import Sheet

F = TypeVar("F", bound=Callable[..., Any])
Kept = dict[Hashable, Any]

_NEVER_IN_THE_KEY: tuple[Hook[Any], ...] = (
    hooks.DEFENSE,
    hooks.EXTRA_DAMAGE,
    hooks.REDUCTION,
    hooks.IGNORES_DR,
    hooks.RESISTANCE,
    hooks.SCALES,
    hooks.HARDNESS,
)
"""Nothing is kept of an attack on which one of these has a handler that is not local."""
_MOST_KEPT = 4096
_as_declared = attrgetter("bonus", "tags", "modifiers", "riders", "unseen_by", "arrows", "notes")

_local: dict[Callable[..., Any], list[str]] = {}
_reading_reactions: set[Callable[..., Any]] = set()
_forms: BoundedCache["Form"] = BoundedCache(_MOST_KEPT)
_matchups: BoundedCache[Kept] = BoundedCache(_MOST_KEPT)


def local(*notes: type[Note], reads_reactions: bool = False) -> Callable[[F], F]:
    """Marks a handler of an attack's numbers, or a class of defense, that reads no more than the matchup.

    That is the rules, the attack as declared, how far apart its parties are, and for each its sheet, its modifiers,
    whether it is denied Dexterity, and its status less the hit points. `notes` are any others of theirs that it reads.
    With `reads_reactions` it may also read the attack's numbers, with all that has been declared on it.
    """

    def mark(handler: F) -> F:
        _local[handler] = [tag_of(kind) for kind in notes]
        if reads_reactions:
            _reading_reactions.add(handler)
        return handler

    return mark


def notes_read_by(work: Callable[..., Any]) -> list[str] | None:
    """Their tags, or None if it is not marked `local`."""
    return _local.get(work)


class Form:
    """Stands for one status, less its hit points. It holds on to the sheet, so that no other can be given its id."""

    __slots__ = ("sheet",)

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet


@per_status
def form_of(game: Game, who: Combatant) -> Form:
    sheet = game.sheet(who)
    return _forms.keep((game.rules, id(sheet), apart_from_health(who), *game.conditions(who)), Form(sheet))


@dataclass(frozen=True, eq=False)
class _BeyondTheMatchup:
    """What has to be asked afresh, for one shortlist."""

    situation: list[Callable[[Game, Attack], Any]]
    denials: list[Callable[[Game, Combatant, Attack], str | None]]
    has_standing: bool
    notes: list[str]
    reads_reactions: bool


def _beyond_the_matchup(rules: Shortlist) -> _BeyondTheMatchup | None:
    def not_local(hook: Hook[Any]) -> list[Any]:
        return [handler for handler in rules[hook] if handler not in _local]

    if any(map(not_local, _NEVER_IN_THE_KEY)):
        return None
    every_hook: tuple[Hook[Any], ...] = (hooks.STANDING, hooks.SITUATION, hooks.DENIES_DEX, *_NEVER_IN_THE_KEY)
    handlers = [handler for hook in every_hook for handler in rules[hook]]
    return _BeyondTheMatchup(
        not_local(hooks.SITUATION),
        not_local(hooks.DENIES_DEX),
        bool(not_local(hooks.STANDING)),
        sorted({tag for handler in handlers for tag in _local.get(handler, ())}),
        not _reading_reactions.isdisjoint(handlers),
    )


def kept_for(game: Game, attack: Attack, rules: Shortlist, by_place: list[Modifier], declared: list[Modifier]) -> Kept:
    """What has been worked out for its matchup. The modifiers are those from positions and from reactions."""
    try:
        beyond = rules.derived[_BeyondTheMatchup]
    except KeyError:
        beyond = rules.derived[_BeyondTheMatchup] = _beyond_the_matchup(rules)
    # Whether an attack with no damage can be critical depends on the attacker's abilities.
    if beyond is None or not attack.weapon.damage:
        return {}
    fight, one, other = game.fight, game.get(attack.attacker), game.get(attack.target)
    parts: list[object] = [
        _as_declared(attack),
        by_place,
        fight.positions.distance(game, one, other),
        fight.settings.open,
    ]
    for situation in beyond.situation:
        parts.append([*situation(game, attack)])
    for denies in beyond.denials:
        parts.append(denies(game, other, attack))
    if beyond.has_standing:
        parts += game.modifiers(one), game.modifiers(other)
    for tag in beyond.notes:
        parts += one.notes.get(tag), other.notes.get(tag)
    if beyond.reads_reactions:
        parts += declared, attack.rolled_with
    key = beyond, form_of(game, one), form_of(game, other), attack.weapon, encode(parts)
    try:
        return _matchups[key]
    except KeyError:
        return _matchups.keep(key, {})
