"""Positions without a grid: who is engaged with whom."""

from collections.abc import Iterable

from bot.engine import hooks
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.opportunities import is_stopped, provoke_by_moving, spared
from bot.engine.positions import Positions, Shift
from bot.engine.records import Record
from bot.engine.ruleset import Flag
from bot.engine.state import Attack, Step, Suggestion
from bot.engine.weapons import reach_of, threats_to
from bot.sheets.sheet import Weapon
from bot.text import listed


class Engagements(Record, Positions, tag="engagements"):
    pairs: list[tuple[int, int]] = []

    def engaged(self, who: Combatant, other: Combatant) -> bool:
        return _pair(who, other) in self.pairs

    def partners(self, game: Game, who: Combatant) -> list[Combatant]:
        """Those engaged with `who` that are still alive."""
        others = (game.get(a if b == who.id else b) for a, b in self.pairs if who.id in (a, b))
        return [other for other in others if not game.condition_with(other, Flag.DEAD)]

    def engage(self, who: Combatant, other: Combatant) -> None:
        if not self.engaged(who, other):
            self.pairs.append(_pair(who, other))

    def disengage(self, who: Combatant, other: Combatant) -> None:
        if self.engaged(who, other):
            self.pairs.remove(_pair(who, other))

    def close_on(self, game: Game, who: Combatant, foe: Combatant, weapon: Weapon | None = None) -> None:
        """Engage a foe by choice, and have the card offer what may go with that."""
        if self.engaged(who, foe):
            return
        suggestions = game.fight.action.suggestions
        old = [other for other in self.partners(game, who) if not game.condition_with(other, Flag.DOWN)]
        if not all(other.is_unseen for other in old):
            suggestions.append(Suggestion("leave", who.id, tuple(other.id for other in old)))
        let_off = foe.id in spared(game, who, set(), {foe.id})
        if foe.side != who.side and not let_off and reach_of(game, foe) > max(reach_of(game, who, weapon), 5):
            suggestions.append(Suggestion("reach", who.id, (foe.id,)))
        self.engage(who, foe)

    def reaches(self, game: Game, who: Combatant, target: Combatant, weapon: Weapon) -> bool:
        return weapon.ranged or self.engaged(who, target)

    def in_melee_range(self, who: Combatant, others: Iterable[Combatant]) -> Iterable[Combatant]:
        own = who.id
        partners: set[int] = set()
        for pair in self.pairs:
            if own in pair:
                partners.update(pair)
        return [other for other in others if other.id in partners] if partners else []

    def adjacent(self, game: Game, who: Combatant, other: Combatant) -> bool:
        return self.engaged(who, other)

    def distance(self, game: Game, who: Combatant, other: Combatant) -> int | None:
        return None

    def attack_declared(self, game: Game, attack: Attack) -> None:
        if not attack.weapon.ranged:
            self.close_on(game, game.get(attack.attacker), game.get(attack.target), attack.weapon)

    def retreats(self, game: Game, who: Combatant, foe: Combatant) -> list[Shift]:
        return [] if game.condition_with(who, Flag.CORNERED) else [Shift()]

    def retreat(self, game: Game, who: Combatant, foe: Combatant, key: str) -> bool:
        for other in self.partners(game, who):
            if reach_of(game, other) <= 5:
                self.disengage(who, other)
        return True

    def approaches(self, game: Game, who: Combatant, foe: Combatant, weapon: Weapon | None = None) -> list[Shift]:
        return [] if self.engaged(who, foe) or game.condition_with(who, Flag.CORNERED) else [Shift()]

    def approach(self, game: Game, who: Combatant, foe: Combatant, key: str) -> None:
        self.engage(who, foe)

    def rush(self, game: Game, who: Combatant, other: Combatant) -> list[Step] | None:
        if self.engaged(who, other):
            return []
        if game.condition_with(who, Flag.IMMOBILE):
            return None
        return [Rush(who.id, other.id)]

    def push(self, game: Game, who: Combatant, away_from: Combatant, feet: int) -> int:
        if game.condition_with(who, Flag.CORNERED):
            return 0
        for other in self.partners(game, who):
            if reach_of(game, other) <= feet:
                self.disengage(who, other)
        return feet

    def pull(self, game: Game, who: Combatant, towards: Combatant) -> bool:
        self.engage(who, towards)
        return True

    def drag(self, game: Game, who: Combatant, towards: Combatant, feet: int) -> int:
        self.engage(who, towards)
        return feet

    def enclose(self, who: Combatant, inside: Combatant) -> None:
        self.remove(who)
        self.engage(who, inside)

    def remove(self, who: Combatant) -> None:
        self.pairs = [pair for pair in self.pairs if who.id not in pair]


def _pair(who: Combatant, other: Combatant) -> tuple[int, int]:
    return (who.id, other.id) if who.id < other.id else (other.id, who.id)


class Rush(Record, Step, tag="rush"):
    """Leave every foe, provoking as any move does, to stand beside someone."""

    who: int
    other: int

    def run(self, game: Game) -> None:
        who, other = game.get(self.who), game.get(self.other)
        positions = game.fight.positions
        foes = positions.partners(game, who) if isinstance(positions, Engagements) else []
        joining = other.id if other.side != who.side else None
        opening = provoke_by_moving(game, who, "by moving", threats_to(game, who))
        game.push(
            *opening, Leave(who.id, [foe.id for foe in foes], bool(game.condition_with(who, Flag.PRONE)), joining)
        )


class Leave(Record, Step, tag="leave"):
    """The move that ends engagements, once its attacks of opportunity are over."""

    who: int
    foes: list[int]
    was_prone: bool = False
    joining: int | None = None
    despite: str | None = None
    """The condition that the GM set aside."""

    def moves(self, who: Combatant) -> bool:
        return who.id == self.who

    def run(self, game: Game) -> None:
        who, positions = game.get(self.who), game.fight.positions
        if (state := is_stopped(game, who, was_prone=self.was_prone)) and state != self.despite:
            game.say(f"{who} is {state}, and does not get away.", "result")
        elif isinstance(positions, Engagements):
            for foe in map(game.get, self.foes):
                positions.disengage(who, foe)
            if seen := [foe.name for foe in map(game.get, self.foes) if not foe.is_unseen]:
                game.say(f"{who} is clear of {listed(seen, most=4)}.")
            if joining := game.maybe(self.joining):
                positions.engage(who, joining)
            game.fire(hooks.MOVED, who)
