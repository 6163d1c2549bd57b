"""Answers that are kept for as long as nothing may change the fight."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

from bot.engine.combatant import Combatant

if TYPE_CHECKING:
    from bot.engine.game import Game

T = TypeVar("T")
Answers = dict[Hashable, Any]


class ReadOnly:
    __slots__ = ("_answers", "_game", "_outer")

    def __init__(self, game: "Game", answers: Answers) -> None:
        self._game, self._answers = game, answers

    def __enter__(self) -> None:
        self._outer = self._game.answers
        self._game.answers = self._answers if self._outer is None else self._outer

    def __exit__(self, *error: object) -> None:
        self._game.answers = self._outer


def per_combatant(work: Callable[["Game", Combatant], T]) -> Callable[["Game", Combatant], T]:
    """While the fight is read-only, each combatant's answer is worked out once. Callers must not change it."""

    @wraps(work)
    def answer(game: "Game", who: Combatant) -> T:
        if (answers := game.answers) is None:
            return work(game, who)
        if (key := (work, who.id)) not in answers:
            answers[key] = work(game, who)
        found: T = answers[key]
        return found

    return answer
