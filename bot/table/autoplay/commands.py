"""/autoplay: one turn, on and off, and taking over or going on."""

from collections import Counter
from dataclasses import dataclass

from bot.engine import hooks
from bot.engine.autoplayed import Autoplay, AutoplayedTurn, is_autoplayed, is_on_autoplay
from bot.engine.combatant import Combatant
from bot.engine.command import (
    Command,
    Who,
    controlled,
    find_all,
    owned,
    require_begun,
    require_turn,
    whose_turn,
)
from bot.engine.game import Game
from bot.grid.board import board_of, not_placed
from bot.refusal import Refusal
from bot.rules.registry import common_rule
from bot.table.autoplay.playing import play_on, unused_words
from bot.table.autoplay.waiting import Halt, halt
from bot.table.groups.names import member_names, stem_of
from bot.table.preferences import takes_part
from bot.tactics.orders.commands import ask_again
from bot.text import keyword, listed, names_in

_MOST_ONE_BY_ONE = 6

rule = common_rule()


def _named(game: Game, who: Who | None) -> list[Combatant]:
    """By default those up that the caller runs, or else a player's own character."""
    if isinstance(who, str):
        return [controlled(game, each.id) for each in find_all(game, who)]
    up = [each for each in game.active if game.is_gm or each.owner == game.actor.id]
    return up if who is None and up else [controlled(game, who)]


@dataclass(frozen=True)
class PlayOnce(Command):
    who: Who | None = None
    turn: int | None = None

    def run(self, game: Game) -> None:
        require_turn(game, self.turn)
        require_begun(game)
        if self.turn is not None and not game.is_gm and not any(map(game.is_active, owned(game))):
            raise Refusal("Only the GM can have the bot take this turn.")
        named, turn = _named(game, self.who), game.fight.turn
        up = [who for who in named if game.is_active(who)]
        if not up or turn is None:
            names = listed([str(who) for who in named], "or", most=3)
            raise Refusal(f"It is not {names}'s turn{whose_turn(game)}. With mode:on the bot takes it when it comes.")
        state = turn.note(AutoplayedTurn)
        state.once, state.done = list(dict.fromkeys((*state.once, *(who.id for who in up)))), []
        state.taken_over, state.steps = False, state.steps * (not state.taken_over)
        reason, board = halt(game), board_of(game)
        if reason is Halt.WON:
            raise Refusal("Only one side is standing, so there is nobody to fight.")
        if reason is Halt.UNPLACED and board:
            raise Refusal(not_placed(board, *up))
        play_on(game)


@dataclass(frozen=True)
class TurnOn(Command):
    who: Who | None = None
    interrupts = True

    def run(self, game: Game) -> None:
        named = _named(game, self.who)
        words = set(map(keyword, names_in(str(self.who), (who.name for who in named))))
        for who in named:
            who.note(Autoplay).with_its_side = game.is_gm and not words.isdisjoint((keyword(who.side), "all"))
            ask_again(game, who)
            if who.owner == game.actor.id and (unused := unused_words(game, who)):
                game.whispers.append(unused)
        if game.fight.turn and game.fight.turn.peek(AutoplayedTurn).taken_over and any(map(game.is_active, named)):
            game.fight.turn.forget(AutoplayedTurn)
        _announce(game, named, "The bot now plays {}. /autoplay with mode:off stops it.")


@dataclass(frozen=True)
class TurnOff(Command):
    """With nobody named, for everyone whom the caller runs."""

    who: Who | None = None
    interrupts = True

    def run(self, game: Game) -> None:
        mine = game.fight.combatants if game.is_gm else owned(game)
        named = mine if self.who is None else _named(game, self.who)
        played = [who for who in named if is_on_autoplay(who) or is_autoplayed(game, who)]
        if not played:
            whom = "anyone" if game.is_gm else "anyone of yours"
            whom = whom if self.who is None else listed([str(who) for who in named], "or", most=4)
            raise Refusal(f"The bot is not playing {whom}.")
        for who in played:
            who.forget(Autoplay)
            if game.fight.turn and who.id in (once := game.fight.turn.peek(AutoplayedTurn).once):
                once.remove(who.id)
        _announce(game, played, "The bot no longer plays {}.")


def _announce(game: Game, named: list[Combatant], words: str) -> None:
    if seen := [who for who in named if not who.is_unseen]:
        kinds = Counter(map(stem_of, seen))
        tallies = [kind if count == 1 else f"{kind} ×{count}" for kind, count in kinds.items()]
        game.say(words.format(member_names(seen) if len(seen) <= _MOST_ONE_BY_ONE else listed(tallies, most=8)))
    if hidden := [who.name for who in named if who.is_unseen]:
        game.whispers.append(words.format(f"the hidden {listed(hidden, most=4)}"))


@dataclass(frozen=True)
class TakeOver(Command):
    """For the rest of this turn only."""

    turn: int
    interrupts = True

    def run(self, game: Game) -> None:
        require_turn(game, self.turn)
        assert game.fight.turn
        for who in game.active:
            controlled(game, who.id)
        game.fight.turn.note(AutoplayedTurn).taken_over = True


@dataclass(frozen=True)
class GoOn(Command):
    """Shows that somebody is there, as any command does."""

    turn: int

    def run(self, game: Game) -> None:
        require_turn(game, self.turn)
        if not (game.is_gm or takes_part(game, game.actor.id)):
            raise Refusal("You have nobody in this fight, so the bot does not play on for you. Use /join to play.")


@rule.on(hooks.JOINED)
def _join_its_side(game: Game, who: Combatant) -> None:
    if who.owner is None and any(ally.peek(Autoplay).with_its_side for ally in game.allies(who)):
        who.note(Autoplay).with_its_side = True


@rule.on(hooks.BADGES)
def _badge(game: Game, who: Combatant) -> list[str]:
    return ["autoplay"] if is_on_autoplay(who) else []
