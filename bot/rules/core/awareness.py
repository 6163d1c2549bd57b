"""Being caught off guard: flat-footed, helpless, or facing a foe that cannot be seen."""

from collections.abc import Iterator

from bot.engine import hooks
from bot.engine.attack_math import is_unaware
from bot.engine.combatant import Combatant, Effect
from bot.engine.game import Game
from bot.engine.matchups import local
from bot.engine.modifiers import Modifier, Stat
from bot.engine.ruleset import Flag
from bot.engine.state import Attack
from bot.engine.status import per_status
from bot.rules.core.conditions import FLAT_FOOTED
from bot.rules.registry import common_rule

rule = common_rule()


def has_uncanny_dodge(game: Game, who: Combatant) -> bool:
    sheet = game.sheet(who)
    return sheet.has("uncanny dodge") or sheet.has("improved uncanny dodge")


def is_flat_footed(game: Game, who: Combatant) -> bool:
    if who.has_acted and not (who.effects and who.effect(FLAT_FOOTED)):
        return False
    return not (game.rules.edition.uncanny_dodge_is_never_flat_footed and has_uncanny_dodge(game, who))


@rule.on(hooks.CONDITIONS)
def _flat_footed_until_the_first_turn(game: Game, who: Combatant) -> tuple[str, ...]:
    return (FLAT_FOOTED,) if is_flat_footed(game, who) else ()


@rule.on(hooks.DENIES_DEX)
@local()
def _caught_off_guard(game: Game, who: Combatant, attack: Attack | None) -> str | None:
    unaware = attack and is_unaware(game, who, attack)
    if (attack is None or unaware) and (blind := game.condition_with(who, Flag.BLIND)):
        return blind
    if is_flat_footed(game, who):
        return None if has_uncanny_dodge(game, who) else FLAT_FOOTED
    if attack and unaware and not has_uncanny_dodge(game, who) and not _fights_blind(game, who, attack):
        return "unaware"
    return None


@per_status
def _sees_and_is_seen(game: Game, who: Combatant) -> bool:
    return not game.condition_with(who, Flag.BLIND, Flag.UNSEEN)


def _fights_blind(game: Game, who: Combatant, attack: Attack) -> bool:
    return not attack.weapon.ranged and game.sheet(who).has("blind-fight")


@rule.on(hooks.SITUATION)
@local()
def _sight(game: Game, attack: Attack) -> Iterator[Modifier]:
    attacker, target = game.get(attack.attacker), game.get(attack.target)
    if not attack.unseen_by and _sees_and_is_seen(game, attacker) and _sees_and_is_seen(game, target):
        return
    # The blinded have their own penalty to AC in place of this bonus.
    if (
        is_unaware(game, target, attack)
        and not game.condition_with(target, Flag.BLIND)
        and not _fights_blind(game, target, attack)
    ):
        yield Modifier(Stat.ATTACK, 2, "unseen")
    if game.condition_with(target, Flag.BLIND) and not is_unaware(game, target, attack):
        yield Modifier(Stat.AC, 2, "blindsight")
    if game.cannot_see(attacker, target):
        yield Modifier(Stat.MISS_CHANCE, 25 if _fights_blind(game, attacker, attack) else 50, "cannot see the target")


@rule.on(hooks.JOINED)
def _naturally_invisible(game: Game, who: Combatant) -> None:
    if game.sheet(who).has("natural invisibility"):
        who.gain_effect(Effect("invisible"))


@rule.on(hooks.STANDING)
@local()
@per_status
def _defenseless(game: Game, who: Combatant) -> list[Modifier]:
    helpless, found = game.condition_with(who, Flag.HELPLESS), []
    if helpless or (game.rules.edition.pinned_dex_is_zero and who.effect("pinned")):
        found.append(Modifier(Stat.AC, -5 - min(game.sheet(who).modifier("dex"), 0), "Dex 0"))
    if helpless:
        found.append(Modifier(Stat.AC, -4, "helpless", only="melee"))
    return found
