"""The stored form of a fight, and the upgrades that read the forms of earlier releases."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec

from bot.engine import records
from bot.engine.state import Fight
from bot.storage import upgrades
from bot.storage.errors import Damaged, damaged

T = TypeVar("T")

UPGRADES: list[Callable[[dict[str, Any]], None]] = [upgrades.to_format_2]
"""The first changes the JSON of format 1 into format 2, and so on. To change the format, append one."""


class Snapshot(NamedTuple):
    format: int
    data: bytes


def current_format() -> int:
    return len(UPGRADES) + 1


def encode_fight(fight: Fight) -> Snapshot:
    return Snapshot(current_format(), records.encode(fight))


def decode_fight(snapshot: Snapshot) -> Fight:
    """A fresh fight that shares nothing with any other. The rules that it names must have been imported."""
    if snapshot.format == current_format():
        return decoded(snapshot.data, Fight, "This encounter")
    if snapshot.format > current_format():
        raise Damaged("A newer release of Riposte saved this encounter. Ask whoever hosts the bot to upgrade it.")
    try:
        plain = msgspec.json.decode(snapshot.data)
        for upgrade in UPGRADES[snapshot.format - 1 :]:
            upgrade(plain)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise damaged("This encounter") from error
    return decoded(records.encode(plain), Fight, "This encounter")


def decoded(stored: bytes, kind: type[T], what: str) -> T:
    """`what` names the value in the refusal, if it cannot be read."""
    try:
        return records.decode(stored, kind)
    except (ValueError, TypeError) as error:
        raise damaged(what) from error


def readable(stored: bytes, kind: type[T]) -> T | None:
    """None if it is damaged."""
    try:
        return decoded(stored, kind, "It")
    except Damaged:
        return None
