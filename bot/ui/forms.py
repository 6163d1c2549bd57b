"""Modals as plain values. They are routed by id, so one filled in across a restart still counts."""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import discord
from msgspec.structs import replace

from bot.text import shortened
from bot.ui.layout import Json, label, select
from bot.ui.routes import ID_LENGTH, custom_id
from bot.views.card import Arg, Choice
from bot.views.markup import clipped, units

_KIND = discord.ComponentType
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
"""A file can bring these into a form, where nobody could see them to take them out."""
_LONGEST_HEADING = 45
_LONGEST_CHOICE = 32
"""What a form's menu has room for on a phone."""


def _heading(words: str) -> str:
    return label(shortened(words, _LONGEST_HEADING), _LONGEST_HEADING)


def _fitted(choice: Choice) -> Choice:
    if len(choice.label) <= _LONGEST_CHOICE:
        return choice
    whole = " · ".join(filter(None, (choice.label, choice.description)))
    return replace(choice, label=shortened(choice.label, _LONGEST_CHOICE), description=whole)


@dataclass(frozen=True)
class TextField:
    key: str
    label: str
    value: str = ""
    long: bool = False
    required: bool = True
    hint: str = ""
    placeholder: str = ""
    longest: int = 4000

    def control(self) -> Json:
        longest, value = min(self.longest, 4000), _CONTROLS.sub("", self.value)
        control = {"type": _KIND.text_input.value, "style": 2 if self.long else 1, "max_length": longest}
        texts = {"value": clipped(value, longest), "placeholder": clipped(self.placeholder, 100)}
        return control | {"required": self.required} | {name: words for name, words in texts.items() if words}


@dataclass(frozen=True)
class ChoiceField:
    key: str
    label: str
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1
    hint: str = ""
    of_names: bool = False
    """A long one is cut to fit, and given whole beneath."""

    def control(self) -> Json | None:
        choices = list(map(_fitted, self.choices)) if self.of_names else self.choices
        menu = select(self.key, choices, self.least, self.most)
        return menu and menu | {"required": self.least > 0}


@dataclass(frozen=True)
class FileField:
    key: str
    label: str
    required: bool = True
    most: int = 1
    hint: str = ""

    def control(self) -> Json:
        counts = {"min_values": int(self.required), "max_values": min(self.most, 10)}
        return {"type": _KIND.file_upload.value, "required": self.required, **counts}


@dataclass(frozen=True)
class Form:
    title: str
    route: str
    args: tuple[Arg, ...] = ()
    fields: Sequence[TextField | ChoiceField | FileField] = ()


class FormModal(discord.ui.Modal):
    """Stopped at once, so that discord.py keeps nothing of it."""

    def __init__(self, form: Form, fight: int) -> None:
        super().__init__(title=_heading(form.title), custom_id=custom_id(fight, form.route, form.args))
        self._fields = [
            {
                "type": _KIND.label.value,
                "label": _heading(field.label),
                "component": control | {"custom_id": field.key},
            }
            | ({"description": label(field.hint, 100)} if field.hint else {})
            for field in form.fields
            if (control := field.control())
        ]
        if not 1 <= len(self._fields) <= 5 or units(self.custom_id) > ID_LENGTH:
            raise ValueError(f"form {form.route!r} needs 1 to 5 fields and a short id")
        self.stop()

    def to_components(self) -> list[Json]:
        return self._fields


def _controls(nodes: Sequence[Json]) -> Iterator[Json]:
    for node in nodes:
        if "custom_id" in node:
            yield node
        yield from _controls([node["component"]] if "component" in node else node.get("components", ()))


@dataclass(frozen=True)
class FormFile:
    """A file uploaded through a form."""

    filename: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Submission:
    """What was entered. A field left empty reads as empty."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction, self._data = interaction, cast(Json, interaction.data)
        self._entered = {control["custom_id"]: control for control in _controls(self._data.get("components", ()))}

    def text(self, key: str) -> str:
        return str(self._entered.get(key, {}).get("value") or "")

    def chosen(self, key: str) -> list[str]:
        return [str(value) for value in self._entered.get(key, {}).get("values") or ()]

    def files(self, key: str) -> list[FormFile]:
        uploaded = self._data.get("resolved", {}).get("attachments", {})
        download, files = self._interaction.client.http.get_from_cdn, (uploaded[each] for each in self.chosen(key))
        return [FormFile(file["filename"], file["size"], partial(download, file["url"])) for file in files]
