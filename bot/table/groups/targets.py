"""Which member of a group attacks whom."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from bot import limits
from bot.engine.actions import broken_rule, why_not
from bot.engine.aim import Aim, aimed_target
from bot.engine.attack_actions import ATTACK
from bot.engine.combatant import Activity, Combatant
from bot.engine.command import find_all, visible
from bot.engine.economy import has_done
from bot.engine.engagements import Engagements
from bot.engine.game import Game
from bot.engine.ruleset import Flag
from bot.refusal import Refusal
from bot.sheets.sheet import Weapon
from bot.table.aim_commands import ready_weapon
from bot.text import folded, names_in

_TIMES = re.compile(r"(.+?)(?: x|\s?\*) ?(\d{1,6})|(\d{1,6}) ?x (.+)")

Pairs = Sequence[tuple[Combatant, Combatant | None]]


def yet_to_attack(game: Game) -> list[Combatant]:
    """Those whose turn it is that have not attacked and that no rule stops."""
    return [who for who in game.active if not has_done(who, Activity.ATTACK) and not broken_rule(game, who, ATTACK)]


def waiting_members(game: Game) -> list[Combatant]:
    """Those of them whose turn still has room for it."""
    return [who for who in game.active if not has_done(who, Activity.ATTACK) and not why_not(game, who, ATTACK)]


def can_reach(game: Game, who: Combatant, target: Combatant, weapon: Weapon) -> bool:
    """Whether it can attack that foe now. Without a grid, an attack closes the distance by itself."""
    positions = game.fight.positions
    return isinstance(positions, Engagements) or positions.reaches(game, who, target, weapon)


def as_aimed(game: Game, members: Sequence[Combatant]) -> Pairs:
    return [(who, aimed_target(game, who)) for who in members]


def shared_out(
    game: Game, members: Sequence[Combatant], targets: Sequence[Combatant], *, after_moving: bool = False
) -> list[tuple[Combatant, Combatant]]:
    """Spread evenly, a target named twice getting twice as many. Each keeps to the foe beside it where it can."""
    places = Counter(target.id for target in islice(cycle(targets), len(members)))
    distinct = list({target.id: target for target in targets}.values())
    positions = game.fight.positions

    def fit(who: Combatant, target: Combatant) -> tuple[int, ...]:
        reached = after_moving or can_reach(game, who, target, ready_weapon(game, who))
        feet = positions.distance(game, who, target) or 0
        return (reached, positions.adjacent(game, who, target), who.peek(Aim).target == target.id, -feet)

    fits = {(who.id, target.id): fit(who, target) for who in members for target in distinct}
    choice = Counter(who for (who, _), (reached, *_) in fits.items() if reached)
    given: dict[int, int] = {}
    for who, target in sorted(fits, key=lambda pair: (-choice[pair[0]], fits[pair]), reverse=True):
        if who not in given and places[target] and fits[who, target][0]:
            given[who], places[target] = target, places[target] - 1
    return [(w, game.get(given[w.id]) if w.id in given else max(distinct, key=lambda t: fit(w, t))) for w in members]


def _name_and_count(entry: str) -> tuple[str, int]:
    times = _TIMES.fullmatch(folded(entry))
    return (times[1] or times[4], int(times[2] or times[3])) if times else (entry, 1)


def typed_targets(game: Game, typed: str) -> list[Combatant]:
    """`Vera, Tam`, `Vera x3, Tam` or a side, which stands for those of it that are on their feet."""
    names = {folded(who.name) for who in visible(game)}
    found: list[Combatant] = []
    for entry in names_in(typed, names, ",", lambda entry: _name_and_count(entry)[0]):
        name, count = (entry, 1) if folded(entry) in names else _name_and_count(entry)
        if not 1 <= count <= limits.COMBATANTS:
            raise Refusal(f"From 1 to {limits.COMBATANTS} can attack one target, not {count}.")
        named = find_all(game, name)
        found += ([who for who in named if not game.condition_with(who, Flag.DOWN)] or named) * count
    if not found:
        raise Refusal("Name at least one target.")
    return found
