"""Turns and actions of hidden monsters, which must leave no mark on what the players see.

When the GM ends a turn, a hidden monster that is next takes its own in private, and the last one seems to go on.
When anyone else does, a pause would give it away. It delays, and has its turn once the GM next ends one.
One on autoplay needs no pause, and so takes its turn whoever ended the last.
"""

from typing import NamedTuple, cast

from msgspec.structs import replace

from bot.engine import hooks
from bot.engine.autoplayed import is_autoplayed
from bot.engine.combatant import Combatant, Note
from bot.engine.economy import is_surprise_round
from bot.engine.game import Game
from bot.engine.records import Record, copy, tag_of
from bot.engine.ruleset import Flag, Priority
from bot.engine.shortlists import only_with
from bot.engine.state import ActionRecord, Turn
from bot.engine.turns import HANDS_BACK, TurnOrder, end_turn, leave_turn, log_turn, place_passed
from bot.rules.initiative.delay import is_delaying
from bot.rules.initiative.interruption import is_interruption
from bot.rules.initiative.places import group_of
from bot.rules.registry import common_rule
from bot.table.gm.card_changes import carry_unseen_changes

rule = common_rule()
cards = common_rule(is_for_people=True)


class Cover(Record, Note, tag="cover"):
    """The turn and round that the players still see during a hidden turn. With no turn, the fight has yet to begin."""

    turn: Turn | None = None
    round: int = 0


class PutOff(Record, Note, tag="put off"):
    """Marks a hidden combatant that is delaying only because play could not wait for it."""

    at: int = 0
    """The revision."""


class _Before(NamedTuple):
    """How things stood as this command began."""

    turn: Turn | None
    round: int
    action: ActionRecord
    stepping_in: list[int]


def is_hidden_turn(game: Game) -> bool:
    return bool(up := game.active) and all(who.is_unseen for who in up)


def _cover_of(turn: Turn | None) -> Cover | None:
    return turn.peek(Cover) if turn and tag_of(Cover) in turn.notes else None


def without_hidden(game: Game) -> Game:
    """The fight as the players know it, in which the hidden have left. It shares state with the real one."""
    fight = game.fight
    hidden = [who for who in fight.combatants if who.is_unseen]
    if not hidden:
        return game
    cover = _cover_of(fight.turn) or Cover(fight.turn, fight.round)
    positions = copy(fight.positions)
    for who in hidden:
        positions.remove(who)
    known = replace(
        fight,
        combatants=[who for who in fight.combatants if not who.is_unseen],
        departed=[*fight.departed, *(replace(who, removed=True) for who in hidden)],
        positions=positions,
        turn=cover.turn,
        round=cover.round,
    )
    sheets = {who.sheet: game.sheet(who) for who in (*fight.combatants, *fight.departed)}
    return Game(known, sheets, game.rulebook, actor=game.actor, revision=game.revision)


def put_off(game: Game) -> list[Combatant]:
    """The hidden who are owed a turn."""
    waiting = (who for who in game.with_note(PutOff) if who.peek(PutOff).at and is_delaying(game, who))
    return [who for who in waiting if who.is_unseen and not game.condition_with(who, Flag.DOWN)]


@cards.on(hooks.COMMAND_BEGINS)
def _note_how_things_stand(game: Game) -> None:
    fight = game.fight
    order = fight.peek(TurnOrder)
    stepping_in = [each for each in order.again if each in order.delaying]
    game.scratch[_Before] = _Before(fight.turn, fight.round, fight.action, stepping_in)


@rule.on(hooks.TURN_START)
@only_with(PutOff)
def _no_longer_owed(game: Game, who: Combatant) -> None:
    who.forget(PutOff)


@rule.on(HANDS_BACK, Priority.LATE)
def _catch_up(game: Game) -> bool:
    """Their turn started when the order reached them, so it does not start again."""
    owed = [who for who in put_off(game) if game.is_gm or is_autoplayed(game, who)]
    if not owed:
        return False
    passed, turn = place_passed(game), leave_turn(game)
    members = [who for who in owed if who in group_of(game, owed[0])]
    turn.rank, turn.members = passed, [who.id for who in members]
    for who in members:
        who.forget(PutOff)
        game.fight.note(TurnOrder).delaying.remove(who.id)
    log_turn(game, members)
    return True


@cards.on(hooks.STEP_DONE, Priority.LATE)
def _keep_turns_private(game: Game) -> None:
    fight, before = game.fight, cast(_Before | None, game.scratch.get(_Before))
    if before is None or fight.turn is None:
        return
    if fight.turn.id == game.revision and fight.turn is not before.turn:
        _new_turn(game, fight.turn, before)
        game.scratch[_Before] = before._replace(turn=fight.turn, round=fight.round)
    elif _cover_of(fight.turn) and not is_hidden_turn(game) and game.active:
        fight.turn.forget(Cover)
        log_turn(game, game.active)


def _new_turn(game: Game, turn: Turn, before: _Before) -> None:
    fight, order, last = game.fight, game.fight.peek(TurnOrder), before.turn
    if last and _cover_of(last) and not is_interruption(game):
        turn.lines[:0] = last.lines
    # Where the GM has stepped in with a hidden monster, the table has to know that it is waiting.
    is_set_aside = last and any(member in order.again and member not in order.delaying for member in last.members)
    if not is_hidden_turn(game) or is_interruption(game) or is_set_aside:
        return
    while fight.turn and not _goes_on_in_private(game) and _is_passed_over(game, before):
        said = fight.turn.lines
        for who in game.active:
            who.note(PutOff).at = game.revision
            fight.note(TurnOrder).delaying.append(who.id)
            game.say(f"{who} delays, as play does not wait for the hidden.")
        end_turn(game)
        fight.turn.lines[:0] = said
    if fight.turn and _goes_on_in_private(game):
        # A copy, as a readied turn holds the very turn that it hands back to.
        fight.turn.notes[tag_of(Cover)] = _cover_of(last) or Cover(last and copy(last), before.round)


def _goes_on_in_private(game: Game) -> bool:
    return is_hidden_turn(game) and (game.is_gm or all(is_autoplayed(game, who) for who in game.active))


def _is_passed_over(game: Game, before: _Before) -> bool:
    """A surprise round waits, as the GM has named the ambushers for it and it does not come again."""
    if not is_hidden_turn(game) or is_surprise_round(game) or game.active[0].id in before.stepping_in:
        return False
    return any(not who.is_unseen and not game.condition_with(who, Flag.DOWN) for who in game.fight.combatants)


@cards.on(hooks.SETTLED, Priority.LAST)
def _keep_the_latest_card(game: Game) -> None:
    """What only the hidden took part in has no card, so the one before keeps its buttons."""
    fight, earlier = game.fight, cast(_Before, game.scratch[_Before]).action
    is_private = fight.action.id == game.revision and not any(line.public for line in fight.action.lines)
    if is_private and not fight.stack and not earlier.attacks:
        fight.action = earlier
        carry_unseen_changes(game)
