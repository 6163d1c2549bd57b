"""The GM's changes to the order: a new initiative, settling a tie, and jumping to a turn."""

from dataclasses import dataclass

from bot.engine.combatant import Combatant
from bot.engine.command import Command, Who, begin_action, controlled, find_in_turn, require_begun, require_gm
from bot.engine.commands.roster import checked_initiative
from bot.engine.game import Game
from bot.engine.lasting_harm import initiative_bonus
from bot.engine.ruleset import Flag
from bot.engine.turns import TurnOrder, advance, begin, leave_turn, place_passed
from bot.refusal import Refusal
from bot.rules.initiative.interruption import is_interruption
from bot.rules.initiative.places import group_of, place_after, place_before, set_initiative


def _require_plain_turn(game: Game) -> None:
    if is_interruption(game):
        raise Refusal("A readied action is under way. End it with /next first.")


@dataclass(frozen=True)
class ChangeInitiative(Command):
    """Moves a combatant or group in the order. With none of `count`, `before` and `after`, it rolls again."""

    who: Who | None = None
    count: int | None = None
    before: Who | None = None
    after: Who | None = None
    interrupts = True

    def run(self, game: Game) -> None:
        who = controlled(game, None if self.who is None else find_in_turn(game, self.who).id)
        if game.fight.turn:
            require_gm(game, "change an initiative once the fight has begun. You can /delay on your turn")
        if sum(given is not None for given in (self.count, self.before, self.after)) > 1:
            raise Refusal("Give only one of count, before and after.")
        _require_plain_turn(game)
        begin_action(game, f"changing {who}'s initiative")
        first, *others = group = group_of(game, who)
        was, place = who.initiative, self._place(game, first, group)
        for ahead, member in zip(group, others, strict=False):
            place_after(game, member, ahead.rank)
        names = f"{who}'s group" if others else str(who)
        game.say(f"Initiative of {names}: {was} → {who.initiative}{place}.", "override")

    def _place(self, game: Game, who: Combatant, group: list[Combatant]) -> str:
        neighbour = self.after if self.before is None else self.before
        if neighbour is None and self.count is not None:
            set_initiative(game, who, checked_initiative(self.count))
            return ""
        if neighbour is None:
            set_initiative(game, who, game.roll(20) + initiative_bonus(game, who))
            return ", rolled again"
        other = find_in_turn(game, neighbour)
        if other in group:
            raise Refusal(f"{other} shares that turn. Name somebody else.")
        if self.before is None:
            place_after(game, who, group_of(game, other)[-1].rank)
        else:
            place_before(game, who, group_of(game, other)[0].rank)
        return "" if other.is_unseen else f", {'after' if self.before is None else 'before'} {other}"


@dataclass(frozen=True)
class JumpToTurn(Command):
    """The round stays the same. Going on passes over those between; going back lets them all act again."""

    who: Who

    def run(self, game: Game) -> None:
        require_gm(game, "jump to a turn")
        require_begun(game)
        _require_plain_turn(game)
        who = find_in_turn(game, self.who)
        if game.is_active(who):
            raise Refusal(f"It is {who}'s turn already.")
        if state := game.condition_with(who, Flag.DEAD if who.owner else Flag.DOWN):
            raise Refusal(f"{who} is {state}, and has no turn. Change that first, with /heal or /gm set.")
        begin_action(game, f"the jump to {who}'s turn")
        game.say(f"The GM moves play to {who}.", "override")
        group, order, passed = group_of(game, who), game.fight.note(TurnOrder), place_passed(game)
        for other in game.fight.combatants:
            # One who is hidden and delaying keeps the turn that it has put off, which play does not wait for.
            if passed <= other.rank <= who.rank and not (other.is_unseen and other.id in order.delaying):
                order.again.append(other.id)
                other.actions_taken = []
        if not game.fight.round:
            order.aware += [member.id for member in group]
        turn = leave_turn(game)
        turn.rank = group[0].rank
        begin(game, turn, group)
        if not turn.members:
            advance(game, turn, group[-1].rank)
