"""TOML as people paste it, and the line on which each of its values stands."""

import re
import tomllib
from bisect import bisect_left
from typing import Any

from bot.refusal import Refusal
from bot.text import keyword, shortened

Path = tuple[str | int, ...]

_MOST_DOTS = 100
"""A dotted key costs tomllib the square of its length, in time and in memory."""
_FENCED = re.compile(r"(?ms)\A(.*?)```(?:\w*[ \t]*$)?(.*?)(?:```|\Z)")
_TITLE = re.compile(r"\A(?:[^=\[\n]*\n)+")
_AS_PHONES_TYPE = str.maketrans(dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’", "'") | dict.fromkeys("–—−", "-"))
_ODD_SPACE = re.compile(r"[^\S\n\t ]|[\u200b\ufeff]")
_CAPITAL_SWITCH = re.compile(r"(?im)(= *)(true|false)(?= *(?:$|[,}#]))")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_CLOSERS = ("", "]", "]}", "]}]", "]}]}]", '"""', "'''")
_HINTS = {
    "Invalid value": 'Words go in double quotes, as in name = "Sidestep". Only numbers, true and false do not.',
    "Cannot overwrite|Cannot declare|Cannot mutate|Cannot redefine|Duplicate": (
        "That is given twice. Keep one, or if another definition begins here, put a line [[ability]] above it."
    ),
    'Illegal character|Unterminated|Expected "\'"': "A closing quote is missing.",
    "Unclosed array": "A comma or a closing ] is missing, here or on the line above.",
    "Unclosed inline table|Invalid initial character": "What is in { } stays on one line, with commas only between.",
    "Expected '='": 'A line is a key, an = and a value, as in name = "Sidestep". A remark begins with #.',
    "Expected newline": 'A line holds one value. Dice and words go in double quotes, as in amount = "2d6 fire".',
}
_SLIPS = {
    r"= *[\d.]+ ?/ ?\d": 'There are no fractions. A third of BAB is { by = "bab", per = 3 }.',
    r"= *[+-]?\d*d\d": 'Dice go in double quotes, as in amount = "2d6 fire".',
}
"""What the line itself shows, for which the parser's cause would mislead."""


class Mistake(Refusal):
    """A refusal for the value at one place in a file."""

    def __init__(self, path: Path, text: str) -> None:
        super().__init__(text)
        self.path = path


def parsed(pasted: str) -> tuple[str, dict[str, Any]]:
    """The text made into TOML, in which every line keeps its number, and its data."""
    text = _ODD_SPACE.sub(" ", re.sub(r"\r\n?", "\n", pasted.removeprefix("\ufeff")))
    if fenced := _FENCED.match(text):
        text = "\n" * fenced[1].count("\n") + fenced[2]
    text = _TITLE.sub(lambda title: re.sub(r"(?m)^(?= *[^#\s])", "# ", title[0]), text)
    for number, each in enumerate(text.split("\n"), 1):
        if each.count(".") > _MOST_DOTS:
            raise Refusal(at_line(text, number, f"A line can have at most {_MOST_DOTS} full stops."))
    if (data := _data(text)) is not None:
        return text, data
    # Curly quotes may belong to a string's own words, so they are straightened only where the text needs it.
    text = _CAPITAL_SWITCH.sub(lambda found: found[1] + found[2].lower(), text.translate(_AS_PHONES_TYPE))
    try:
        return text, tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = _PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        shown = "".join(text.split("\n")[line - 1 : line])
        hints = [hint for slip, hint in _SLIPS.items() if re.search(slip, shown)]
        hint = next(iter(hints + [hint for cause, hint in _HINTS.items() if re.match(cause, str(error))]), "")
        raise Refusal(at_line(text, line, f"This is not TOML. {hint}".strip())) from None


def _data(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def at_line(text: str, line: int, words: str) -> str:
    shown = "".join(text.split("\n")[line - 1 : line])
    return f"Line {line}: {shortened(shown, 120)}\n{words}"


def line_of(text: str, path: Path) -> int:
    """The first line by which the text has come to this value, or else to the nearest that holds it.

    tomllib keeps no positions, so beginnings of the text are read, with any open list closed.
    """
    lines = text.split("\n")

    def depth(count: int) -> int:
        for end in range(count, max(count - 20, 0), -1):
            tried = (_data("\n".join([*lines[:end], closer])) for closer in _CLOSERS)
            if (data := next((each for each in tried if each is not None), None)) is not None:
                return _depth(data, path)
        return 0

    return max(bisect_left(range(len(lines) + 1), depth(len(lines)), key=depth), 1)


def _depth(data: Any, path: Path) -> int:
    """How many steps of the path the data has."""
    for depth, step in enumerate(path):
        if isinstance(step, int):
            found = (data if isinstance(data, list) else [data])[step : step + 1]
        else:
            pairs = data.items() if isinstance(data, dict) else ()
            found = [value for key, value in pairs if keyword(key) == keyword(step)]
        if not found:
            return depth
        data = found[0]
    return len(path)
