"""A line of attacks, in any of the orders in which the books print one.

Pathfinder      2 claws +8 (1d6+4 plus grab), bite +8 (1d8+4) or mwk spear +9/+4 (1d8+6/x3)
3.5 table       2 claws +8 melee (1d6+4) and bite +3 melee (1d8+2)
3.5 epic        2 claws +40 (3d8+21) melee
3.5 paragraph   +8 melee (1d6+4, 2 claws) and +3 melee (1d8+2, bite)
"""

import re

from msgspec.structs import replace

from bot import limits
from bot.refusal import Refusal
from bot.sheets.armory import StandardWeapon, WeaponKind, singular, standard_weapon
from bot.sheets.checks import checked_weapon
from bot.sheets.damage import AMOUNT, PrintedDamage, read_damage
from bot.sheets.lexer import DICE, entries, is_blank, masked, without_brackets
from bot.sheets.result import Notes
from bot.sheets.sheet import Weapon
from bot.text import shortened

EXAMPLE = "longsword +7/+2 (1d8+3/19-20)"
SWARM = re.compile(r"\b(?:swarm|troop)\b")

_BONUS = r"[+-] ?\d+"
_ITERATIVES = r"(?: ?/ ?[+-]? ?\d+)"
_UNSIGNED = r"(?<=[a-z] )\d+(?=[\d/+]* \()"
_MODE = r"(?: ?(?:melee|ranged|incorporeal touch|touch)\b\*?)+(?: attacks?)?"
_ATTACK = re.compile(
    rf"(?<![\d/])(?P<bonuses>(?:{_BONUS}|{_UNSIGNED}){_ITERATIVES}*)\*?(?: to hit| each)?(?: \d(?= melee))?"
    rf"(?=,? ?(?:[(,;]|\.?$|(?:melee|ranged|incorporeal touch|touch|or|and)\b))"
    rf"(?P<mode>{_MODE})?(?P<more>{_ITERATIVES}*)(?: ?(?P<brackets>\(_*\)?))?(?P<critical>/x\d)?"
    rf"(?P<late_mode>{_MODE}(?! ?{_BONUS}))?"
    rf"|(?P<unrolled>\(_*\))(?= ?(?:[,;]|\.?$|(?:or|and)\b))"
)
_BARE_DAMAGE = re.compile(
    rf"(?<=[\dedht]),? (?:for |dmg |damage )?({DICE}(?:[/, ]+(?:\d\d-20|x\d))*(?: (?!or |and )[^,;]{{0,60}}?)?)"
    r"(?=$|[,;]| or | and )"
)
_MENDS = (
    (r"\b[li](?=d\d)", "1"),
    (r"(^|\bor )\+ (?=\d [a-z])", r"\1+"),
    (r"(?<=\)) ?\[[^\[\]]*\bbab\b[^\[\]]*\]", ""),
    (r"\b1?d20 ?(?=[+-]\d)(?=[^()]*(?:\(|$))(?=.*\dd\d)", ""),
    (r"(?<=[a-z)])(?::| -|,? (?:attack|atk|to hit):) (?=[+-]\d)", " "),
    (r"(?<=\d)(?: to hit)?(?:[,;]? (?:damage|dmg):| -| /) (?=\d+d\d)", " "),
    (r"(?<=\d)[,;]? crit(?:ical)?:? (?=\d\d-20|x\d|20/)", "/"),
    (r"(?<=[a-z]) \(([+-]\d[\d/+]*)[,;] (\d+d\d)", r" \1 (\2"),
    (
        r"\b(sword|axe|waraxe|crossbow|mace|flail|hammer|pick|shield|longbow|shortbow|chain|dagger|gauntlet"
        r"|(?:curve )?blade), "
        r"((?:(?:bastard|short|long|great|light|heavy|hand|repeating|composite|comp\.|dwarven|orc|elven|gnome|double"
        r"|dire|throwing|spiked|punching|two-bladed|hooked|steel|wooden|curve) ?){1,2})(?= [(+-])",
        r"\2 \1",
    ),
    (r"(^|, | or | and )([a-z ]{1,100}?)(?: x\d+)?((?: \([^()]*\))? [+-]\d+) x(\d+)(?= \()", r"\1\4 \2\3"),
    (r"\[(\d+d\d[^\[\]()]{0,60})\](?=$|[,;]| or | and )", r"(\1)"),
    (
        r"([+-]\d[\d/+]* (?:melee|ranged)) \((\d+d\d[^(),]*, [^(),]+),? or (?=\d+d\d[^(),]*, [^(),]+\))",
        r"\1 (\2) or \1 (",
    ),
    (r"(?<=\d) \((melee|ranged|touch)\)", r" \1"),
    (r"(?<=\d) (?:mele|meelee)\b", " melee"),
    (r"(?<=\d) range(?= \(| touch)", " ranged"),
    (r"(?<=\d)/(?= \()", ""),
    (r"(?<=[a-z]) \(([+-][\d/+]+(?: touch)?)\)(?= \(\d)", r" \1"),
    (r"(?<!melee)(?<!ranged)(?<!touch)(?<=[a-z]),(?= [+-][\d/+]+ (?:melee |ranged )?\(\d+d\d[^(),]*\))", ""),
    (r"( [+-][\d/+]+)( \(\+\d+ str[a-z ]*\))", r"\2\1"),
    (r"(?<=[\da-z.])\) ?(?:/(\d\d-20(?:/x\d)?)|\(((?:\d\d-)?20(?:/?x\d)?|x\d)\))(?=\s*$|[,;]| or | and )", r"/\1\2)"),
    (r"\) plus (\d+d\d+ [a-z]+)(?=$|[,;]| or | and )", r" plus \1)"),
    (r" or ([+-]\d+ (?:against|vs)\b[^(),;]{1,40}) \(([^()]*)\)", r" (\2; \1)"),
)
"""Misprints and rarer orders, each with its usual form."""
_MISPRINTS = [(re.compile(misprint), usual) for misprint, usual in _MENDS]
_USUAL = r"(?:\+?\d+ )?[a-z -]+ [+-]\d+(?:/[+-]\d+)*(?: melee| ranged)?(?: touch)? \((?:\d+d\d[^()\[\]]*|[a-z ]+)\)"
_AS_PRINTED = re.compile(rf"{_USUAL}(?:(?:,| or| and) {_USUAL})*")
_LOST_SLASH = re.compile(r"(?<=[ /]\+)(\d+),? (?=\+(\d+)(?:/| \(| melee| ranged))")
_ITERATIVE_STEP = 5
_JOINT = re.compile(r"[,;]|\bor\b|^ ?(?:and|plus [^,;]{1,40}? and|plus)\b|(?<=[,;] )and\b")
_NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBER_WORDS.split("|"), 1)}
_COUNT_LAST = re.compile(r"(.+) (?:x ?(\d+)|\(x?(\d+)\))")
_COUNTED = re.compile(rf"(?:up to )?(\d+|{'|'.join(_COUNTS)})(?: ?x)? (?!(?:handed|bladed|lives|ring|section)\b)(.+)")
_QUALITIES = {
    "adamantine": "adamantine", "cold iron": "cold iron", "silver": "silver", "silvered": "silver", "holy": "good",
    "unholy": "evil", "axiomatic": "lawful", "anarchic": "chaotic", "brilliant energy": "brilliant energy",
    "ghost touch": "ghost touch", "incorporeal": "incorporeal",
}  # fmt: skip
_QUALITY = re.compile(rf"\b({'|'.join(_QUALITIES)})\b(?![ -]*(?:\w+-)?bane|\swater)")
_ENCHANTED = re.compile(
    r"\b(?:magic|magical|flaming|frost|shocking|keen|vicious|vorpal|wounding|bane|(?:un)?holy(?! water)|axiomatic"
    r"|anarchic|brilliant energy|ghost touch|returning|dancing|oathbow|flame tongue|sun blade|luck blade"
    r"|rod|of(?! blows))\b"
)
_ENERGY_ABILITIES = {"flaming": "fire", "frost": "cold", "shock": "electricity", "corrosive": "acid"}
_EPIC_ENHANCEMENT = 6


def read_attacks(text: str, label: str, notes: Notes, *, ranged: bool | None = None) -> list[Weapon]:
    """The attacks in a line. With `ranged` None, one that does not say which it is goes by its weapon."""
    line = text.lower().replace(" ()", ")").strip(" ,;")
    line = re.sub(r"1/2(?!\d)", "half", line)
    line = re.sub(r"^\*|(?:^|(?<=or ))\([a-z]\) ", "", line)  # a footnote's mark, or Hero Lab's size letter
    if is_blank(line):
        return []
    for misprint, usual in () if _AS_PRINTED.fullmatch(line) else _MISPRINTS:
        line = misprint.sub(usual, line)
    line = _LOST_SLASH.sub(lambda n: f"{n[1]}/" if int(n[1]) - int(n[2]) == _ITERATIVE_STEP else n[0], line)
    for bare in reversed(list(_BARE_DAMAGE.finditer(masked(line)))):
        line = f"{line[: bare.start()]} ({line[bare.start(1) : bare.end()]}){line[bare.end() :]}"
    weapons: list[Weapon] = []
    position = group = 0
    mask = masked(line)
    for found in _ATTACK.finditer(mask):
        name, is_alternative = _name_after(weapons, line[position : found.start()], label, notes)
        group += is_alternative and bool(weapons)
        position, printed = found.end(), f"{name} {line[found.start() : found.end()]}"
        try:
            if weapon := _weapon(name, found, line, ranged, notes, label):
                weapons.append(checked_weapon(replace(weapon, group=group)))
            else:
                notes.skip(label, printed, EXAMPLE)
        except Refusal as refusal:
            notes.warn(f"Skipped “{shortened(printed)}”. {refusal.text}")
            notes.faults.append((label, refusal.text))
    _account_for(weapons, line[position:], label, notes)
    return weapons


def _name_after(weapons: list[Weapon], between: str, label: str, notes: Notes) -> tuple[str, bool]:
    """The name of the next attack, out of the text since the last one, and whether an `or` leads to it."""
    joints = list(_JOINT.finditer(masked(between)))
    cut = joints[-1].end() if joints else 0
    _account_for(weapons, between[:cut], label, notes)
    if weapons and between.strip() and not joints and weapons[-1].kind == "manufactured":
        notes.warn(f"No comma or “or” follows the {weapons[-1].name}, so it makes one full attack with the next.")
    return between[cut:].strip(" *:"), any(joint[0] == "or" for joint in joints)


def _account_for(weapons: list[Weapon], stray: str, label: str, notes: Notes) -> None:
    stray = re.sub(r"^(?:[\s,;.*]|(?:or|and)\b)+", "", stray)
    stray = stray.rstrip(" ,;.*").removesuffix(" or").removesuffix(" and").rstrip(" ,;")
    if is_blank(stray) or stray == "plus":
        return
    if weapons and stray.startswith(("plus ", "(", "with ")) and not re.search(DICE, stray):
        note = ", ".join(filter(None, [weapons[-1].note, stray.removeprefix("plus ").strip("()")]))
        weapons[-1] = replace(weapons[-1], note=shortened(note, limits.DESCRIPTION_LENGTH))
    else:
        notes.skip(label, stray, EXAMPLE)


def _weapon(name: str, found: re.Match[str], line: str, ranged: bool | None, notes: Notes, label: str) -> Weapon | None:
    start, end = found.span("brackets" if found["brackets"] else "unrolled")
    inside = line[start:end][1:].removesuffix("]" if line[start:end].startswith("[") else ")").strip()
    if not (name or found["bonuses"] or re.search(DICE, inside)):
        return None
    if not name or name.count(")") > name.count("("):
        name, inside = _name_in_brackets(inside)
    damage = read_damage(inside + (found["critical"] or ""))
    signed = re.findall(r"[+-]?\d+", f"{found['bonuses'] or ''}{found['more'] or ''}".replace(" ", ""))
    name, count, bonuses = _counted(name, tuple(map(int, signed)))
    swarms = bool(SWARM.search(name))
    misplaced = rf"\b{DICE}\b" if bonuses else rf"\b{DICE}\b|.[+-]\d"
    if not (bonuses or damage.dice or swarms) or re.search(misplaced, without_brackets(name)):
        return None
    if damage.garbled:
        notes.skip(label, damage.garbled, EXAMPLE)
    mode = f"{found['mode'] or ''} {found['late_mode'] or ''}"
    weapon = _described(name, mode, damage, ranged)
    for ability, energy in _ENERGY_ABILITIES.items():
        if weapon.enhancement and f" {ability} " in name and not re.search(energy, inside):
            notes.warn(f"The {weapon.name} has no {energy} damage printed, and none was added.")
    return replace(weapon, count=count, bonuses=bonuses)


def _name_in_brackets(inside: str) -> tuple[str, str]:
    """The name and the damage out of `1d6+4, 2 claws`."""
    parts = entries(inside, ",")
    if not parts or (len(parts) == 1 and re.match(rf"{DICE}|\d+$|\d+ plus", parts[0])):
        return "attack", inside
    *damages, name = parts
    # A second damage is that of the other hand.
    return name, ", ".join(damages[:1] + [f"off hand {d.split('/')[0]}" if AMOUNT.match(d) else d for d in damages[1:]])


def _counted(name: str, bonuses: tuple[int, ...]) -> tuple[str, int, tuple[int, ...]]:
    last = _COUNT_LAST.fullmatch(name)
    counted = _COUNTED.fullmatch(f"{last[2] or last[3]} {last[1]}" if last else name)
    if not counted:
        return name, 1, bonuses
    count = _COUNTS.get(counted[1]) or int(counted[1])
    name = singular(counted[2]) if count > 1 else counted[2]
    # In `2 swords +6/+6/+1` the bonuses already list the attacks of both.
    if 1 < count <= len(bonuses) and len(set(bonuses[:count])) == 1:
        each = bonuses[::count]
        evenly = tuple(bonus for bonus in each for _ in range(count)) == bonuses
        return (name, count, each) if evenly else (name, 1, bonuses)
    return name, count, bonuses


def _described(name: str, mode: str, damage: PrintedDamage, ranged: bool | None) -> Weapon:
    """The weapon with all that its name implies."""
    plain = without_brackets(name)
    said = f"{mode} {plain.replace('ghost touch', '')}"
    touch = bool(re.search(r"\b(?:touch(?:es)?|rays?)\b", said))
    plus = re.search(r"\+(\d+)\b", plain)
    enhancement = int(plus[1]) if plus else 0
    unlisted: WeaponKind = "spell" if touch and damage.types and not plus else "manufactured"
    arm = standard_weapon(name) or StandardWeapon(unlisted, "one-handed", ())
    if "ranged" in mode or "melee" in mode:
        ranged = "ranged" in mode
    elif ranged is None:
        ranged = arm.shoots or bool(re.search(r"\b(?:ranged|thrown)\b", name))
    qualities = {_QUALITIES[word] for word in _QUALITY.findall(f"{plain} {mode}")}
    implied = {
        "magic": enhancement > 0 or (arm.kind != "natural" and bool(_ENCHANTED.search(plain))),
        "epic": enhancement >= _EPIC_ENHANCEMENT,
        "reach": arm.reach and not ranged,
        "thrown": arm.thrown and ranged,
    }
    return Weapon(
        name=shortened(name, limits.NAME_LENGTH),
        damage=damage.dice,
        ranged=ranged,
        touch=touch,
        kind=arm.kind,
        grip="two-handed" if re.search(r"two[- ]hand", name) else arm.grip,
        threat=damage.threat,
        multiplier=damage.multiplier,
        types=damage.types or (() if touch and arm.kind != "manufactured" else arm.types),
        nonlethal=damage.nonlethal,
        riders=tuple(damage.riders),
        enhancement=enhancement,
        qualities=tuple(sorted(qualities | {quality for quality, holds in implied.items() if holds})),
        range_ft=arm.range_ft if ranged else 0,
        note=shortened(", ".join(damage.effects), limits.DESCRIPTION_LENGTH),
    )
