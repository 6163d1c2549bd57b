"""What the latest card's action came to: how it left those attacked, hurt or healed, and whether anyone moved."""

from bot.engine import hooks
from bot.engine.combatant import Combatant, Note
from bot.engine.damage import DamageTaken, health_in_full, health_word
from bot.engine.game import Game
from bot.engine.records import Record
from bot.engine.ruleset import Priority
from bot.engine.state import Attack
from bot.grid.board import board_of, is_unlocated
from bot.rules.registry import common_rule

rule = common_rule(is_for_people=True)


class ActionOutcome(Record, Note, tag="action outcome"):
    """On the action. It holds only what everyone may know, and later commands leave it as it was."""

    taken: dict[int, int] = {}
    """The damage to each combatant concerned. For a monster it stays 0."""
    health: dict[int, str] = {}
    lines: int = 0
    """How many lines the card had when `health` was read."""
    has_move: bool = False
    """Whoever is up has moved on the map."""


def _concern(game: Game, who: Combatant, taken: int = 0) -> None:
    if game.page is game.fight.action.lines and not who.is_unseen:
        so_far = game.fight.action.note(ActionOutcome).taken
        so_far[who.id] = so_far.get(who.id, 0) + (0 if game.is_secret(who) else taken)


@rule.on(hooks.HURT)
def _note_damage(game: Game, who: Combatant, harm: DamageTaken) -> None:
    _concern(game, who, harm.taken)


@rule.on(hooks.HEALED)
def _note_healing(game: Game, who: Combatant, regained: int) -> None:
    _concern(game, who)


@rule.on(hooks.FINISHED)
def _note_target(game: Game, attack: Attack) -> None:
    if attack.weapon.damage and not attack.cancelled:
        _concern(game, game.get(attack.target))


@rule.on(hooks.MOVED)
def _note_move(game: Game, who: Combatant) -> None:
    on_card = game.page is game.fight.action.lines
    if on_card and board_of(game) and game.is_active(who) and not who.is_unseen and not is_unlocated(game, who):
        game.fight.action.note(ActionOutcome).has_move = True


@rule.on(hooks.SETTLED, Priority.LATE)
def _read_health(game: Game) -> None:
    """Last of all, since poison or a negative level can change it after the blow."""
    action = game.fight.action
    if (came_to := action.peek(ActionOutcome)).taken and came_to.lines != len(action.lines):
        came_to.lines = len(action.lines)
        for who in map(game.get, came_to.taken):
            came_to.health[who.id] = (health_word if game.is_secret(who) else health_in_full)(game, who)


@rule.on(hooks.TURN_END, Priority.FIRST)
@rule.on(hooks.TURN_START, Priority.FIRST)
def _read_health_before_upkeep(game: Game, who: Combatant) -> None:
    """One command can finish an action and go on to the next turn, whose bleeding or healing is not the action's."""
    _read_health(game)
