"""What was damaged, and so passed over, in serving one request. Storage notes it, and the answer tells of it."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import NamedTuple

from bot.storage.errors import Damaged
from bot.text import keyword, shortened


class LeftOut(NamedTuple):
    kind: str
    """A kind of document, or another of those that `bot/ui/damage.py` has words for."""
    name: str = ""
    owner: int | None = None


_noted: ContextVar[set[LeftOut]] = ContextVar("left_out")


def gather_in(found: set[LeftOut]) -> None:
    """For the rest of this task. A job that is batched runs in another's, so it must note nothing."""
    _noted.set(found)


def note(damaged: LeftOut) -> None:
    _noted.get(set()).add(damaged)


def forget(mended: Iterable[LeftOut]) -> None:
    _noted.get(set()).difference_update(mended)


def named(kind: str, typed: str) -> str | None:
    """The stored name of the one that is called exactly this, among those met so far."""
    alike = (each.name for each in _noted.get(set()) if each.kind == kind and _bare(each.name) == _bare(typed))
    return next(alike, None)


def refuse(kind: str, typed: str) -> None:
    """Keeps the name of a damaged one from being taken for the beginning of another's."""
    if named(kind, typed):
        raise unreadable(typed)


def unreadable(name: str) -> Damaged:
    """For one that has been noted, so that the cause and the cure follow."""
    return Damaged(f"“{shortened(name)}” cannot be read.")


def _bare(name: str) -> str:
    return keyword(name).replace(" ", "").replace("'", "")
