"""The target and weapon that a combatant's turn card is set to."""

from collections.abc import Iterator
from itertools import islice

from bot.engine.combatant import Activity, Combatant, Note
from bot.engine.economy import has_done
from bot.engine.enclosure import walled_off
from bot.engine.game import Game
from bot.engine.read_only import per_combatant
from bot.engine.records import Record
from bot.engine.ruleset import Flag
from bot.engine.weapons import arsenal, is_destroyed, wielded


class Aim(Record, Note, tag="aim"):
    """What was last picked or used. Either may have stopped making sense since."""

    is_in_status = False
    target: int | None = None
    weapon: str | None = None


def lead(game: Game) -> Combatant | None:
    """Whom the turn card acts for: of a group, the first that has yet to attack."""
    able = [who for who in game.active if not game.condition_with(who, Flag.DOWN)] or game.active
    return next((who for who in able if not has_done(who, Activity.ATTACK)), able[0] if able else None)


def _is_target(game: Game, who: Combatant, other: Combatant) -> bool:
    return other.side != who.side and not (
        other.is_unseen or walled_off(who, other) or game.condition_with(other, Flag.DOWN)
    )


def _every_target(game: Game, who: Combatant) -> Iterator[Combatant]:
    return (foe for foe in game.foes(who) if _is_target(game, who, foe))


@per_combatant
def has_a_target(game: Game, who: Combatant) -> bool:
    return any(_every_target(game, who))


@per_combatant
def adjacent_targets(game: Game, who: Combatant) -> list[Combatant]:
    positions = game.fight.positions
    near = positions.in_melee_range(who, game.foes(who))
    return [foe for foe in near if _is_target(game, who, foe) and positions.adjacent(game, who, foe)]


@per_combatant
def targets(game: Game, who: Combatant) -> list[Combatant]:
    """The foes worth offering, adjacent ones first."""
    adjacent = {foe.id for foe in adjacent_targets(game, who)}
    return sorted(_every_target(game, who), key=lambda foe: foe.id not in adjacent)


def aimed_target(game: Game, who: Combatant) -> Combatant | None:
    """The last pick while it stands, else the obvious one: a lone foe, or one already adjacent."""
    if (picked := game.maybe(who.peek(Aim).target)) and _is_target(game, who, picked):
        return picked
    if adjacent := adjacent_targets(game, who):
        return adjacent[0]
    first_two = list(islice(_every_target(game, who), 2))
    return first_two[0] if len(first_two) == 1 else None


def aimed_weapon(game: Game, who: Combatant) -> str:
    """A label from its arsenal: the last pick, else what it holds, else its first attack."""
    usable = {label: w for label, w in arsenal(game.sheet(who)).items() if not is_destroyed(who, w.name)}
    picked, held = who.peek(Aim).weapon, wielded(game, who) if who.wielding else None
    if picked in usable:
        return picked
    return next((label for label, weapon in usable.items() if weapon == held), next(iter(usable)))
