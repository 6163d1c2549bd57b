"""Which weapons a combatant has, which it holds, and whom it threatens."""

import re
from itertools import count

from msgspec.structs import replace

from bot.engine.combatant import Combatant
from bot.engine.enclosure import swallower_of
from bot.engine.game import Game
from bot.engine.modifiers import Stat
from bot.engine.ruleset import Flag
from bot.engine.status import per_status
from bot.refusal import Refusal
from bot.sheets.armory import plural
from bot.sheets.sheet import Sheet, Weapon, per_sheet
from bot.text import folded, keyword, pick

_UNARMED_DAMAGE = ("1", "1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6")


@per_sheet
def unarmed_strike(sheet: Sheet) -> Weapon:
    strength = sheet.modifier("str")
    bonus = sheet.bab + strength + sheet.size.modifier
    return Weapon(
        "unarmed strike",
        tuple(bonus - 5 * extra for extra in range(min(max(sheet.bab - 1, 0) // 5, 3) + 1)),
        _UNARMED_DAMAGE[sheet.size.rank + 4] + (f"{strength:+}" if strength else ""),
        group=-1,
        kind="unarmed",
        grip="light",
        types=("bludgeoning",),
        nonlethal=not sheet.has("improved unarmed strike"),
    )


@per_sheet
def arsenal(sheet: Sheet) -> dict[str, Weapon]:
    """Every attack by a label of its own, in printed order, and last the unarmed strike that anyone has."""
    labelled: dict[str, Weapon] = {}
    twins = {(weapon.name, weapon.ranged) for weapon in sheet.weapons if weapon.single}
    for weapon in sheet.weapons:
        if not weapon.single and (weapon.name, weapon.ranged) in twins:
            twins.remove((weapon.name, weapon.ranged))
            continue
        label = weapon.name
        if label in labelled and weapon.ranged and not labelled[label].ranged:
            label += " (ranged)"
        numbered = (f"{label} ({n})" if n > 1 else label for n in count(1))
        labelled[next(name for name in numbered if name not in labelled)] = weapon
    if not any(weapon.kind == "unarmed" for weapon in sheet.melee):
        labelled.setdefault("unarmed strike", unarmed_strike(sheet))
    return labelled


def is_destroyed(who: Combatant, item: str) -> bool:
    return bool(who.wear) and who.wear.get(folded(item)) == "destroyed"


def require_not_destroyed(who: Combatant, item: str) -> None:
    if is_destroyed(who, item):
        raise Refusal(f"{who}'s {item} is destroyed. /repair mends it.")


def is_broken(who: Combatant, item: str) -> bool:
    return bool(who.wear) and who.wear.get(folded(item)) == "broken"


def choose_weapon(game: Game, who: Combatant, typed: str | None) -> Weapon:
    weapons = arsenal(game.sheet(who))
    if typed is None:
        return next(weapon for weapon in weapons.values() if not is_destroyed(who, weapon.name))
    uncounted = re.sub(r"^\d+ ", "", keyword(typed))
    singular = next((label for label, w in weapons.items() if keyword(plural(w.name)) == uncounted), typed)
    weapon = weapons[pick(singular, weapons, str, f"weapon of {who}'s")]
    require_not_destroyed(who, weapon.name)
    return weapon


def routine(game: Game, who: Combatant, weapon: Weapon) -> list[Weapon]:
    """The weapons of the full attack that includes this one."""
    together = _printed_with(game.sheet(who), weapon)
    return [other for other in together if not is_destroyed(who, other.name)] if who.wear else [*together]


@per_sheet
def _printed_with(sheet: Sheet, weapon: Weapon) -> list[Weapon]:
    line = [other for other in (sheet.ranged if weapon.ranged else sheet.melee) if not other.single]
    if weapon.single:
        weapon = next((other for other in line if other.name == weapon.name), weapon)
    return [other for other in line if other.group == weapon.group] if weapon in line else [weapon]


@per_status
def wielded(game: Game, who: Combatant) -> Weapon | None:
    """The manufactured weapon in hand."""
    sheet = game.sheet(who)
    if who.wielding is None:
        held = next((weapon for weapon in sheet.melee if weapon.kind == "manufactured"), None)
    else:
        held = next((weapon for weapon in sheet.weapons if weapon.name == who.wielding), None)
    return None if held is None or is_destroyed(who, held.name) else held


@per_status
def in_hand(game: Game, who: Combatant) -> list[Weapon]:
    """The manufactured melee weapons in hand: two for one who fights with two."""
    held = wielded(game, who)
    if held is None or held.ranged:
        return []
    others = (w for w in routine(game, who, held) if w.kind == "manufactured" and w.name != held.name)
    return [held, *others]


def take_up(game: Game, who: Combatant, weapon: Weapon) -> None:
    """A one-off attack is not on the sheet, and leaves the hands as they were."""
    if who.wielding == weapon.name or weapon.kind != "manufactured":
        return
    if any(own.name == weapon.name for own in game.sheet(who).weapons):
        who.wielding = weapon.name


@per_status
def ready_weapons(game: Game, who: Combatant) -> list[Weapon]:
    """What it could strike with in melee at this instant, the usual one first."""
    sheet = game.sheet(who)
    held = wielded(game, who)
    ready = [] if held is None or held.ranged else [held]
    ready += (weapon for weapon in sheet.melee if weapon.kind != "manufactured" and is_armed(sheet, weapon))
    if sheet.has("improved unarmed strike"):
        ready.append(unarmed_strike(sheet))
    if who.wielding is None and sheet.melee and sheet.melee[0] in ready:
        ready.insert(0, sheet.melee[0])
    return [weapon for weapon in ready if weapon.bonuses]


def is_armed(sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.kind != "unarmed" or not weapon.nonlethal or sheet.has("improved unarmed strike")


def threatening_weapon(game: Game, who: Combatant, foe: Combatant) -> Weapon | None:
    """The weapon with which `who` threatens `foe`, if it does."""
    if who.side == foe.side or foe.removed or (foe.effects and swallower_of(foe)):
        return None
    for weapon in _threatens_with(game, who):
        if game.fight.positions.reaches(game, who, foe, weapon):
            return weapon
    return None


@per_status
def _threatens_with(game: Game, who: Combatant) -> list[Weapon]:
    is_harmless = swallower_of(who) or game.condition_with(who, Flag.CANNOT_ATTACK, Flag.NO_THREAT)
    return [] if is_harmless else ready_weapons(game, who)


def threats_to(game: Game, who: Combatant) -> list[Combatant]:
    near = game.fight.positions.in_melee_range(who, game.foes(who))
    return [foe for foe in near if threatening_weapon(game, foe, who)]


def reach_of(game: Game, who: Combatant, weapon: Weapon | None = None) -> int:
    """Its reach in feet, with this weapon or else the longest one ready."""
    if weapon is None:
        return _longest_reach(game, who)
    natural, gained = game.sheet(who).reach_ft, _reach_gained(game, who) if who.effects else 0
    if weapon.reach_ft is not None:
        return weapon.reach_ft + gained
    return (max(natural * 2, 5) if "reach" in weapon.qualities else natural) + gained


@per_status
def _longest_reach(game: Game, who: Combatant) -> int:
    return max((reach_of(game, who, ready) for ready in ready_weapons(game, who)), default=game.sheet(who).reach_ft)


@per_status
def _reach_gained(game: Game, who: Combatant) -> int:
    return sum(m.value for effect in who.effects for m in effect.modifiers if m.stat is Stat.REACH)


def with_wear(who: Combatant, weapon: Weapon) -> Weapon:
    """A broken weapon threatens only on a 20, for double damage."""
    return replace(weapon, threat=20, multiplier=2) if is_broken(who, weapon.name) else weapon
