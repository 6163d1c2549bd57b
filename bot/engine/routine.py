"""The attacks of one action, made one after another, and what to do when the target is gone."""

from collections.abc import Iterable, Sequence

from bot import limits
from bot.engine import hooks, reactions
from bot.engine.attack import Declare, aimed_at, single_attack
from bot.engine.combatant import ActionTaken, Activity, Combatant, Time
from bot.engine.game import Game
from bot.engine.opportunities import after_a_step, shift_towards, step_is_spent
from bot.engine.reactions import Option, Reaction
from bot.engine.records import Record
from bot.engine.ruleset import Flag
from bot.engine.shortlists import rules_on
from bot.engine.state import Attack, Step, Use
from bot.engine.weapons import is_destroyed, routine
from bot.engine.windows import Window
from bot.refusal import Refusal
from bot.sheets.sheet import Weapon
from bot.text import counted


def attacks_in(
    game: Game, who: Combatant, target: Combatant, weapon: Weapon, *, full: bool, tags: Sequence[str] = ()
) -> list[Attack]:
    """The attacks that this action is made of, after the rules have had their say."""
    attacks = [single_attack(who, target, weapon, *tags)]
    if full:
        weapons = routine(game, who, weapon)
        main = next((other for other in weapons if other.kind == "manufactured"), None)
        attacks = [
            Attack(who.id, target.id, each, bonus, tags=["full", *tags, *([] if each is main else ["keeps grip"])])
            for each in weapons
            for bonus in each.bonuses or (None,)
            for _ in range(min(each.count, limits.ATTACKS_ON_A_CARD + 1))
        ]
    for handler in rules_on(game, attacks[0])[hooks.PLANNED] if attacks else ():
        handler(game, attacks)
    return attacks


def within_limit(attacks: list[Attack]) -> list[Attack]:
    if len(attacks) > limits.ATTACKS_ON_A_CARD:
        raise Refusal(f"One card can hold at most {limits.ATTACKS_ON_A_CARD} attacks.")
    return attacks


class Routine(Record, Step, tag="routine"):
    attacker: int
    target: int
    attacks: list[Attack]
    made: int = 0
    asked: bool = False
    despite: str | None = None
    """The attacker's condition that the GM set aside."""

    def run(self, game: Game) -> None:
        who, target = game.get(self.attacker), game.get(self.target)
        self.attacks = [attack for attack in self.attacks if not is_destroyed(who, attack.weapon.name)]
        if not self.attacks or (self.made and game.condition_with(who, Flag.CANNOT_ATTACK) not in (None, self.despite)):
            return
        if self.made and not self.asked and (trouble := self._trouble(game, who, target)):
            self.asked = True
            question = f"{trouble}, with {counted(len(self.attacks), 'attack')} left."
            game.push(Window(reactions.NEW_TARGET, subject=who.id, question=question, pass_label="and stop"), self)
        elif self.asked and self._trouble(game, who, target):
            game.say(f"{who} stops, with {counted(len(self.attacks), 'attack')} unused.")
        else:
            self.made, self.asked = self.made + 1, False
            game.push(Declare(aimed_at(self.attacks.pop(0), target)), self)

    def _trouble(self, game: Game, who: Combatant, target: Combatant) -> str | None:
        if target.removed or game.condition_with(target, Flag.DOWN):
            return f"{target} is down"
        if not game.fight.positions.reaches(game, who, target, self.attacks[0].weapon):
            return f"{target} is out of reach"
        return None


def routine_of(game: Game, who: Combatant) -> Routine:
    return next(s for s in reversed(game.fight.stack) if isinstance(s, Routine) and s.attacker == who.id)


class NewTarget(Reaction):
    """Carry a full attack over to a foe in reach, or to one a 5-ft step away."""

    name, label, timing = "retarget", "Attack", reactions.NEW_TARGET
    cost, is_reaction, spread = 0, False, True

    def candidates(self, game: Game, window: Window) -> Iterable[Combatant]:
        who = game.maybe(window.subject)
        return [who] if who and not game.condition_with(who, Flag.CANNOT_ATTACK) else []

    def options(self, game: Game, window: Window, who: Combatant) -> Sequence[Option]:
        """Keys are the foe's id, and for a step `>` and the square."""
        pending, positions = routine_of(game, who), game.fight.positions
        weapon, may_step = pending.attacks[0].weapon, not step_is_spent(game, who)
        near, stepping = [], []
        for foe in sorted(game.foes(who), key=lambda foe: foe.id != pending.target):
            if foe.is_unseen or game.condition_with(foe, Flag.DOWN):
                continue
            if positions.reaches(game, who, foe, weapon):
                near.append(Option(str(foe.id), foe.name, foe.name))
            elif may_step and (steps := positions.approaches(game, who, foe, weapon)):
                stepping.append(Option(f"{foe.id}>{steps[0].key}", foe.name, f"{foe.name} (5-ft step)"))
        return near + stepping

    def declare(self, game: Game, window: Window, use: Use, option: Option, face: int) -> str:
        who = game.get(use.who)
        routine_of(game, who).target = int(option.key.partition(">")[0])
        return f"{who} takes a 5-ft step to {option.name}" if ">" in option.key else ""

    def resolve(self, game: Game, window: Window, use: Use) -> Sequence[Step]:
        who, (foe, stepping, square) = game.get(use.who), use.option.partition(">")
        if not stepping:
            return ()
        who.actions_taken.append(ActionTaken("step", Time.STEP, Activity.MOVEMENT))
        return [*shift_towards(game, who, game.get(int(foe)), square), *after_a_step(game, who)]
