"""Rolling damage, what stops it, and letting it land."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from bot import dice
from bot.engine import hooks
from bot.engine.attack_math import NO_VITALS, AttackMath
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.immunities import PRECISION, lacks_vitals
from bot.engine.lines import Gist
from bot.engine.modifiers import Modifier, Stat, stacked, term, total
from bot.engine.ruleset import Flag
from bot.engine.shortlists import rules_for
from bot.engine.state import Attack, Blow, Part
from bot.engine.status import per_status
from bot.sheets.sheet import ENERGY_TYPES, Value, Weapon
from bot.sheets.typed_damage import DIVINE_TYPES, UNTYPED

LEFT_OUT_OF_A_BLOW = ("bleed", "nonlethal")
"""Types of printed extra damage that the card names instead."""
_TYPES_APART = (UNTYPED, *ENERGY_TYPES, *DIVINE_TYPES)
"""Extra damage of any other type adds to the weapon's own, and meets DR with it."""
_DAMAGE = Stat.DAMAGE
_FIGHTING_STATES = ("disabled", "staggered")


class Extra(Value, frozen=True):
    """Damage that a critical hit does not multiply."""

    dice: dice.Dice
    source: str
    type: str = ""
    maximised_on_critical: bool = False
    only_on_critical: bool = False
    once: bool = False
    """Of several arrows on one attack roll, only the first carries it."""


class Scale(Value, frozen=True):
    source: str
    halves: int
    """0 for none of the damage, 1 for half, and 3 for half again."""


def scaled(amount: int, halves: int) -> int:
    """Rounded down, but halving leaves at least 1."""
    return max(amount * halves // 2, min(amount, halves, 1))


@dataclass(slots=True)
class DamageTaken:
    """What became of a blow."""

    blow: Blow
    through: int
    """Past DR, resistance and immunity."""
    cuts: list[tuple[str, int]] = field(default_factory=list)
    dr: list[Modifier] = field(default_factory=list)
    softened: int = 0
    taken: int = 0


@lru_cache(maxsize=1024)
def damage_type(weapon: Weapon) -> str:
    """What its own dice deal. Spells and touches are no weapon damage, so DR does not apply to them."""
    energy = next((kind for kind in weapon.types if kind in ENERGY_TYPES), "")
    physical = bool(weapon.types) or not (weapon.touch or weapon.kind == "spell")
    return energy or ("" if physical else UNTYPED)


def weapon_dice(attack_math: AttackMath) -> dice.Dice | None:
    """The damage that a critical hit multiplies, or None for an attack that deals none."""
    if not (printed := attack_math.attack.weapon.damage):
        return None
    own, bonuses = dice.parse(printed), attack_math.of(_DAMAGE)
    return own + dice.Dice(flat=total(bonuses)) if bonuses else own


def has_vitals(game: Game, attack: Attack) -> bool:
    """Whether its precision damage can hurt its target."""
    return NO_VITALS not in attack.tags and not lacks_vitals(game, game.get(attack.target), attack.weapon, PRECISION)


def extras(attack_math: AttackMath, *, critical: bool = False) -> list[Extra]:
    if "extras" not in attack_math.fixed:
        attack_math.fixed["extras"] = _extras(attack_math)
    found = attack_math.fixed["extras"]
    return [extra for extra in found if critical or not extra.only_on_critical] if found else []


def _extras(attack_math: AttackMath) -> list[Extra]:
    game, attack = attack_math.game, attack_math.attack
    found = [
        Extra(
            dice.parse(rider.damage),
            rider.type or "extra",
            rider.type if rider.type in _TYPES_APART else "",
            once=rider.type == "precision",
        )
        for rider in (*attack.weapon.riders, *attack.riders)
        if rider.type not in LEFT_OUT_OF_A_BLOW and (rider.type != "precision" or has_vitals(game, attack))
    ]
    for handler in attack_math.rules[hooks.EXTRA_DAMAGE]:
        found += handler(game, attack)
    return found and [replace(extra, type=extra.type or damage_type(attack.weapon)) for extra in found]


def keyed_extras(attack_math: AttackMath, *, critical: bool) -> dict[str, Extra]:
    """Each under the purpose of its roll, which does not change when others come or go."""
    keyed: dict[str, Extra] = {}
    for extra in extras(attack_math, critical=critical):
        keyed[next(key for n in count() if (key := f"{extra.source} {extra.dice} {n}") not in keyed)] = extra
    return keyed


def dice_by_type(attack_math: AttackMath, *, critical: bool = False, first: bool = True) -> dict[str, dice.Dice]:
    """All the damage of a hit, or with `first` False that of each further arrow."""
    own, more = weapon_dice(attack_math), extras(attack_math, critical=critical)
    return dice_of_a_hit(attack_math.attack.weapon, own, more, critical=critical, first=first)


def dice_of_a_hit(
    weapon: Weapon, own: dice.Dice | None, more: Iterable[Extra], *, critical: bool = False, first: bool = True
) -> dict[str, dice.Dice]:
    found: dict[str, dice.Dice] = {}
    if own:
        times = weapon.multiplier if critical else 1
        found[damage_type(weapon)] = dice.Dice(own.pools * times, own.flat * times)
    for extra in more:
        if (first or not extra.once) and (critical or not extra.only_on_critical):
            maximised = critical and extra.maximised_on_critical
            added = dice.Dice(flat=extra.dice.roll(lambda sides: sides).total) if maximised else extra.dice
            found[extra.type] = found.get(extra.type, dice.Dice()) + added
    return found


def roll_blow(attack_math: AttackMath) -> tuple[Blow, str]:
    """Roll a hit's damage, and say how it adds up."""
    game, attack = attack_math.game, attack_math.attack
    times = attack.weapon.multiplier if attack.critical else 1
    blow = Blow([], attack.weapon, attack.attacker, attack.weapon.nonlethal or "nonlethal" in attack.tags, times)
    amounts: dict[str, int] = {}
    words: list[str] = []
    if own := weapon_dice(attack_math):
        rolled = sum(game.roll_for(attack, f"damage {n}", own) for n in range(times))
        amounts[damage_type(attack.weapon)] = rolled
        bonuses = attack_math.of(_DAMAGE) if game.rules.is_watched else []
        words = [str(rolled - times * total(bonuses)), *(f"{term(times * m.value)} {m.source}" for m in bonuses)]
    for purpose, extra in keyed_extras(attack_math, critical=attack.critical).items():
        if attack.critical and extra.maximised_on_critical:
            rolled = extra.dice.roll(lambda sides: sides).total
        else:
            rolled = game.roll_for(attack, purpose, extra.dice)
        amounts[extra.type] = amounts.get(extra.type, 0) + rolled
        words.append(f"{term(rolled)} {extra.source}")
    blow.parts = [Part(max(amount, 0), kind) for kind, amount in amounts.items()]
    if own and not blow.amount:
        blow.parts[0] = Part(1, blow.parts[0].type)
        blow.nonlethal |= game.rules.edition.minimum_damage_is_nonlethal
    for arrow in range(2, attack.arrows + 1):
        # As parts of their own they meet DR and resistance apart from the first.
        for kind, each in dice_by_type(attack_math, first=False).items():
            blow.parts.append(Part(max(game.roll_for(attack, f"arrow {arrow} {kind}", each), 1), kind))
            words.append(f"{term(blow.parts[-1].amount)} {kind or f'arrow {arrow}'}")
    return blow, f" ({''.join(words).removeprefix(' + ')})" if len(words) > 1 else ""


def reduction(game: Game, who: Combatant, blow: Blow, granted: Iterable[Modifier] = ()) -> list[Modifier]:
    """The DR that counts against this blow: the target's own, and what was `granted` for the one attack."""
    own: list[Modifier] = []
    for handler in rules_for(game, who)[hooks.REDUCTION]:
        own += handler(game, who, blow)
    if own and any(ignores(game, who, blow) for ignores in game.rules.handlers(hooks.IGNORES_DR)):
        own = []
    own += granted
    return own and stacked(own)


def resistance(game: Game, who: Combatant, kind: str) -> int:
    gained = (handler(game, who, kind) for handler in rules_for(game, who)[hooks.RESISTANCE])
    return max([game.sheet(who).resistances.get(kind, 0), *gained])


def scales(game: Game, who: Combatant, blow: Blow, kind: str) -> list[Scale]:
    found: list[Scale] = []
    for handler in rules_for(game, who)[hooks.SCALES]:
        found += handler(game, who, blow, kind)
    return found


def hardness(game: Game, who: Combatant, blow: Blow) -> int:
    handlers = rules_for(game, who)[hooks.HARDNESS]
    return max(handler(game, who, blow) for handler in handlers) if handlers else 0


def absorb(game: Game, who: Combatant, blow: Blow, granted: Iterable[Modifier] = ()) -> DamageTaken:
    """Work out how much of a blow gets through, without applying it."""
    harm = DamageTaken(blow, 0)
    for part in blow.parts:
        amount, kind = part.amount, part.type
        for scale in scales(game, who, blow, kind):
            if cut := amount - scaled(amount, scale.halves):
                harm.cuts.append((scale.source, cut))
                amount -= cut
        if not amount:
            continue
        if kind:
            stoppers = [(f"{kind} resistance", resistance(game, who, kind))]
        else:
            harm.dr = reduction(game, who, blow, granted)
            stoppers = [(modifier.source, modifier.value) for modifier in harm.dr]
        for source, value in stoppers:
            if stopped := min(value, amount):
                harm.cuts.append((source, stopped))
                amount -= stopped
        harm.through += amount
    if stopped := min(hardness(game, who, blow), harm.through):
        harm.cuts.append(("hardness", stopped))
        harm.through -= stopped
    return harm


def land(game: Game, who: Combatant, blow: Blow, attack_math: AttackMath | None = None, cause: str = "") -> DamageTaken:
    """Apply a blow and tell of it. Without an attack's numbers, only what the target always has protects it."""
    for diverts in rules_for(game, who)[hooks.DIVERTS]:
        if diverts(game, who, blow):
            return DamageTaken(blow, 0)
    granted = attack_math.of(Stat.DR) if attack_math else [m for m in game.modifiers(who) if m.stat is Stat.DR]
    softening = attack_math.of(Stat.SOFTENING) if attack_math else []
    harm = absorb(game, who, blow, granted)
    unsoftened = game.rules.health.toll(game, who, harm.through, blow, 0) if softening else 0
    harm.taken = game.rules.health.hurt(game, who, harm.through, blow, total(softening))
    harm.softened = max(unsoftened - harm.taken, 0)
    if game.rules.is_watched:
        _tell_of_the_blow(game, who, harm, softening, attack_math, cause)
    game.fire(hooks.HURT, who, harm)
    return harm


def _tell_of_the_blow(
    game: Game, who: Combatant, harm: DamageTaken, softening: list[Modifier], attack_math: AttackMath | None, cause: str
) -> None:
    blow, cuts = harm.blow, [*harm.cuts, *([(softening[0].source, harm.softened)] if harm.softened else [])]
    # A way of keeping health may take more for a critical hit, or less for nonlethal damage.
    if rest := harm.through - harm.softened - harm.taken:
        cuts.append(("nonlethal" if rest > 0 else "critical", rest))
    sums = f" ({blow.amount}{''.join(f'{term(-amount)} {source}' for source, amount in cuts)})" if cuts else ""
    kinds = [part.type for part in blow.parts if part.type not in ("", UNTYPED) and len(blow.parts) == 1]
    kind = " ".join([*kinds, *(["nonlethal"] if blow.nonlethal else []), "damage"]) + (cause and f" {cause}")
    exact = f"{who} takes {harm.taken} {kind}{sums}: {health_in_full(game, who)}."
    # By the rule of damage reduction, whoever strikes can tell when it has stopped the whole blow.
    is_futile = bool(harm.dr) and not harm.through
    seeming = f"The blow has no effect on {who}." if is_futile else f"{blow.amount} {kind} to {who}."
    vague = f"{who} is {health_word(game, who)}."
    dealt = game.hide(who, f"{who} takes {harm.taken} {kind}.", seeming)
    gist = None if attack_math else _change(game, who, dealt, game.hide(who, sums.strip()[1:-1]))
    if attack_math and blow is attack_math.attack.blow:
        taken = game.hide(who, f"{harm.taken}{' nonlethal' if blow.nonlethal else ''}")
        words = game.hide(who, "", "to no effect") if is_futile else ""
        gist = Gist("harm", words, game.hide(who, sums and f"takes {harm.taken}{sums}"), attack_math.attack.id, taken)
    game.say(game.hide(who, exact, vague if attack_math and not is_futile else f"{seeming} {vague}"), gist=gist)


def heal(
    game: Game, who: Combatant, amount: int, *, dice_rolled: int = 0, wounds: bool = False, cause: str = ""
) -> int:
    regained = game.rules.health.heal(game, who, amount, dice=dice_rolled, wounds=wounds)
    source = cause and f" {cause}"
    exact = f"{who} regains {regained}{source}: {health_in_full(game, who)}."
    gist = _change(game, who, game.hide(who, f"{who} regains {regained}{source}.", f"{who} heals."))
    game.say(game.hide(who, exact, f"{who} heals, and is {health_word(game, who)}."), gist=gist)
    game.fire(hooks.HEALED, who, regained)
    return regained


def _change(game: Game, who: Combatant, words: str, sums: str = "") -> Gist:
    health, is_down = known_health(game, who), bool(game.condition_with(who, Flag.DOWN))
    return Gist("summed", words, sums, about=str(who), health=health, is_down=is_down)


def known_health(game: Game, who: Combatant) -> str:
    """As much of it as everyone may know."""
    return (health_word if game.is_secret(who) else health_in_full)(game, who)


def health_in_full(game: Game, who: Combatant) -> str:
    return ", ".join([game.vitals(who).text, *game.rules.health.conditions(game, who)[:1]])


@per_status
def health_word(game: Game, who: Combatant) -> str:
    """All that the players learn of a monster's health."""
    state = next((c for c in game.rules.health.conditions(game, who) if c not in _FIGHTING_STATES), None)
    if state or game.condition_with(who, Flag.DEAD):
        return state or "dead"
    share = game.vitals(who).share
    return "unhurt" if share >= 1 else "hurt" if share > 0.5 else "bloodied" if share > 0.15 else "near death"
