"""Using an ability as an action: the opening that casting gives, and the ability going off."""

from collections.abc import Callable

from bot.engine import hooks
from bot.engine.combatant import Combatant
from bot.engine.damage import DamageTaken
from bot.engine.game import Game
from bot.engine.opportunities import provoke
from bot.engine.records import Record
from bot.engine.ruleset import Flag, Hook
from bot.engine.state import Step
from bot.rules.abilities import concentration
from bot.rules.abilities.disruption import disrupted, spellbreakers
from bot.rules.abilities.lingering import leave_area
from bot.rules.abilities.resolution import Resolution
from bot.rules.abilities.resolver import Resolve
from bot.rules.registry import common_rule

AROUND_THE_RELEASE: Hook[Callable[[Game, Resolution, list[Step]], list[Step]]] = Hook()
"""Given the steps in which an ability goes off, return them with any that come before or after."""

rule = common_rule()


class BeginCasting(Record, Step, tag="begin casting"):
    resolution: Resolution
    defensively: bool = False

    def run(self, game: Game) -> None:
        who, spell = self.resolution.who(game), self.resolution.ability
        assert who
        checks = concentration.hindrances(game, who, spell) if spell.needs_concentration else []
        # Rolled whoever threatens, or the roll itself would tell of a hidden foe.
        guard = (
            disrupted(game, who, concentration.defensive_check(game, who, spell))
            if spell.provokes and self.defensively
            else None
        )
        if not all(concentration.holds(game, who, spell, check) for check in checks):
            return
        if guard and not concentration.holds(game, who, spell, guard):
            game.push(*spellbreakers(game, who))
        else:
            self.resolution.forced = bool(game.condition_with(who, Flag.CANNOT_ATTACK))
            opening = provoke(game, who, "by casting") if spell.provokes and not self.defensively else []
            release: list[Step] = [FinishCasting(self.resolution)]
            for surround in game.rules.handlers(AROUND_THE_RELEASE):
                release = surround(game, self.resolution, release)
            game.push(*opening, *release)


class FinishCasting(Record, Step, tag="release spell"):
    resolution: Resolution
    blows: list[int] = []
    """The damage of each hit taken while casting."""
    is_countered: bool = False

    def run(self, game: Game) -> None:
        who, spell = self.resolution.who(game), self.resolution.ability
        assert who
        if (who.removed or not self.resolution.forced) and (state := game.condition_with(who, Flag.CANNOT_ATTACK)):
            game.say(f"Lost: {who} is {state}, and {spell.name} does not go off.", "result")
            return
        if self.is_countered:
            game.say(f"Countered: {spell.name} does not go off.", "result")
            return
        checks = (concentration.injury_check(game, who, spell, taken) for taken in self.blows)
        if all(concentration.holds(game, who, spell, check) for check in checks):
            leave_area(game, self.resolution)
            game.push(Resolve(self.resolution))


@rule.on(hooks.HURT)
def _distracted(game: Game, who: Combatant, harm: DamageTaken) -> None:
    for step in game.fight.stack if harm.taken else ():
        if (
            isinstance(step, FinishCasting)
            and step.resolution.user == who.id
            and step.resolution.ability.needs_concentration
        ):
            step.blows.append(harm.taken)
