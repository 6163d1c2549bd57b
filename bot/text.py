"""Text as people type it, and the small pieces of English that every layer needs."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeVar

from bot import limits
from bot.refusal import Refusal

T = TypeVar("T")

BETWEEN_NAMES = r",\s*(?:and\s)?|\s(?:and|&)\s"

_PUNCTUATION = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’", "'") | {"×": "x"})
_JOINERS = "\u200c\u200d"  # emoji and some scripts need these invisible characters
_PIECE = re.compile(r"(?s).{1,100}[^\x00-\x7f]{0,30}")  # a letter keeps its accents
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_SPAN = re.compile(r"(\d{1,7}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)?,? ?")


def one_line(text: str) -> str:
    """The text with single spaces and no control characters."""
    spaced = " ".join(text.split())
    if spaced.isprintable():
        return spaced
    return "".join(c for c in spaced if c.isprintable() or c in _JOINERS).strip()


def normalized_pieces(text: str, form: Literal["NFKC", "NFKD"] = "NFKC") -> Iterator[str]:
    """No other thread runs while a piece is normalized, and a run of accents takes the square of its length."""
    return (unicodedata.normalize(form, found[0]) for found in _PIECE.finditer(text))


def normalized(text: str, form: Literal["NFKC", "NFKD"] = "NFKC") -> str:
    return text if text.isascii() else "".join(normalized_pieces(text, form))


def folded(text: str) -> str:
    """A form for comparing, in which case, spacing and the style of dashes do not count."""
    return one_line(normalized(text)).translate(_PUNCTUATION).casefold()


def keyword(text: str) -> str:
    """A form for comparing fixed words, so that `Give Ground`, `give-ground` and `give_ground` agree."""
    return (_keyword if len(text) <= limits.NAME_LENGTH else _keyword.__wrapped__)(text)


@lru_cache(maxsize=4096)
def _keyword(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", folded(text))


def checked_line(text: str, what: str = "name", longest: int = limits.NAME_LENGTH) -> str:
    """A user's text, fit to store."""
    line = one_line(text)
    if not line.strip(f" {_JOINERS}"):
        raise Refusal(f"The {what} is empty.")
    if len(line) > longest:
        raise Refusal(f"A {what} can have at most {longest} characters; that one has {len(line)}.")
    return line


def pick(typed: str, options: Iterable[T], name: Callable[[T], str], what: str) -> T:
    """The option with this name, else the only one that it begins, else the only one with a word that it begins."""
    wanted = keyword(typed)
    named = [(keyword(name(option)), option) for option in options]
    exact = [option for key, option in named if key == wanted]
    exact = exact or [option for key, option in named if key.replace(" ", "") == wanted.replace(" ", "")]
    if exact:
        return exact[0]
    for word_may_be_inside in (False, True):
        found = {
            key: o
            for key, o in reversed(named)
            if key.startswith(wanted) or (word_may_be_inside and f" {wanted}" in key)
        }
        if len(found) == 1 and wanted:
            return next(iter(found.values()))
        if found:
            raise Refusal(f"“{shortened(typed)}” could be {listed([name(o) for o in found.values()][::-1], 'or')}.")
    known = list(dict.fromkeys(name(option) for _, option in named))
    hint = f" Choose {listed(known, 'or')}." if known else ""
    raise Refusal(f"There is no {what} called “{shortened(typed)}”.{hint}")


def entries_of(
    typed: str, names: Iterable[str], separator: str = BETWEEN_NAMES, name_in: Callable[[str], str] = str
) -> list[tuple[str, str]]:
    """Each entry of a list, after the separator that precedes it. One of the names that holds a separator stays whole.

    `name_in` takes off whatever else an entry may say, such as a count.
    """
    split = re.compile(f"({separator})", re.IGNORECASE).split
    whole = {keyword(name).replace(" ", ""): size for name in names if (size := len(split(name))) > 1}
    sizes, pieces = sorted(set(whole.values()), reverse=True), ["", *split(typed)]
    entries, at = [], 1
    while at < len(pieces):
        runs = ((size, "".join(pieces[at : at + size])) for size in sizes)
        named = (run for run in runs if keyword(name_in(run[1].strip())).replace(" ", "") in whole)
        size, entry = next(named, (1, pieces[at]))
        entries.append((pieces[at - 1], entry.strip()))
        at += size + 1
    return entries


def names_in(
    typed: str, names: Iterable[str], separator: str = BETWEEN_NAMES, name_in: Callable[[str], str] = str
) -> list[str]:
    """The entries of a list that are not empty."""
    return [entry for _, entry in entries_of(typed, names, separator, name_in) if keyword(entry)]


def shortened(text: str, longest: int = 60) -> str:
    """A number at the end stays, as it is all that tells the copies of a monster apart."""
    line = one_line(text)
    if len(line) <= longest:
        return line
    number = re.search(r" \d{1,3}$", line[-4:])
    ending = "…" + (number[0] if number else "")
    return line[: longest - len(ending)] + ending


def listed(words: Sequence[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """`1 foe`, `2 foes`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def seconds_in(span: str) -> int:
    """The length of a wait typed as `30s`, `5 min` or `1h30m`. A bare number is seconds."""
    typed = folded(span)
    if not typed or len(typed) > limits.NAME_LENGTH or _SPAN.sub("", typed):
        raise Refusal(f"“{shortened(span)}” is not a length of time. Write it like 30s, 5m, 24h or 2d.")
    seconds = round(sum(float(number) * _SECONDS[unit[:1] or "s"] for number, unit in _SPAN.findall(typed)))
    if not limits.SHORTEST_WAIT_SECONDS <= seconds <= limits.LONGEST_WAIT_SECONDS:
        raise Refusal(f"A wait lasts from {limits.SHORTEST_WAIT_SECONDS} seconds to 7 days, not {shortened(span)}.")
    return seconds


def span_of(seconds: int) -> str:
    """`90s`, `5m`, `2d`."""
    unit = next(unit for unit in "dhms" if seconds % _SECONDS[unit] == 0)
    return f"{seconds // _SECONDS[unit]}{unit}"
