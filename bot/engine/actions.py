"""What a rule has to say to define an action, which actions a combatant may take, and taking one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, cast

from bot.engine import economy
from bot.engine.combatant import ActionTaken, Activity, Combatant, Time
from bot.engine.command import Command, Who, controlled, enforce, force, require_begun, require_turn, whose_turn
from bot.engine.game import Game
from bot.engine.opportunities import Exert, step_is_spent
from bot.engine.read_only import per_combatant
from bot.engine.ruleset import Flag, Hook
from bot.engine.state import Step
from bot.refusal import Refusal
from bot.sheets.sheet import Value


class Resource(Protocol):
    """Something that an action uses up: a use a day, a slot, points from a pool."""

    def shortage(self, game: Game, who: Combatant) -> str | None:
        """Why there is not enough of it, as a sentence."""

    def spend(self, game: Game, who: Combatant) -> None:
        """Uses it up. There may be none left, if the GM has forced the action."""


class Cost(Value, frozen=True):
    time: Time
    resource: Resource | None = None


@dataclass(frozen=True)
class ActionOption:
    """One way to take an action. An action that has to know more subclasses it."""

    target: Combatant | None = None
    way: str = ""
    """What tells it from the others with that target: a weapon, a square."""

    @property
    def key(self) -> str:
        return f"{self.target.id if self.target else ''}:{self.way}"


@dataclass(frozen=True)
class TargetOption(ActionOption):
    target: Combatant


OptionT = TypeVar("OptionT", bound=ActionOption)


class Action(Generic[OptionT]):
    """Something that a combatant does with its turn. Only `steps` may change the fight."""

    name: str
    """Stored, and unique among one combatant's actions."""
    label: str
    time: Time = Time.STANDARD
    activity: Activity = Activity.OTHER
    has_card: bool = True
    """Whether it is told on a card of its own."""
    exerts: bool = True
    """False if it costs a badly hurt creature nothing."""

    def concerns(self, game: Game, who: Combatant) -> bool:
        """Whether it has any bearing just now. If not, it is neither offered nor explained."""
        return True

    def cost(self, game: Game, who: Combatant, option: OptionT | None) -> Cost:
        """What this option costs, or with none the least that the action can."""
        return Cost(self.time)

    def lack_of_time(self, game: Game, who: Combatant, option: OptionT | None) -> str | None:
        """Why the turn has no room for it. The table's `actions` rule says how much that matters."""
        return economy.shortage(game, who, self.cost(game, who, option).time)

    def obstacle(self, game: Game, who: Combatant) -> str | None:
        """The rule that stops it, whatever the option and apart from the cost. The GM can waive it."""
        state = game.condition_with(who, Flag.CANNOT_ATTACK)
        return state and f"{who} is {state}, and cannot do that."

    def candidates(self, game: Game, who: Combatant) -> Iterable[OptionT]:
        """The options worth offering, the likeliest first. A typed command may make up others."""
        return [cast(OptionT, ActionOption())]

    def option_obstacle(self, game: Game, who: Combatant, option: OptionT) -> str | None:
        """The rule that stops this one option. The GM can waive it."""
        return None

    def steps(self, game: Game, who: Combatant, option: OptionT) -> Sequence[Step]:
        """Do whatever happens at once, and return what follows. The cost has been paid."""
        raise NotImplementedError

    def options(self, game: Game, who: Combatant) -> Iterator[OptionT]:
        """The candidates that can be taken now. Some take a search of the map, so each is found when asked for."""
        return (option for option in self.candidates(game, who) if not why_not(game, who, self, option))


AnyAction = Action[Any]

ACTIONS: Hook[Callable[[Game, Combatant], Iterable[AnyAction]]] = Hook()
"""The actions that one combatant has beyond the ruleset's, such as its spells. A question."""
FORBIDS_ACTION: Hook[Callable[[Game, Combatant, Time], str | None]] = Hook()
"""Why a combatant may take no action of this length, however the table counts actions. A question."""
FORBIDS_OPTION: Hook[Callable[[Game, Combatant, ActionOption], str | None]] = Hook()
"""Why a combatant may not take this option, whatever the action. A question."""


def actions_of(game: Game, who: Combatant) -> list[AnyAction]:
    """All that have a bearing on it just now, legal or not."""
    return [action for action in _known_actions(game, who) if action.concerns(game, who)]


@per_combatant
def _known_actions(game: Game, who: Combatant) -> list[AnyAction]:
    return [*game.rules.actions, *(action for handler in game.rules.handlers(ACTIONS) for action in handler(game, who))]


def legal_actions(game: Game, who: Combatant) -> dict[str, AnyAction]:
    """The actions that no rule stops and that it can pay for, by name. Each one's `options` are the ways to take it."""
    return game.cached(
        ("legal actions", who.id), lambda: {a.name: a for a in actions_of(game, who) if not why_not(game, who, a)}
    )


def legal_action(game: Game, who: Combatant, name: str) -> AnyAction | None:
    """The one of `legal_actions` that has this name, found without checking the others."""

    def find() -> AnyAction | None:
        named = [action for action in _known_actions(game, who) if action.name == name]
        return next((a for a in reversed(named) if a.concerns(game, who) and not why_not(game, who, a)), None)

    return game.cached(("legal action", who.id, name), find)


def options_of(game: Game, who: Combatant, name: str) -> Iterator[ActionOption]:
    """The legal ways to take the action of this name. If it is not legal, there are none."""
    action = legal_action(game, who, name)
    return action.options(game, who) if action else iter(())


def what_is_left(game: Game, who: Combatant) -> list[str]:
    """The rest of its turn, in words. It follows from conditions and deeds alone, which everyone can see."""
    left = {time for time in Time if not economy.shortage(game, who, time)}
    if game.condition_with(who, Flag.CANNOT_ATTACK):
        moving = () if game.condition_with(who, Flag.IMMOBILE) else (Time.MOVE, Time.STEP)
        left &= {*moving, *(action.cost(game, who, None).time for action in legal_actions(game, who).values())}
    if step_is_spent(game, who):
        left.discard(Time.STEP)
    words = [str(time) for time in (Time.STANDARD, Time.MOVE, Time.SWIFT, Time.STEP) if time in left]
    if {Time.STANDARD, Time.MOVE} <= left and economy.shortage(game, who, Time.FULL_ROUND):
        words[:2] = ["standard or move"]
    return words


def why_not(game: Game, who: Combatant, action: Action[OptionT], option: OptionT | None = None) -> str | None:
    """Why the action, or this option of it, is not legal."""
    return broken_rule(game, who, action, option) or _lack_of_time(game, who, action, option)


def broken_rule(game: Game, who: Combatant, action: Action[OptionT], option: OptionT | None = None) -> str | None:
    """What stops it however the table counts actions."""
    time, resource = action.cost(game, who, None).time, action.cost(game, who, option).resource
    return (
        action.obstacle(game, who)
        or next(filter(None, (forbids(game, who, time) for forbids in game.rules.handlers(FORBIDS_ACTION))), None)
        or (resource.shortage(game, who) if resource else None)
        or (_against_the_option(game, who, action, option) if option else None)
    )


def _against_the_option(game: Game, who: Combatant, action: Action[OptionT], option: OptionT) -> str | None:
    forbidden = (forbids(game, who, option) for forbids in game.rules.handlers(FORBIDS_OPTION))
    return next(filter(None, forbidden), None) or action.option_obstacle(game, who, option)


def _lack_of_time(game: Game, who: Combatant, action: Action[OptionT], option: OptionT | None) -> str | None:
    return None if game.rules.action_rule == "off" else action.lack_of_time(game, who, option)


def take_action(game: Game, who: Combatant, action: Action[OptionT], option: OptionT) -> None:
    """Check an action, pay for it and set it going. Every command that takes an action ends here."""
    if action.has_card:
        game.open_card()
    enforce(game, broken_rule(game, who, action, option))
    check_time(game, who, action, option)
    ending = spend(game, who, action, option)
    game.push(*action.steps(game, who, option), *ending)


def check_time(game: Game, who: Combatant, action: Action[OptionT], option: OptionT) -> None:
    """Refuse what the turn has no room for, or only remind whoever asked, as the table has chosen."""
    lack = _lack_of_time(game, who, action, option)
    # A GM who acts for somebody out of turn means to, and needs no reminder.
    is_timely = game.is_active(who) or action.cost(game, who, option).time is Time.IMMEDIATE
    if game.rules.action_rule == "enforce":
        enforce(game, lack)
    elif lack and is_timely and not game.forced:
        game.whispers.append(f"{lack} The bot let it go ahead.")


def spend(game: Game, who: Combatant, action: Action[OptionT], option: OptionT) -> list[Step]:
    """Pay for an action that has been checked, and return the steps that end it."""
    cost = action.cost(game, who, option)
    economy.record(game, who, ActionTaken(action.name, cost.time, action.activity, option.way))
    if cost.resource:
        cost.resource.spend(game, who)
    if not action.exerts or cost.time not in economy.SHARES:
        return []
    return [Exert(who.id, "move" if cost.time is Time.MOVE or action.activity is Activity.MOVEMENT else "standard")]


@dataclass(frozen=True)
class TakeAction(Command):
    """Takes any action, by its name and an option's key."""

    action: str
    option: str
    who: Who | None = None
    turn: int | None = None
    force: bool = False

    def run(self, game: Game) -> None:
        require_turn(game, self.turn)
        require_begun(game)
        force(game, self.force)
        who = controlled(game, self.who)
        action = next((action for action in actions_of(game, who) if action.name == self.action), None)
        option = next((o for o in action.candidates(game, who) if o.key == self.option), None) if action else None
        if action is None or option is None:
            raise Refusal(f"That is no longer open to {who}. Choose again.")
        if not (game.is_gm or game.is_active(who) or action.cost(game, who, option).time is Time.IMMEDIATE):
            raise Refusal(f"It is not {who}'s turn{whose_turn(game)}. The GM can act for anyone at any time.")
        take_action(game, who, action, option)
