"""Ability scores as they are now, and what a change to Strength or Dexterity does to an attack."""

from collections.abc import Iterator

from bot.engine import hooks
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.lasting_harm import LastingHarm, damage_penalty, is_harmed, lasting_score, negative_levels
from bot.engine.matchups import local
from bot.engine.modifiers import AGILITY, Modifier, Stat, stacked, total
from bot.engine.ruleset import Flag
from bot.engine.shortlists import ANY_EFFECT, only_with
from bot.engine.state import Attack
from bot.engine.status import per_status
from bot.rules.registry import common_rule
from bot.sheets.armory import most_dex_in
from bot.sheets.attack_lines import HALF, WHOLE, Share, aims_by_dex, printed_share, share_alone
from bot.sheets.sheet import Sheet
from bot.sheets.typed_harm import SCORES, score_named

AIMED_BY = {Stat.STR: "by str", Stat.DEX: "by dex"}
"""Tags of an attack whose ability does not follow from its weapon."""

OFF_HAND, MAIN_HAND = "off hand", "main hand"
"""Tags of attacks with two weapons that the block prints apart."""
_TOWER_SHIELD_DEX = 2

rule = common_rule()


def score_change(game: Game, who: Combatant, ability: Stat) -> int:
    """What its effects add to the score."""
    known = game.rules.conditions
    conditions = [known[name] for name in dict.fromkeys(effect.name for effect in who.effects) if name in known]
    given = [*(effect.modifiers for effect in who.effects), *(condition.modifiers for condition in conditions)]
    return total(stacked(modifier for modifiers in given for modifier in modifiers if modifier.stat is ability))


def ability_score(game: Game, who: Combatant, ability: Stat) -> int | None:
    """The score as it is now. No effect takes it below 1."""
    score = lasting_score(game, who, score_named(ability))
    return None if score is None else max(score + score_change(game, who, ability), min(score, 1))


def ability_shift(game: Game, who: Combatant, ability: Stat) -> int:
    """How far effects and lasting harm have moved a score's modifier from the printed one."""
    if not who.effects and not is_harmed(who):
        return 0
    return _shifts(game, who)[ability]


@per_status
def _shifts(game: Game, who: Combatant) -> dict[Stat, int]:
    return {Stat(score): _shift(game, who, Stat(score)) for score in SCORES}


def _shift(game: Game, who: Combatant, ability: Stat) -> int:
    if (score := ability_score(game, who, ability)) is None:
        return 0
    modifier = (score - 10) // 2 - damage_penalty(game, who, score_named(ability))
    return max(modifier, -5) - game.sheet(who).modifier(ability.value)


def ability_modifier(game: Game, who: Combatant, ability: Stat) -> int:
    return game.sheet(who).modifier(ability.value) + ability_shift(game, who, ability)


def ability_check(game: Game, who: Combatant, ability: Stat) -> int:
    """The bonus on a check of that ability."""
    return ability_modifier(game, who, ability) - negative_levels(who)


def strength_share(game: Game, attack: Attack) -> Share:
    """The share of Strength in this attack's damage, as its weapon is held for it."""
    sheet, weapon = game.sheet(game.get(attack.attacker)), attack.weapon
    if OFF_HAND in attack.tags:
        return WHOLE if sheet.has("double slice") else HALF
    if MAIN_HAND in attack.tags:
        return WHOLE
    return printed_share(sheet, weapon) if "full" in attack.tags else share_alone(sheet, weapon)


@rule.on(hooks.SITUATION)
@only_with(ANY_EFFECT, LastingHarm)
@local()
def _changed_abilities(game: Game, attack: Attack) -> Iterator[Modifier]:
    attacker, weapon = game.get(attack.attacker), attack.weapon
    if not attacker.effects and not is_harmed(attacker):
        return
    if not any(_shifts(game, attacker).values()):
        return
    sheet = game.sheet(attacker)
    aim = Stat.DEX if aims_by_dex(sheet, weapon) else Stat.STR
    aim = next((ability for ability, tag in AIMED_BY.items() if tag in attack.tags), aim)
    yield Modifier(Stat.ATTACK, ability_shift(game, attacker, aim), aim.value.title())
    if shift := ability_shift(game, attacker, Stat.STR):
        printed, share = sheet.modifier("str"), strength_share(game, attack)
        yield Modifier(Stat.DAMAGE, share.of(printed + shift) - share.of(printed), "Str")
        if share.most is not None and "composite" in weapon.name:
            # A bow that is too strong for its archer is 2 harder to hit with.
            yield Modifier(Stat.ATTACK, 2 * ((printed < share.most) - (printed + shift < share.most)), "Str")


def dex_in_armor(sheet: Sheet, dexterity: int) -> int:
    """As much of this modifier as counts for AC. The printed AC may show a limit, or training that has raised one."""
    counted = sheet.ac_parts.get("dex", 0)
    limits = [most_dex_in(sheet.armor.name) if sheet.armor and sheet.armor.worn else None]
    limits.append(_TOWER_SHIELD_DEX if sheet.shield and "tower" in sheet.shield.name else None)
    if sheet.armor and sheet.armor.worn and 0 <= counted < sheet.modifier("dex"):
        limits.append(counted)
    return min([dexterity, *(max(limit, counted) for limit in limits if limit is not None)])


@rule.on(hooks.STANDING)
@only_with(ANY_EFFECT, LastingHarm)
@local()
def _changed_dexterity(game: Game, who: Combatant) -> Iterator[Modifier]:
    if (shift := ability_shift(game, who, Stat.DEX)) and not game.condition_with(who, Flag.HELPLESS):
        sheet = game.sheet(who)
        printed = sheet.modifier("dex")
        penalty = min(printed + shift, 0) - min(printed, 0)
        in_armor = dex_in_armor(sheet, printed + shift) - dex_in_armor(sheet, printed)
        yield Modifier(Stat.AC, penalty, "Dex")
        yield Modifier(Stat.AC, in_armor - penalty, "Dex", AGILITY)
        if shift != in_armor and game.rules.edition.has_cmd:
            yield Modifier(Stat.CMD, shift - in_armor, "Dex", AGILITY)
