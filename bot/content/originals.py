"""Every built-in ability, as something that a GM's definition may start from and replace."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.abilities.ability import Ability
from bot.content import built_in
from bot.text import keyword

# It matches comments with no header below them too, so as not to go through them again from each line.
_HEADER = re.compile(r"(?im)^(?:[ \t]*#.*\n)*([ \t]*\[\[ *ability *\]\])?")


class Original(NamedTuple):
    folder: str
    ability: Ability

    @property
    def source(self) -> str:
        """Its part of the file that holds it."""
        named = f'\nname = "{self.ability.name}"\n'
        return next(part for part in _sources(self.folder) if named in part)


@cache
def _sources(folder: str) -> list[str]:
    texts = (file.read_text("utf-8") for file in files(__package__).joinpath(folder).iterdir() if file.is_file())
    return [part for text in texts for part in split_abilities(text)]


def split_abilities(text: str) -> list[str]:
    """The text of each `[[ability]]`, with the comments just above it."""
    starts = [found.start() for found in _HEADER.finditer(text) if found[1]]
    return [text[start:end].strip() + "\n" for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]


def _folders(path: str = "") -> Iterator[str]:
    for each in sorted(files(__package__).joinpath(path).iterdir(), key=lambda each: each.name):
        if each.is_dir() and not each.name.startswith("_"):
            yield path + each.name
            yield from _folders(f"{path}{each.name}/")


@cache
def originals() -> list[Original]:
    return [Original(folder, ability) for folder in _folders() for ability in built_in(folder).values()]


@cache
def _by_name() -> dict[str, list[Original]]:
    """What follows a colon in a class feature's name is dropped in play."""
    found: dict[str, list[Original]] = {}
    for each in originals():
        for name in {each.ability.name, each.ability.name.partition(":")[0]}:
            found.setdefault(keyword(name), []).append(each)
    return found


def original_of(ability: Ability, edition: str | None = None) -> Original | None:
    """The built-in one of its name. Of several, such as the spell rage and a barbarian's, the one most like it."""

    def differences(original: Original) -> int:
        other = original.ability.in_edition(edition) if edition else original.ability
        return sum(getattr(other, field) != getattr(ability, field) for field in Ability.__struct_fields__)

    return min(_by_name().get(keyword(ability.name), ()), key=differences, default=None)
