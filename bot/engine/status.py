"""Answers that follow from one combatant's own state and the rules, such as its conditions.

They are filed under that state by value, so a change needs no notice: it leads to another entry.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from bot.engine.bounded_cache import BoundedCache
from bot.engine.combatant import Combatant
from bot.engine.records import encode
from bot.engine.ruleset import Ruleset
from bot.sheets.sheet import Sheet

if TYPE_CHECKING:
    from bot.engine.game import Game

T = TypeVar("T")
Status = dict[Hashable, Any]
"""What has been worked out for one state."""

_FIELDS = ("id", "name", "side", "owner", "character", "removed", "has_acted", "wielding", "shield_stowed")
_plain_fields, _without_health = attrgetter(*_FIELDS, "hp_lost", "temp_hp", "nonlethal"), attrgetter(*_FIELDS)
_effect_fields = attrgetter("name", "source", "modifiers", "towards", "notes")
_left_out: set[str] = set()
"""The tags seen so far of notes that are no part of a status."""
_statuses = BoundedCache[Status](4096)


def per_status(work: Callable[["Game", Combatant], T]) -> Callable[["Game", Combatant], T]:
    """For what follows from the rules and the combatant's own state, as `status_of` has it.

    It is worked out once for each state. Callers must not change an answer, which must hold no part of a fight.
    """

    @wraps(work)
    def answer(game: "Game", who: Combatant) -> T:
        status = (game.answers and game.answers.get(who.id)) or game.status(who)
        try:
            found: T = status[work]
        except KeyError:
            found = game.status(who)[work] = work(game, who)
        return found

    return answer


def status_of(rules: Ruleset, sheet: Sheet, who: Combatant) -> Status:
    """It may not depend on the combatant's place, its actions, or when its effects end."""
    rest = _rest_of(who) if who.effects or who.wear or not _left_out.issuperset(who.notes) else None
    state = rules, id(sheet), _plain_fields(who), rest
    try:
        return _statuses[state]
    except KeyError:
        # The entry holds on to the sheet, so that no other can be given its id.
        return _statuses.keep(state, {Sheet: sheet})


def apart_from_health(who: Combatant) -> Hashable:
    """The rest of what a status is filed under."""
    return _without_health(who), _rest_of(who)


def _rest_of(who: Combatant) -> bytes:
    parts: list[object] = [who.wear, *map(_effect_fields, who.effects)]
    if not _left_out.issuperset(who.notes):
        for tag, note in who.notes.items():
            if note.is_in_status:
                parts.append(note)
            else:
                _left_out.add(tag)
    return encode(parts)
