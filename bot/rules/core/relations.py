"""What joins two combatants, such as a grapple, aid or a mark, and the check that ends it when its cause is gone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.engine import hooks
from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.ruleset import Flag, Hook, Priority
from bot.engine.shortlists import handlers_in_play, only_with
from bot.rules.registry import common_rule

Need = Callable[[Game, Combatant, Combatant], str | None]
"""Given the holder and the target: why the relation cannot go on, as a clause that the whole table may read."""

rule = common_rule()


@dataclass(frozen=True, slots=True)
class Relation:
    """A tie between two combatants in the fight. It is worked out from a rule's own state, and never stored."""

    words: str
    """Begins a sentence: `Tam's mark on Ogre`."""
    holder: Combatant
    target: Combatant
    needs: Sequence[Need]
    end: Callable[[], object]
    """Removes the rule's state, so that the relation is not listed again."""


RELATIONS: Hook[Callable[[Game], Iterable[Relation]]] = Hook()
"""Every relation that a rule holds just now. A question."""


def holder_is_not(*flags: Flag) -> Need:
    return lambda game, holder, target: _state(game, holder, flags)


def target_is_not(*flags: Flag) -> Need:
    return lambda game, holder, target: _state(game, target, flags)


def side_by_side(game: Game, holder: Combatant, target: Combatant) -> str | None:
    """Only a map can tell."""
    positions = game.fight.positions
    is_apart = positions.distance(game, holder, target) is not None and not positions.adjacent(game, holder, target)
    return "they are apart" if is_apart else None


def _state(game: Game, who: Combatant, flags: tuple[Flag, ...]) -> str | None:
    state = game.condition_with(who, *flags)
    return state and f"{who} is {state}"


def _lapse(game: Game, relation: Relation) -> str | None:
    if gone := next((who for who in (relation.holder, relation.target) if who.removed), None):
        return f"{gone} is out of the fight"
    return next(filter(None, (need(game, relation.holder, relation.target) for need in relation.needs)), None)


def _first_lapsed(game: Game) -> tuple[Relation, str] | None:
    with game.read_only():
        relations = (relation for handler in handlers_in_play(game, RELATIONS) for relation in handler(game))
        return next(((relation, why) for relation in relations if (why := _lapse(game, relation))), None)


@rule.on(hooks.STEP_DONE, Priority.EARLY)
@only_with(RELATIONS)
def review(game: Game) -> None:
    """One at a time, since the end of one may end another or save it."""
    while lapsed := _first_lapsed(game):
        relation, why = lapsed
        relation.end()
        game.say(f"{relation.words} ends: {why}.")
