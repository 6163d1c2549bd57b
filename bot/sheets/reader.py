"""The way in: text or a file becomes readings, or is refused with the cause.

All of it is synchronous and may take seconds on a large file, so call it from a thread.
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from bot import limits
from bot.refusal import Refusal
from bot.sheets import export, herolab, mythweavers
from bot.sheets.attacks import EXAMPLE, read_attacks
from bot.sheets.blocks import too_many
from bot.sheets.checks import checked_weapon
from bot.sheets.lexer import cleaned, flat
from bot.sheets.markup import has_wiki_markup, html_text, without_markup
from bot.sheets.obsidian import without_yaml
from bot.sheets.result import ESSENTIALS, Notes, Reading
from bot.sheets.sheet import Weapon
from bot.sheets.statblock import read_statblocks
from bot.text import shortened

__all__ = ["Reading", "is_quick_to_read", "iter_file", "iter_text", "read_attack", "read_file", "read_text"]

_LONGEST_QUICK_TEXT = 6_000
_WHAT_IS_READ = "Use a Pathfinder or D&D 3.5 stat block as text, a Hero Lab .por or .xml, or Myth-Weavers JSON."
_OPENING = re.compile(r"^[\ufeff\s]*(?:```(?!statblock)\w*\n\s*)?")
_WEB_PAGE = re.compile(rb"(?is)(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*){0,5}<(?:!doctype html|html|head|meta)")
_XML = (b"<?xml", b"\xef\xbb\xbf<?xml", b"\xff\xfe<\0?\0", b"\xfe\xff\0<\0?")
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"RIFF": "an image or a recording",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an Office document",
}


def read_text(text: str) -> list[Reading]:
    """Every creature in the text: at least one. A bad one among many has all its essentials `missing`."""
    return list(iter_text(text))


def read_file(filename: str, data: bytes) -> list[Reading]:
    """Reads every creature in a file. The content decides the format; the name is only for messages."""
    return list(iter_file(filename, data))


def iter_text(text: str) -> Iterator[Reading]:
    """`read_text`, one creature at a time. A refusal comes while iterating."""
    if len(text) > limits.UPLOAD_BYTES:
        raise _too_large("The text")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    yield from _at_least_one(_read_by_content(_OPENING.sub("", text, count=1).rstrip().removesuffix("```")))


def iter_file(filename: str, data: bytes) -> Iterator[Reading]:
    """`read_file`, one creature at a time. A refusal comes while iterating."""
    name = f"“{shortened(filename)}”"
    if len(data) > limits.UPLOAD_BYTES:
        raise _too_large(name)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _at_least_one(herolab.read_portfolio(data))
        return
    if _WEB_PAGE.match(data):
        yield from _at_least_one(_read_page(data))
        return
    if data.startswith(_XML):
        yield from _at_least_one(herolab.read_xml(data))
        return
    for signature, what in _NOT_TEXT.items():
        if data.startswith(signature):
            raise Refusal(f"{name} is {what}. Copy the stat block out of it and paste that, or save it as plain text.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(f"{name} is not UTF-8 text. Save it again with the encoding UTF-8, or paste the stat block.")
    yield from iter_text(text)


def is_quick_to_read(source: str | bytes) -> bool:
    """Whether it is sure to be, however it was crafted."""
    if len(source) > _LONGEST_QUICK_TEXT:
        return False
    text = source if isinstance(source, str) else source.decode(errors="replace")
    return not (text.startswith("PK") or has_wiki_markup(text))


def read_attack(text: str) -> list[Weapon]:
    """One or more attacks typed as the books print them: `ray +5 ranged touch (4d6 fire)`."""
    if len(text) > 2 * limits.DESCRIPTION_LENGTH:
        raise Refusal(f"An attack can have at most {2 * limits.DESCRIPTION_LENGTH} characters.")
    line = flat(cleaned(text)).lower()
    label, _, rest = line.partition(" ")
    labelled = label.rstrip(":") in ("melee", "ranged") and not rest.startswith(("+", "-"))
    notes = Notes()
    weapons = read_attacks(rest if labelled else line, "attack", notes, ranged=label[0] == "r" if labelled else None)
    if notes.faults or not weapons:
        raise Refusal(notes.faults[0][1] if notes.faults else f"Write the attack like {EXAMPLE}.")
    return [checked_weapon(weapon) for weapon in weapons]


def _too_large(what: str) -> Refusal:
    return Refusal(f"{what} is over {limits.UPLOAD_BYTES >> 20} MB, the most that can be imported at once.")


def _at_least_one(readings: Iterator[Reading]) -> Iterator[Reading]:
    """The readings, but a refusal if there are none, or only one of which nothing could be used."""
    first, second = next(readings, None), next(readings, None)
    if not first:
        raise Refusal(f"No stat block was found: there is no AC with hit points. {_WHAT_IS_READ}")
    if not second and len(first.missing) == len(ESSENTIALS):
        cause = first.warnings[0] if len(first.warnings) == 1 else first.question
        raise Refusal(f"{first.sheet.name} cannot be read. {cause}")
    yield from filter(None, (first, second))
    for count, reading in enumerate(readings, 3):
        if count > limits.LIBRARY_SIZE:
            raise too_many()
        yield reading


def _read_by_content(text: str) -> Iterator[Reading]:
    opening = "".join(text[:200].split()).lower()
    if not opening:
        raise Refusal(f"There is nothing in it to read. {_WHAT_IS_READ}")
    if _WEB_PAGE.match(text[:2_000].encode(errors="replace")):
        return _read_page(text)
    if re.search(r"(?m)^PCGVERSION:", text[:2_000]):
        raise Refusal(
            "This is a PCGen .pcg file, which stores choices and no totals. In PCGen, export the character as a "
            "stat block, in text or HTML, and import that."
        )
    if opening.startswith(("<?xml", "<!doctype", "<document")):
        return herolab.read_xml(text.encode(errors="replace").decode())
    if opening.startswith(('{"', "{}", "[{", "[]")) or re.match(r'\[\[[\[{"\d]|//.*\{"', opening):
        if len(text) > limits.JSON_BYTES:
            raise Refusal(f"This JSON is over {limits.JSON_BYTES >> 20} MB, which no character sheet is.")
        try:
            return iter([_read_json(msgspec.json.decode(text.encode(errors="replace")))])
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refusal(f"This JSON is damaged or cut short ({shortened(str(error))}). Upload the file.") from None
    return read_statblocks(without_markup(without_yaml(text)))


def _read_page(page: str | bytes) -> Iterator[Reading]:
    readings = read_statblocks(html_text(page))
    first = next(readings, None)
    if not first:
        raise Refusal("No stat block was found in this web page. Copy the stat block from the page and paste that.")
    yield first
    yield from readings


def _read_json(document: Any) -> Reading:
    if isinstance(document, dict):
        if export.MARK in document:
            return export.read_export(document)
        if boxes := mythweavers.boxes_in(document):
            return mythweavers.read_myth_weavers(boxes)
        if "build" in document:
            raise Refusal("This is Pathbuilder's JSON for Pathfinder 2e. From Pathbuilder 1e, paste the stat block.")
        if "items" in document and not document.keys().isdisjoint({"system", "prototypeToken", "token"}):
            raise Refusal(
                "This is a Foundry actor, which stores no totals for AC, hit points or attacks. Paste the creature's "
                "stat block instead, or type its totals into /character create."
            )
        if "combatants" in document:
            raise Refusal("This is the export of an encounter. To move a character, use /character export.")
    raise Refusal(f"This JSON is no character sheet that Riposte knows. {_WHAT_IS_READ}")
