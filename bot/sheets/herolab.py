"""Hero Lab Classic: its XML output, and the portfolio, which is a zip with that XML for each character."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from bot import limits
from bot.refusal import Refusal
from bot.sheets.armory import standard_weapon
from bot.sheets.arsenal import with_stated_facts
from bot.sheets.herolab_spells import list_lines, magic_items
from bot.sheets.labels import LONGEST_FIELD, Fields
from bot.sheets.lexer import cleaned, integer
from bot.sheets.result import Notes, Reading, unreadable
from bot.sheets.specials.cutting import named
from bot.sheets.statblock import read_or_report
from bot.text import shortened

MOST_UNPACKED_BYTES = 3 * limits.UPLOAD_BYTES
_MOST_NODES = 500_000
_AC_PARTS = {
    "armor": "armor", "shield": "shield", "dexterity": "dex", "wisdom": "wis", "charisma": "cha", "size": "size",
    "natural": "natural", "deflect": "deflection", "dodge": "dodge", "misc": "other",
}  # fmt: skip
_SPECIALS = {
    "aura": ("auras/special",),
    "defensive": ("defensive/special",),
    "weak": ("weaknesses/special",),
    "special_attacks": ("attack/special",),
    "qualities": ("health/special", "otherspecials/special", "senses/special"),
}
_TITLES = {
    "size": "", "saves": "", "abilities": "", "hp": "hp", "bab": "Base Atk", "weak": "Weaknesses", "qualities": "SQ",
    "defensive": "Defensive Abilities", "special_attacks": "Special Attacks",
    **{label: label.upper() for label in ("ac", "cmb", "cmd", "dr", "sr", "cr", "xp")},
}  # fmt: skip
_KIND = re.compile(r" ?\((Ex|Su|Sp)\)")


def read_portfolio(data: bytes) -> Iterator[Reading]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sheets = [m for m in archive.infolist() if re.fullmatch(r"statblocks_xml/.*\.xml", m.filename)]
            texts = [m for m in archive.infolist() if m.filename.endswith((".xml", ".txt"))]
            if sum(member.file_size for member in texts) > MOST_UNPACKED_BYTES:
                raise Refusal(
                    f"This file unpacks to over {MOST_UNPACKED_BYTES >> 20} MB, like a zip bomb. It was not opened."
                )
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                raise Refusal(
                    "This is an Office document or spreadsheet. Copy the stat block out of it and paste that."
                )
            if not sheets:
                raise Refusal(
                    "This zip file is not a Hero Lab portfolio with stat blocks in it. Save the portfolio again in "
                    "Hero Lab, or paste the stat block as text."
                )
            # Asking for the stated size bounds the work even where the archive lies about it.
            documents = [(member.filename, _unpacked(archive, member)) for member in sheets[: limits.LIBRARY_SIZE + 1]]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal("This zip file is damaged or has a password, so it cannot be read.") from None
    for filename, document in documents:
        try:
            yield from read_xml(document)
        except Refusal as refusal:
            yield unreadable(shortened(filename.rpartition("/")[2], limits.NAME_LENGTH), refusal)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("This zip file is packed in a way that Hero Lab does not use, so it was not opened.")
    with archive.open(member) as file:
        return file.read(member.file_size)


def read_xml(data: bytes | str) -> Iterator[Reading]:
    """Bytes are read in the encoding that they declare."""
    encoded = data if isinstance(data, bytes) else data.encode()
    if encoded.count(b"<") + encoded.count(b"=") > _MOST_NODES:
        raise Refusal(f"This XML file has over {_MOST_NODES:,} tags and attributes. Export fewer characters at once.")
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise Refusal("This XML file defines entities, which no character sheet does, so it was not read.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal(f"This is not well-formed XML: {shortened(str(error))}.") from None
    characters = [character for character in root.iter("character") if character.find("armorclass") is not None]
    if not characters and "portfolio" in root.get("signature", "").lower():
        raise Refusal(
            "This is an old Hero Lab portfolio, which stores choices and no totals. Open it in Hero Lab and save it "
            "again, or paste the text of File > Output Hero Statblock."
        )
    if not characters:
        raise Refusal("This XML file holds no Hero Lab character. In Hero Lab, save custom output as XML.")
    for character in characters:
        fields = {label: cleaned(text[:LONGEST_FIELD]) for label, text in _fields(character).items() if text}
        name = character.get("name", "")[:LONGEST_FIELD]
        reading = read_or_report(name, fields, Notes(), _as_text(name, fields, character), pathfinder="cmb" in fields)
        facts = {
            weapon.get("name", "").lower(): (
                weapon.get("typetext", ""),
                "".join(thrown.get("rangeinctext", "") for thrown in weapon.iterfind("rangedattack")),
            )
            for weapon in character.iterfind("*/weapon")
        }
        yield replace(reading, sheet=with_stated_facts(reading.sheet, facts))


def _as_text(name: str, fields: Fields, character: Element) -> str:
    """A block for the GM to read, with its lists of spells and a paragraph for each special that is described."""
    lines = [name, *(f"{_TITLES.get(label, label.title())} {text}".strip() for label, text in fields.items())]
    lines += list_lines(character)
    for special in (each for paths in _SPECIALS.values() for path in paths for each in character.iterfind(path)):
        if description := " ".join(special.findtext("description", "").split()):
            printed = special.get("name", "")
            kind = _KIND.search(printed)
            entry = named(_KIND.sub("", printed), "text")
            lines += [f"{entry.name.title()} ({kind[1] if kind else 'Ex'}) {description}"] if entry else []
    return cleaned("\n".join(lines)[: limits.BLOCK_LENGTH])


def _fields(character: Element) -> Fields:
    def value(path: str, attribute: str) -> str:
        element = character.find(path)
        return "" if element is None else element.get(attribute, "")[: limits.DESCRIPTION_LENGTH]

    def names(*paths: str, attribute: str = "name") -> str:
        return ", ".join(e.get(attribute) or e.get("name", "") for path in paths for e in character.iterfind(path))

    parts = [(integer(value("armorclass", f"from{source}")), kind) for source, kind in _AC_PARTS.items()]
    breakdown = ", ".join(f"{bonus:+} {kind}" for bonus, kind in parts if bonus)
    ac, touch, flat_footed = (value("armorclass", total) for total in ("ac", "touch", "flatfooted"))
    melee, ranged = _weapons(character)
    worn = character.iterfind("defenses/armor[@equipped]")
    return {
        "size": f"{value('size', 'name')} {value('types/type', 'name')} ({names('subtypes/subtype')})",
        "space": value("size/space", "value"),
        "reach": value("size/reach", "value"),
        "init": value("initiative", "total"),
        "speed": value("movement/speed", "value"),
        "hp": f"{value('health', 'hitpoints')} ({value('health', 'hitdice')})",
        "ac": f"{ac}, touch {touch}, flat-footed {flat_footed} ({breakdown})",
        "saves": ", ".join(f"{save.get('abbr')} {save.get('save')}" for save in character.iterfind("saves/save")),
        "abilities": ", ".join(_ability(element) for element in character.iterfind("attributes/attribute")),
        "bab": value("attack", "baseattack"),
        "cmb": value("maneuvers", "cmb"),
        "cmd": value("maneuvers", "cmd"),
        "dr": re.sub(r"(?i)damage reduction|\bdr\b|[()]", "", names("damagereduction/special", attribute="shortname")),
        "immune": re.sub(r"(?i)immun\w+ to ", "", names("immunities/special", attribute="shortname")),
        "resist": re.sub(
            r"(?i)energy resistance,|[()]", "", names("resistances/special[@shortname]", attribute="shortname")
        ),
        "sr": "".join(re.findall(r"(?i)spell resistance \(?(\d+)", names("resistances/special"))[:1]),
        "cr": value("challengerating", "text").removeprefix("CR "),
        "xp": value("xpaward", "value"),
        **{label: _KIND.sub("", names(*paths)) for label, paths in _SPECIALS.items()},
        "feats": ", ".join(f.get("name", "") for f in character.iterfind("feats/feat") if f.get("profgroup") != "yes"),
        "gear": ", ".join([*(a.get("name", "") for a in worn if a.get("natural") != "yes"), *magic_items(character)]),
        "class": value("classes", "summary"),
        "melee": melee,
        "ranged": ranged,
    }


def _ability(element: Element) -> str:
    score = element.find("attrvalue")
    printed = {} if score is None else score.attrib
    return f"{element.get('name', '')[:3]} {'-' if printed.get('text') == '-' else printed.get('modified', '')}"


def _weapons(character: Element) -> tuple[str, str]:
    """The Melee and Ranged lines: what is in hand first, and all natural attacks as one full attack."""
    melee: list[str] = []
    natural: list[str] = []
    ranged: list[str] = []
    for path, line in (("ranged/weapon", ranged), ("melee/weapon", melee)):
        for weapon in sorted(character.iterfind(path), key=lambda weapon: "equipped" not in weapon.attrib):
            name = re.sub(
                r"^([+\d ]*)(\w+), ([\w -]+)", r"\1\3 \2", weapon.get("name", "")[: limits.DESCRIPTION_LENGTH]
            )
            name = re.sub(r"^0\d* |[,;]| or ", " ", name).strip()  # a leading number only sorts the list
            attack, _, times = weapon.get("attack", "").replace("×", "x").partition(" x")
            counted = re.fullmatch(r"(.*) [x×](\d+)(.*)", name)
            name = f"{counted[2]} {counted[1]}{counted[3]}" if counted else f"{times} {name}".strip()
            damage = f"({weapon.get('damage', '')}/{weapon.get('crit', '')})".replace("/)", ")")
            arm = standard_weapon(name.lower())
            is_natural = line is melee and "natural" in f"{weapon.get('categorytext')} {arm and arm.kind}".lower()
            (natural if is_natural else line).append(f"{name} {attack} {damage}")
            thrown = weapon.find("rangedattack")
            if line is melee and thrown is not None:
                ranged.append(f"{name} {thrown.get('attack', '')} {damage}")
    melee.insert(len(melee) if character.find("melee/weapon[@equipped]") is not None else 0, ", ".join(natural))
    return " or ".join(filter(None, melee)), " or ".join(ranged)
