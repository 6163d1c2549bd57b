"""What a reaction is worth if kept: a rough forecast of the attacks to come before the pool refills."""

from collections.abc import Iterator
from functools import lru_cache

from bot import dice
from bot.engine.attack_math import least_to_hit
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.matchups import kept_for, notes_read_by
from bot.engine.modifiers import AGAINST_THE_DAMAGE, Modifier, Stat
from bot.engine.reactions import BEFORE_ROLL, Outcomes, Reaction
from bot.engine.records import encode
from bot.engine.ruleset import Flag, Ruleset
from bot.engine.shortlists import rules_on
from bot.engine.state import Attack
from bot.engine.status import per_status
from bot.engine.weapons import routine, threatening_weapon, wielded
from bot.engine.what_if import WhatIf
from bot.engine.windows import futility
from bot.sheets.sheet import Weapon
from bot.tactics.odds.amounts import mean_of
from bot.tactics.odds.forecast import chance_of, damage_to_drop
from bot.tactics.odds.player_view import is_guessed
from bot.tactics.odds.riders import riders_of
from bot.tactics.orders.policy import policy_of
from bot.tactics.orders.worth import DROPPING

_SURVIVES = 0.8
"""How often a foe that means to attack gets to."""
_MOST_ATTACKS = 6
_CANNOT_ATTACK, _DOWN = Flag.CANNOT_ATTACK, Flag.DOWN


FutureUse = tuple[float, float]
"""What a reaction would save, and the chance that the occasion comes."""
_Defenses = tuple[tuple[tuple[Modifier, ...], ...], ...]
"""The outcomes of each."""
_Swings = list[tuple[Weapon, int]]


def future_uses(game: Game, who: Combatant) -> list[FutureUse]:
    """Each later chance to defend itself, the best first. Printed numbers are close enough for this."""
    sheet, left = game.sheet(who), damage_to_drop(game, who)
    defenses: dict[tuple[bool, bool], _Defenses] = {}
    found = []
    for chance, foe, swings in _attacks_to_come(game, who):
        for weapon, bonus in swings:
            attack = Attack(foe.id, who.id, weapon, bonus)
            if (kind := (weapon.ranged, weapon.touch)) not in defenses:
                defenses[kind] = _defenses(game, who, attack)
            if not defenses[kind]:
                continue
            armor_class, damage = sheet.touch if weapon.touch else sheet.ac, mean_of(dice.parse(weapon.damage or "0"))
            weight = 1 + DROPPING * game.vitals(who).maximum / left if damage >= left else 1
            riding = sum(rider.harm for rider in riders) if (riders := riders_of(game, attack)) else 0
            for saving in _savings(bonus, armor_class, damage, riding, defenses[kind]):
                found.append((saving * weight, chance))
    return sorted(found, reverse=True)


def _defenses(game: Game, who: Combatant, attack: Attack) -> _Defenses:
    """What each of its defenses would give against such an attack."""
    if not _defenses_in(game.rules):
        return ()
    # No defense depends on flanking or cover, which are slow to trace.
    kept, found = kept_for(game, attack, rules_on(game, attack), [], []), list[tuple[tuple[Modifier, ...], ...]]()
    for reaction, notes in _defenses_in(game.rules):
        if policy_of(game, who, reaction.order) == "never":
            continue
        if notes is None:
            found += _outcomes(game, who, attack, reaction)
            continue
        if (key := (reaction.name, encode([who.allowed, *map(who.notes.get, notes)]))) not in kept:
            kept[key] = _outcomes(game, who, attack, reaction)
        found += kept[key]
    return tuple(found)


@lru_cache(maxsize=64)
def _defenses_in(rules: Ruleset) -> list[tuple[Reaction, list[str] | None]]:
    own = (each for each in rules.reactions_at.get(BEFORE_ROLL, ()) if each.changes and each.is_defense)
    return [(reaction, notes_read_by(type(reaction))) for reaction in own]


def _outcomes(game: Game, who: Combatant, attack: Attack, reaction: Reaction) -> _Defenses:
    """Those of its best option, if it has any."""
    trial, window = WhatIf(game, attack).window(BEFORE_ROLL)
    if futility(attack, reaction) or reaction.obstacle(trial, window, who):
        return ()
    return tuple(tuple(reaction.outcomes(trial, window, who, way)) for way in reaction.options(trial, window, who)[:1])


@lru_cache(maxsize=1024)
def _savings(bonus: int, armor_class: int, damage: float, riding: float, defenses: _Defenses) -> list[float]:
    def mean(outcomes: Outcomes) -> float:
        return sum(_mean_harm(bonus, armor_class, damage, riding, each) for each in outcomes) / len(outcomes)

    return [max(mean([()]) - mean(outcomes), 0) for outcomes in defenses]


def _mean_harm(bonus: int, armor_class: int, damage: float, riding: float, modifiers: tuple[Modifier, ...]) -> float:
    found = 1.0
    for modifier in modifiers:
        armor_class += modifier.value if modifier.stat is Stat.AC else 0
        damage -= modifier.value if modifier.stat in AGAINST_THE_DAMAGE else 0
        found *= 1 - modifier.value / 100 if modifier.stat is Stat.MISS_CHANCE else 1
    return chance_of(least_to_hit(bonus, armor_class, modifiers)) * found * (max(damage, 0) + riding)


def worth_keeping(later: list[FutureUse], left: int) -> float:
    """The mean saving of the last of `left` reactions: it goes to the chance that has `left - 1` better ones."""
    if not 0 < left <= len(later):
        return 0
    worth, better = 0.0, [1.0, *[0.0] * (left - 1)]
    for saving, chance in later:
        worth += saving * chance * better[-1]
        for count in range(left - 1, 0, -1):
            better[count] = better[count] * (1 - chance) + better[count - 1] * chance
        better[0] *= 1 - chance
    return worth


def _attacks_to_come(game: Game, who: Combatant) -> Iterator[tuple[float, Combatant, _Swings]]:
    """The hidden are left out, or what a combatant keeps in hand would give them away."""
    action, side = game.fight.action, [each for each in (who, *game.allies(who)) if not each.is_unseen]
    under_way = {attack.attacker: attack for attack in reversed(action.attacks)}
    for foe in (each for each in game.foes(who) if not each.is_unseen):
        if (current := under_way.get(foe.id)) and "full" in current.tags:
            if current.target != who.id:
                continue
            made = action.made[foe.id]
            rest = _routine(game, foe, game.attack(current.id).weapon)[made:]
            if not rest and made == 1 and is_guessed(game, foe) and current.weapon.damage:
                rest = [(current.weapon, (current.bonus or 0) - 5)]
            yield 1, foe, rest
        elif _acts_before(game, foe, who) and (chance := _SURVIVES * _chance_to_pick(game, foe, who, side)):
            yield chance, foe, _usual_routine(game, foe)


@per_status
def _usual_routine(game: Game, foe: Combatant) -> _Swings:
    weapon = wielded(game, foe) or next(iter(game.sheet(foe).weapons), None)
    return _routine(game, foe, weapon) if weapon else []


def _routine(game: Game, foe: Combatant, weapon: Weapon) -> list[tuple[Weapon, int]]:
    known = next((other for other in game.sheet(foe).weapons if other.name == weapon.name), weapon)
    weapons = routine(game, foe, known)
    attacks = [(w, bonus) for w in weapons for bonus in w.bonuses for _ in range(min(w.count, _MOST_ATTACKS))]
    return attacks[:_MOST_ATTACKS]


def _acts_before(game: Game, foe: Combatant, who: Combatant) -> bool:
    turn = game.fight.turn
    if turn is None or who.id in turn.members:
        return True
    if foe.id in turn.members:
        return foe.id not in game.fight.action.made
    theirs, own = foe.rank, who.rank
    return (theirs < turn.rank, theirs) > (own < turn.rank, own)


def _chance_to_pick(game: Game, foe: Combatant, who: Combatant, side: list[Combatant]) -> float:
    if game.condition_with(foe, _CANNOT_ATTACK):
        return 0
    likely = game.cached(("likely targets", foe.id, who.side), _likely_targets, game, foe, side)
    return 1 / len(likely) if who.id in likely else 0


def _likely_targets(game: Game, foe: Combatant, side: list[Combatant]) -> list[int]:
    """A foe keeps to those of that side that it threatens, and with none picks anyone."""
    threatened = []
    for other in game.fight.positions.in_melee_range(foe, side):
        if not game.condition_with(other, _DOWN) and threatening_weapon(game, foe, other):
            threatened.append(other.id)
    return threatened or [other.id for other in side if not game.condition_with(other, _DOWN)]
