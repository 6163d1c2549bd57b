"""Making one group of monsters that are already in the fight, and splitting it up again."""

from dataclasses import dataclass

from bot.engine.combatant import Combatant
from bot.engine.command import Command, begin_action, find_all, hidden_then_seen, require_gm
from bot.engine.game import Game
from bot.engine.turns import TurnOrder, begin
from bot.refusal import Refusal
from bot.rules.initiative.interruption import is_interruption
from bot.rules.initiative.places import group_of, place_after
from bot.table.groups.names import stem_of
from bot.text import checked_line, keyword, listed


@dataclass(frozen=True)
class FormGroup(Command):
    """Forms a group in the place of whichever member acts next, so that none loses a turn or gets two."""

    members: str
    name: str | None = None

    def run(self, game: Game) -> None:
        require_gm(game, "form a group")
        named, order = find_all(game, self.members), game.fight.peek(TurnOrder)
        if len(named) < 2:
            raise Refusal("A group takes at least two. Name them with commas between.")
        if len({(who.side, who.owner) for who in named}) > 1:
            raise Refusal("A group's members have to be on one side, and played by one person.")
        if is_interruption(game):
            raise Refusal("A readied action is under way. Form the group once it is over.")
        members = [who for who in game.fight.combatants if who in named]
        members.sort(key=lambda who: (not game.is_active(who), not order.is_due(who)))
        first = members[0]
        name = checked_line(self.name) if self.name else stem_of(first)
        if any(keyword(who.group) == keyword(name) for who in game.fight.combatants if who not in members):
            raise Refusal(f"There is already a group called {name}. Name its members too, or give another name.")
        begin_action(game, f"grouping {_names(members)}")
        last = first
        for who in members:
            who.group = name
            if who is not first:
                place_after(game, who, last.rank)
            last = who
        for batch in hidden_then_seen(members):
            game.say(f"{_names(batch)} now {'share' if batch[1:] else 'has'} initiative {first.initiative}.")
        if (turn := game.fight.turn) and game.is_active(first):
            up, rank = turn.members, turn.rank
            begin(game, turn, [who for who in members if not game.is_active(who) and order.is_due(who)])
            turn.members, turn.rank = [*up, *turn.members], rank


@dataclass(frozen=True)
class SplitGroup(Command):
    members: str

    def run(self, game: Game) -> None:
        require_gm(game, "split a group")
        members = [who for who in find_all(game, self.members) if who.group]
        if not members:
            raise Refusal("None of those is in a group.")
        begin_action(game, f"ungrouping {_names(members)}")
        for who in reversed(members):
            # One left in the middle would cut the others' turn in two.
            rest = [other for other in group_of(game, who) if other not in members]
            if rest and rest[-1].rank < who.rank:
                place_after(game, who, rest[-1].rank)
            who.group = ""
        for batch in hidden_then_seen(members):
            game.say(f"{_names(batch)} will act alone.")


def _names(members: list[Combatant]) -> str:
    return listed([str(who) for who in members], most=6)
