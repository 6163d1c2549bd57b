"""The numbers on both sides of an attack. Nothing here rolls or changes anything, so odds can use it too."""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import Self, TypeVar

from bot.engine import hooks
from bot.engine.abilities import can_be_critical
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.immunities import CRITICAL_HITS, lacks_vitals
from bot.engine.matchups import Kept, kept_for
from bot.engine.modifiers import ON_THE_DEFENDER, Modifier, Stat, goes_with_dex, itemised, stacked, total
from bot.engine.ruleset import Flag
from bot.engine.senses import INCORPOREAL, is_incorporeal, sees_through, senses_reaching
from bot.engine.shortlists import Shortlist, rules_for, rules_on
from bot.engine.state import Attack
from bot.sheets.sheet import Sheet, Value, Weapon

T = TypeVar("T")

MANEUVER, OPPOSED = "maneuver", "opposed"
"""Tags of an attack that deals no damage but does something else, and of one that is settled by opposed checks."""
NO_VITALS = "no vitals"
"""The tag of an attack that can be no critical hit, and has no precision damage."""
UNREACHABLE = 21
"""As the least face of a d20 that hits: none does."""
_ATTACK, _DAMAGE, _AC, _MISS_CHANCE = Stat.ATTACK, Stat.DAMAGE, Stat.AC, Stat.MISS_CHANCE
"""Python 3.11 is slow to look up a member of an enum, and these are asked for all the time."""
_BESIDE_AC = frozenset({Stat.NEGATION, Stat.OPPOSING_ROLL})
_NOT_AGAINST_TOUCH = ("armor", "shield", "natural", "enhancement", "natural enhancement")
_MOST_ANSWERS = 48
"""For one matchup."""
_what_counts = attrgetter("stat", "value", "type", "pool")


class Defense(Value, frozen=True):
    name: str
    """`AC`, `touch AC`, `flat-footed AC`."""
    printed: int
    modifiers: list[Modifier]

    @property
    def total(self) -> int:
        return self.printed + total(self.modifiers)

    def __str__(self) -> str:
        parts = f" ({self.printed}{itemised(self.modifiers)})" if self.modifiers else ""
        return f"{self.name} {self.total}{parts}"


def denied_dex(game: Game, who: Combatant, attack: Attack | None = None) -> str | None:
    """Why it has no Dexterity bonus to AC, against this attack or all."""
    if state := game.condition_with(who, Flag.DENIED_DEX):
        return state
    for handler in rules_for(game, who)[hooks.DENIES_DEX]:
        if reason := handler(game, who, attack):
            return reason
    return None


def is_unaware(game: Game, who: Combatant, attack: Attack) -> bool:
    return who.id in attack.unseen_by or game.cannot_see(who, game.get(attack.attacker))


def passes_through_armor(game: Game, attack: Attack) -> bool:
    """The attacks of the incorporeal do. Their spells are like anyone's."""
    weapon = attack.weapon
    is_bodiless = weapon.kind in ("natural", "unarmed") and is_incorporeal(game, game.get(attack.attacker))
    return is_bodiless or INCORPOREAL in weapon.qualities


def from_reactions(game: Game, attack: Attack) -> list[Modifier]:
    found = []
    for use in game.fight.action.uses if attack.id else ():
        for modifier in use.modifiers if use.attack == attack.id else ():
            if use.target == attack.target or modifier.stat not in ON_THE_DEFENDER:
                found.append(modifier)
    return found


def _built_into(weapon: Weapon, stat: Stat) -> dict[str, int] | None:
    """The enhancement that a weapon's printed numbers already include."""
    if stat is _ATTACK and weapon.enhancement < 1 and weapon.name.startswith(("mwk ", "masterwork ")):
        return {"enhancement": 1}
    return {"enhancement": weapon.enhancement} if stat is _ATTACK or stat is _DAMAGE else None


def _circumstances(game: Game, attack: Attack, rules: Shortlist, by_place: list[Modifier]) -> list[Modifier]:
    attacker, target, weapon = game.get(attack.attacker), game.get(attack.target), attack.weapon
    found = [m for m in own if m.stat not in ON_THE_DEFENDER] if (own := game.modifiers(attacker)) else []
    if theirs := game.modifiers(target):
        found += [m for m in theirs if m.stat in ON_THE_DEFENDER]
    found += attack.modifiers
    found += by_place
    for handler in rules[hooks.SITUATION]:
        found += handler(game, attack)
    kinds, counted = ("", "ranged" if weapon.ranged else "melee", "" if weapon.kind == "spell" else "weapon"), []
    for modifier in found:
        is_pierced = modifier.stat is _MISS_CHANCE and sees_through(
            senses_reaching(game, attacker, target), modifier.source
        )
        if modifier.only in kinds and not is_pierced:
            counted.append(modifier)
    return counted


class AttackMath:
    """One attack as things stand. `WhatIf` gives the same with other reactions."""

    def __init__(self, game: Game, attack: Attack) -> None:
        self.game, self.attack = game, attack
        self.attacker, self.target = game.get(attack.attacker), game.get(attack.target)
        self.reactions, self.rules = from_reactions(game, attack), rules_on(game, attack)
        if game.answers is None:
            with game.read_only():
                # The fight may have changed by the time that more is asked, so nothing more is shared.
                self.fixed = {**self._kept()}
        else:
            self.fixed = self._kept()
        self.circumstances: list[Modifier] = self.fixed["circumstances"]

    def _kept(self) -> Kept:
        """What has been worked out for this attack, or for any with the same matchup."""
        game, attack = self.game, self.attack
        by_place = [*game.fight.positions.modifiers(game, attack)]
        kept = kept_for(game, attack, self.rules, by_place, self.reactions)
        if "circumstances" not in kept:
            kept["circumstances"] = _circumstances(game, attack, self.rules, by_place)
        return kept

    def once(self, key: Hashable, work: Callable[[Self], T]) -> T:
        """For numbers that follow from the matchup, the reactions and `key`. They may name no reaction's source."""
        if self.attack.rolled_with is not None:
            return work(self)
        key = (key, *map(_what_counts, self.reactions))
        try:
            found: T = self.fixed[key]
        except KeyError:
            if len(self.fixed) >= _MOST_ANSWERS:
                return work(self)
            found = self.fixed[key] = work(self)
        return found

    @classmethod
    def shared(cls, game: Game, attack: Attack) -> Self:
        """One for all who ask while the fight is read-only."""
        return game.cached(("attack math", id(game), id(attack)), cls, game, attack)

    def with_reactions(self, reactions: list[Modifier]) -> Self:
        other = object.__new__(type(self))
        other.game, other.attack, other.attacker, other.target = self.game, self.attack, self.attacker, self.target
        other.rules, other.fixed, other.circumstances = self.rules, self.fixed, self.circumstances
        other.reactions = reactions
        return other

    def of(self, stat: Stat) -> list[Modifier]:
        """What counts towards one number, after stacking."""
        if stat is _ATTACK and self.attack.rolled_with is not None:
            return self.attack.rolled_with
        found = []
        for modifier in self.circumstances + self.reactions:
            if modifier.stat is stat:
                found.append(modifier)
        return stacked(found, _built_into(self.attack.weapon, stat)) if found else found

    @property
    def bonus(self) -> int:
        return (self.attack.bonus or 0) + total(self.of(_ATTACK))

    @property
    def miss_chance(self) -> int:
        """The highest miss chance, in percent. Several do not add up."""
        if not (chances := self.of(_MISS_CHANCE)):
            return 0
        highest = min(max(modifier.value for modifier in chances), 100)
        # A sure miss is a barrier, which no aim gets past.
        return 0 if highest < 100 and self.of(Stat.SURE_AIM) else highest

    @property
    def defense(self) -> Defense:
        for handler in self.rules[hooks.DEFENSE]:
            if other := handler(self):
                return other
        if "defense" not in self.fixed:
            base, sheet = _unstacked(self.game, self.target, self.attack, self.circumstances, None)
            self.fixed["defense"] = base, sheet, _with_reactions(base, sheet, ())
        base, sheet, alone = self.fixed["defense"]
        return _with_reactions(base, sheet, self.reactions) if self.reactions else alone

    @property
    def needs(self) -> int:
        """The least face of the d20 that hits."""
        return least_to_hit(self.bonus, self.defense.total, self.reactions)

    @property
    def threat(self) -> int:
        """The least face of the d20 with which a hit threatens a critical one."""
        if "threat" not in self.fixed:
            weapon = self.attack.weapon
            immune = NO_VITALS in self.attack.tags or lacks_vitals(self.game, self.target, weapon, CRITICAL_HITS)
            self.fixed["threat"] = (
                weapon.threat if can_be_critical(self.game, self.attack) and not immune else UNREACHABLE
            )
        threat: int = self.fixed["threat"]
        return threat


def defense(
    game: Game,
    who: Combatant,
    attack: Attack | None = None,
    circumstances: Iterable[Modifier] | None = None,
    reactions: Iterable[Modifier] = (),
    *,
    caught_out: bool | None = None,
) -> Defense:
    """Its AC against an attack, or with none against attacks in general."""
    if circumstances is None:
        circumstances = (modifier for modifier in game.modifiers(who) if not modifier.only)
    return _with_reactions(*_unstacked(game, who, attack, circumstances, caught_out), reactions)


def _with_reactions(base: Defense, sheet: Sheet, reactions: Iterable[Modifier]) -> Defense:
    counted = [*base.modifiers]
    for modifier in reactions:
        if modifier.stat is _AC:
            counted.append(modifier)
    return Defense(base.name, base.printed, stacked(counted, sheet.ac_parts)) if counted else base


def _unstacked(
    game: Game, who: Combatant, attack: Attack | None, circumstances: Iterable[Modifier], caught_out: bool | None
) -> tuple[Defense, Sheet]:
    sheet, touch = game.sheet(who), attack is not None and (attack.weapon.touch or passes_through_armor(game, attack))
    if caught_out is None:
        caught_out = bool(denied_dex(game, who, attack))
    ignored, counted = _NOT_AGAINST_TOUCH if touch else (), []
    for m in circumstances:
        if m.stat is _AC and m.type not in ignored and not (caught_out and goes_with_dex(m)):
            counted.append(m)
    name, printed = game.rules.defense_name, sheet.touch if touch else sheet.ac
    if caught_out:
        # A block with uncanny dodge prints a flat-footed AC that keeps Dexterity, so the parts count as well.
        agility = sum(max(sheet.ac_parts.get(part, 0), 0) for part in ("dex", "dodge"))
        printed -= max(sheet.ac - sheet.flat_footed, agility if sheet.has("uncanny dodge") else 0)
    prefix = ("flat-footed " if caught_out else "") + ("touch " if touch else "")
    return Defense(prefix + name, printed, counted), sheet


def least_to_hit(bonus: int, armor_class: int, reactions: Iterable[Modifier] = ()) -> int:
    """A 1 always misses AC and a 20 always beats it, but no face is sure to get past a reaction."""
    least = armor_class - bonus
    least = 2 if least < 2 else 20 if least > 20 else least
    for modifier in reactions:
        if modifier.stat not in _BESIDE_AC:
            continue
        if modifier.stat is Stat.NEGATION:
            return UNREACHABLE
        if modifier.stat is Stat.OPPOSING_ROLL:
            least = min(max(least, modifier.value - bonus), UNREACHABLE)
    return least


def hits(natural: int, bonus: int, armor_class: int) -> bool:
    return natural >= least_to_hit(bonus, armor_class)
