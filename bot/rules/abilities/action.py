"""Using an ability as an action."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from zlib import crc32

from bot.abilities.ability import Ability
from bot.abilities.triggers import AsAction
from bot.engine.abilities import numbers_for
from bot.engine.actions import ACTIONS, Action, ActionOption, Cost
from bot.engine.combatant import Activity, Combatant, Time
from bot.engine.command import begin_action, visible
from bot.engine.game import Game
from bot.engine.names import come_out_of_hiding
from bot.engine.resources import AbilityResources
from bot.engine.state import Step
from bot.engine.status import per_status
from bot.grid.board import is_unlocated, whereabouts
from bot.grid.templates import Template
from bot.rules.abilities.aim import likeliest_first, needs_targets, out_of_range
from bot.rules.abilities.areas import AreaAims, code_of
from bot.rules.abilities.cast_steps import BeginCasting
from bot.rules.abilities.outcomes import obstacle_to
from bot.rules.abilities.resolution import Resolution
from bot.rules.abilities.summary import is_helpful
from bot.rules.abilities.triggers import triggered_by
from bot.rules.effects.traits import RAGE
from bot.rules.initiative.hidden import if_all_unseen
from bot.rules.registry import common_rule
from bot.text import keyword, listed

DEFENSIVELY = "defensively"
_SHOWN_NAMES = 8

rule = common_rule()


def key_of(name: str) -> int:
    """Stands for an ability's name in a button's id."""
    return crc32(keyword(name).encode())


def seen_names(targets: Sequence[Combatant], preposition: str) -> str:
    seen = [who.name for who in targets if not who.is_unseen]
    return f" {preposition} {listed(seen, most=4)}" if seen else ""


@dataclass(frozen=True)
class AbilityOption(ActionOption):
    """Its `way` is DEFENSIVELY or empty."""

    others: tuple[Combatant, ...] = ()
    """The targets after the first."""
    template: Template | None = None
    """An area on the map. The targets are then only those that the user can see in it."""

    @classmethod
    def at(cls, targets: Sequence[Combatant], way: str = "", template: Template | None = None) -> "AbilityOption":
        return cls(next(iter(targets), None), way, tuple(targets[1:]), template)

    @property
    def key(self) -> str:
        return f"{code_of(self.template)}:{self.way}" if self.template else super().key

    @property
    def targets(self) -> list[Combatant]:
        return [self.target, *self.others] if self.target else []


class AbilityAction(Action[AbilityOption]):
    def __init__(self, ability: Ability) -> None:
        self.ability, self.key = ability, key_of(ability.name)
        self.name, self.label, self.time = f"ability {self.key}", ability.name, Time(ability.cost.action)
        self.activity = Activity.ATTACK if self.time in (Time.STANDARD, Time.FULL_ROUND) else Activity.MINOR

    def cost(self, game: Game, who: Combatant, option: AbilityOption | None) -> Cost:
        is_poured = self.ability.item == "potion" and option is not None and option.target is not who
        return Cost(Time.FULL_ROUND if is_poured else self.time, AbilityResources(self.ability))

    def obstacle(self, game: Game, who: Combatant) -> str | None:
        is_cast = self.ability.needs_concentration or (self.ability.spell and not self.ability.item)
        rages = is_cast and who.effect(RAGE)
        return super().obstacle(game, who) or (
            f"{who} is raging, and cannot concentrate on a spell." if rages else None
        )

    def candidates(self, game: Game, who: Combatant) -> Iterator[AbilityOption]:
        if aims := AreaAims.of(game, who, self.ability):
            yield from (AbilityOption.at(aims.seen_caught(each), template=each) for each in aims.best)
        else:
            yield from self.by_name(game, who)

    def by_name(self, game: Game, who: Combatant) -> Iterator[AbilityOption]:
        """The candidates for a user who names the targets, as anyone may."""
        if needs_targets(self.ability):
            yield from map(AbilityOption, likeliest_first(game, who, self.ability, visible(game)))
        else:
            yield AbilityOption(who if self.ability.targets.kind == "self" else None)

    def option_obstacle(self, game: Game, who: Combatant, option: AbilityOption) -> str | None:
        if option.template and (aims := AreaAims.of(game, who, self.ability)):
            return aims.obstacle(option.template)
        far = next(filter(None, (out_of_range(game, who, self.ability, target) for target in option.targets)), None)
        return far or obstacle_to(game, who, self.ability, option.targets)

    def steps(self, game: Game, who: Combatant, option: AbilityOption) -> Sequence[Step]:
        ability, targets, numbers = self.ability, option.targets, numbers_for(game, who, self.ability)
        if any(target.side != who.side for target in targets) and not ability.attack:
            come_out_of_hiding(game, who)
        begin_action(game, f"{who}'s {ability.name}")
        whom = seen_names(targets if targets != [who] else [], "on" if is_helpful(numbers) else "at")
        title = (
            f"{who} {'casts' if (ability.is_spell or ability.spell) and not ability.item else 'uses'} {ability.name}"
        )
        resolution = Resolution(ability, who.id, [target.id for target in targets])
        if (template := option.template) and (aims := AreaAims.of(game, who, ability)):
            resolution.template, resolution.targets = template, [other.id for other in aims.caught(template)]
            resolution.sheltered = [other.id for other in aims.sheltered(template)]
            seen = [other.name for other in targets if not is_unlocated(game, other)]
            game.say(title + whereabouts(game, who, f" {aims.aimer.words(template)}"), "title")
            game.say(
                f"{if_all_unseen([who])}It catches {listed(seen, most=_SHOWN_NAMES) if seen else 'nobody in sight'}."
            )
        else:
            game.say(title + whom, "title")
        return [BeginCasting(resolution, option.way == DEFENSIVELY and ability.needs_concentration)]


@per_status
def ability_actions(game: Game, who: Combatant) -> list[AbilityAction]:
    return [AbilityAction(ability) for ability, _ in triggered_by(game, who, AsAction)]


rule.on(ACTIONS)(ability_actions)
