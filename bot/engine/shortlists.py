"""Which of a hook's handlers could matter just now. Most rules are for something that few combatants have.

A *sign* is a word for something that is there: a note's tag, an effect's name, an attack's tag, a weapon's quality,
a feat or a trait. Shortlists are looked up by the signs as they are at that moment, so none can go stale.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from bot.engine.combatant import Combatant, Effect
from bot.engine.records import Variant, tag_of
from bot.engine.ruleset import Hook, Ruleset
from bot.engine.state import Attack
from bot.sheets.sheet import Sheet

if TYPE_CHECKING:
    from bot.engine.game import Game

F = TypeVar("F", bound=Callable[..., Any])
Sign = str | type[Variant] | Hook[Any]

ANY_EFFECT = "any effect"
_MOST_KEYS = 2048

_needs: dict[Callable[..., Any], frozenset[str | Hook[Any]]] = {}


def only_with(*signs: Sign) -> Callable[[F], F]:
    """Marks a handler that does nothing unless one of these is found on those whom the hook is about.

    That is the combatant, the attack with both its parties, or else the fight with all its notes and effects.
    A kind of note or of positions stands for its tag, and a hook for any shortlisted handler of its own.
    Signs are read once, before a hook's first handler runs.
    """

    def mark(handler: F) -> F:
        _needs[handler] = frozenset(sign if isinstance(sign, Hook) else _word(sign) for sign in signs)
        return handler

    return mark


def on_sheet(field: str) -> str:
    """The sign of a sheet on which this field is not empty."""
    if field not in Sheet.__struct_fields__:
        raise TypeError(f"a sheet has no {field!r}")
    return f"{field} on the sheet"


SPECIALS = on_sheet("specials")
"""Abilities of the sheet's own. At a table with the GM's definitions, anyone may have some."""


def _effect_signs(effects: list[Effect]) -> list[str]:
    signs = [ANY_EFFECT]
    for effect in effects:
        signs += (effect.name, *effect.notes)
    return signs


def _word(sign: str | type) -> str:
    return sign.casefold().replace("-", " ") if isinstance(sign, str) else tag_of(sign)


_known_word: Callable[[Any], str] = lru_cache(maxsize=1024)(_word)


class Shortlist(dict[Hook[Any], list[Any]]):
    """For each hook, the handlers that these signs leave, in their order."""

    def __init__(self, rules: Ruleset, signs: frozenset[str | Hook[Any]]) -> None:
        self._rules, self._signs = rules, signs
        self.derived: dict[type, Any] = {}
        """What has been worked out from these handlers."""

    if TYPE_CHECKING:

        def __getitem__(self, hook: Hook[F]) -> list[F]: ...

    def __missing__(self, hook: Hook[Any]) -> list[Any]:
        found = self[hook] = [handler for handler in self._rules.handlers(hook) if self._concerns(handler)]
        return found

    def _concerns(self, handler: Callable[..., Any]) -> bool:
        needs = _needs.get(handler)
        return needs is None or any(self[each] if isinstance(each, Hook) else each in self._signs for each in needs)


class _NotesWanted(dict[Hook[Any], frozenset[str]]):
    """For each hook, the tags of the notes that any of its handlers waits for."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules

    def __missing__(self, hook: Hook[Any]) -> frozenset[str]:
        needs = {need for handler in self._rules.handlers(hook) for need in _needs.get(handler, ())}
        return self.setdefault(hook, frozenset().union(*(self[n] if isinstance(n, Hook) else {n} for n in needs)))


class Shortlists(dict[tuple[Any, ...], Shortlist]):
    """One ruleset's shortlists, by a tuple of signs and sets of signs."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        marked = [handler for rule in rules.rules for handler in rule.handlers if handler.function in _needs]
        self.hooks = frozenset(handler.hook for handler in marked)
        """Those that have any handler to leave out."""
        self.notes_for = _NotesWanted(rules)
        self._wanted = frozenset().union(*(_needs[handler.function] for handler in marked))
        self._everywhere = {SPECIALS} if rules.definitions else set()
        self._alike: dict[frozenset[str | Hook[Any]], Shortlist] = {}

    def __missing__(self, key: tuple[Any, ...]) -> Shortlist:
        if len(self) >= _MOST_KEYS:
            self.clear()
        if len(self._alike) >= _MOST_KEYS:
            self._alike.clear()
        found_now = [sign for part in key for sign in (part if isinstance(part, frozenset) else (part,))]
        signs = self._wanted.intersection((*found_now, *map(_known_word, found_now))) | self._everywhere
        if (found := self._alike.get(signs)) is None:
            found = self._alike[signs] = Shortlist(self._rules, signs)
        self[key] = found
        return found


shortlists_of = lru_cache(maxsize=512)(Shortlists)


def rules_for(game: "Game", who: Combatant) -> Shortlist:
    key = (game.sheet(who).signs, type(game.fight.positions), *who.notes)
    return game.shortlists[(*key, *_effect_signs(who.effects)) if who.effects else key]


def rules_on(game: "Game", attack: Attack) -> Shortlist:
    one, other = game.get(attack.attacker), game.get(attack.target)
    key = (
        game.sheet(one).signs,
        game.sheet(other).signs,
        type(game.fight.positions),
        *one.notes,
        *other.notes,
        *attack.tags,
        *attack.notes,
        *attack.weapon.qualities,
    )
    effects = one.effects + other.effects
    return game.shortlists[(*key, *_effect_signs(effects)) if effects else key]


def handlers_in_play(game: "Game", hook: Hook[F]) -> list[F]:
    fight, shortlists = game.fight, game.shortlists
    # This follows every step, so it gathers the signs with no calls.
    notes: dict[str, object] = {**fight.notes}
    names: dict[str, None] = {}
    for who in fight.combatants:
        notes |= who.notes
        for effect in who.effects:
            names[effect.name] = names[ANY_EFFECT] = None
            notes |= effect.notes
    return shortlists[shortlists.notes_for[hook].intersection(notes), type(fight.positions), *names][hook]
