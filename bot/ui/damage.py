"""The words for what was damaged, and so left out of an answer."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.storage.errors import ASK_FOR_A_RESTORE
from bot.storage.left_out import LeftOut
from bot.views.card import Card, Mention, TextLine, small, text

_MOST_LINES = 10


class _Words(NamedTuple):
    what: str
    cure: str
    named_to: Literal["all", "gms", "owner", "nobody"] = "all"
    """The name of a monster, or of a homebrew that it uses, is a secret."""


_IMPORT = "Importing it again mends it, and /character delete removes it."
_WORDS = {
    "character": _Words("A saved character", _IMPORT),
    "monster": _Words("A saved monster", _IMPORT, "owner"),
    "carryover": _Words("The record of wounds, wear and orders", "The import has replaced it."),
    "prepared": _Words(
        "A prepared encounter", "/prepare add under its name begins it again, and /prepare delete removes it.", "owner"
    ),
    "definition": _Words("A homebrew", "Saving it again under its name mends it.", "gms"),
    "effect": _Words("A saved effect", "/effect save under its name mends it, and /effect forget removes it."),
    "rule default": _Words("A default rule", "/rules set, for the server, mends it.", "gms"),
    "player": _Words("The record of preferences", "The defaults apply until one is changed in /preferences."),
    "server": _Words("The GM role", "There is none until someone with Manage Server uses /gm role.", "nobody"),
    "background": _Words("The map's background", "Its GM can upload it again.", "nobody"),
}


def damage_card(found: Iterable[LeftOut], user: int, *, is_gm: bool) -> Card:
    lines = list(dict.fromkeys(_line(each, user, is_gm) for each in sorted(found, key=str)))
    more = f"And {len(lines) - _MOST_LINES:,} more. " if len(lines) > _MOST_LINES else ""
    return Card((*lines[:_MOST_LINES], small(more + ASK_FOR_A_RESTORE)))


def _line(damaged: LeftOut, user: int, is_gm: bool) -> TextLine:
    what, cure, named_to = _WORDS[damaged.kind]
    may_know = {"all": True, "gms": is_gm, "owner": damaged.owner == user, "nobody": False}[named_to]
    name = Mention(damaged.owner or 0) if damaged.kind == "player" else damaged.name
    which = (" (", name, ")") if may_know else ()
    return text(what, *which, f" was damaged in the bot's database, and left out. {cure}")
