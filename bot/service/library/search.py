"""Finding a name from what somebody types: words in any order, their beginnings, and slips of the thumb."""

import heapq
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from rapidfuzz.utils import default_process

from bot import limits
from bot.text import normalized

_MOST_WORDS = 8


@lru_cache(maxsize=4 * limits.LIBRARY_SIZE)
def _plain(text: str) -> str:
    """The text in lower case, without accents and punctuation."""
    if not text.isascii():
        text = "".join(c for c in normalized(text, "NFKD") if not unicodedata.combining(c))
    return default_process(text) or text


def containing(typed: str, names: Sequence[str], most: int) -> list[int]:
    """The positions of the names that hold every typed word, best first."""
    words, keys = _plain(typed).split()[:_MOST_WORDS], list(map(_plain, names))
    found: Sequence[int] = range(len(keys))
    for word in words:
        found = [index for index in found if word in keys[index]]
    whole = " ".join(words)
    leading = [index for index in found if keys[index].startswith(whole)]
    if len(leading) >= most or not words:
        return heapq.nsmallest(most, leading, key=keys.__getitem__)

    def rank(index: int) -> tuple[bool, int, str]:
        key = keys[index]
        return (not key.startswith(whole), sum(f" {word}" not in f" {key}" for word in words), key)

    return heapq.nsmallest(most, found, key=rank)


def resembling(typed: str, names: Sequence[str], most: int) -> list[int]:
    """The positions of the names in which every typed word nearly begins a word, best first."""
    keys, slips = list(map(_plain, names)), dict.fromkeys(range(len(names)), 0)
    # The longest word rules out the most.
    for wanted in sorted(_plain(typed).split()[:_MOST_WORDS], key=len, reverse=True):
        near = _near(wanted, list(set(" ".join([keys[index] for index in slips]).split())))
        slips = {
            index: so_far + min(near[word] for word in keys[index].split() if word in near)
            for index, so_far in slips.items()
            if not near.keys().isdisjoint(keys[index].split())
        }
    return heapq.nsmallest(most, slips, key=lambda index: (slips[index], keys[index]))


def _near(wanted: str, vocabulary: list[str]) -> dict[str, int]:
    """The words whose beginning is within a slip or two of this, with how many."""
    allowed = 0 if len(wanted) < 3 or wanted.isdigit() else 1 if len(wanted) < 7 else 2
    near: dict[str, int] = {}
    for length in {len(wanted), len(wanted) - bool(allowed), len(wanted) + bool(allowed)}:
        stems = [word[:length] for word in vocabulary]
        for _, slips, index in process.extract(wanted, stems, scorer=OSA.distance, score_cutoff=allowed, limit=None):
            near[vocabulary[index]] = min(int(slips), near.get(vocabulary[index], allowed))
    return near


def likeliest(typed: str, names: Sequence[str], most: int) -> list[int]:
    return containing(typed, names, most) or resembling(typed, names, most)
