"""A fight in play: its state, rules and dice, who is asking, and what has been said so far."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Concatenate, ParamSpec, Self, TypeVar

from msgspec.structs import replace

from bot import dice
from bot.engine import hooks
from bot.engine.combatant import HIDDEN, Combatant, Note
from bot.engine.lines import Gist, Line, LineKind, line, secret
from bot.engine.modifiers import Modifier, Stat, stacked, total
from bot.engine.read_only import Answers, ReadOnly, per_combatant
from bot.engine.ruleset import Flag, Hook, Rulebook, Vitals
from bot.engine.senses import PIERCING, SIGHTLESS, senses_reaching
from bot.engine.shortlists import handlers_in_play, rules_for, rules_on, shortlists_of
from bot.engine.state import ActionRecord, Attack, Fight, Step, Use
from bot.engine.status import Status, per_status, status_of
from bot.sheets.sheet import Sheet

P = ParamSpec("P")
T = TypeVar("T")
_MOST_PIPS = 6
_UNKNOWN = object()
_BLIND = Flag.BLIND
_specials = attrgetter("specials")


@dataclass(frozen=True, slots=True)
class Actor:
    id: int
    manager: bool = False
    """Has Manage Server, and so may take an encounter over."""
    gm_role: bool = False


CLOCK = Actor(0)


def no_dice(sides: int) -> int:
    raise RuntimeError("looking at a fight must not roll dice")


class Game:
    """Lives for one command. If the command is refused, the game is thrown away with whatever it changed."""

    def __init__(
        self,
        fight: Fight,
        sheets: Mapping[str, Sheet],
        rulebook: Rulebook,
        *,
        actor: Actor = CLOCK,
        roll: dice.Roll = no_dice,
        revision: int = 0,
    ) -> None:
        self.rulebook, self.actor = rulebook, actor
        self._sheets, self._roll = sheets, roll
        self.new_sheets: dict[str, Sheet] = {}
        self.answers: Answers | None = None
        """What `cached` has worked out, while the fight is read-only."""
        self.start_command(revision)
        self.load(fight)

    def start_command(self, revision: int) -> None:
        self.revision = revision
        self.events: list[Line] = []
        self.notice: list[Line] = []
        self.whispers: list[str] = []
        self.action_label: Line | None = None
        self.rolled = False
        self.forced = False
        self.in_steps = False
        """Whether the command itself is over, and the steps that follow from it are running."""
        self.scratch: dict[type, object] = {}
        """What a rule has to remember during this one command, by its type."""
        self.page = self.notice
        """Where lines are shown: the answer to the command, the action's card or the turn's."""

    def load(self, fight: Fight) -> None:
        """Take up a fight, or the same one again after its roster or rules changed."""
        self.fight = fight
        self._by_id = {who.id: who for who in (*fight.departed, *fight.combatants)}
        self.get: Callable[[int], Combatant] = self._by_id.__getitem__
        """A combatant by its id, even one that has left."""
        self.rules = self.rulebook(fight.settings)
        for fitted in self.rules.handlers(hooks.FOR_THIS_FIGHT):
            self.rules = fitted(self)
        self.shortlists = shortlists_of(self.rules)

    def imagining(self, fight: Fight) -> Self:
        """A game for looking at the same combatants with another action or other positions. It has no dice."""
        imagined = object.__new__(type(self))
        imagined.__dict__ = vars(self).copy()
        imagined.fight, imagined._roll = fight, no_dice
        if self.answers is None or fight.positions is not self.fight.positions:
            imagined.answers = {}
        return imagined

    def read_only(self, answers: Answers | None = None) -> ReadOnly:
        """Inside, nothing may change the fight, and so each answer of `cached` is worked out only once.

        `answers` carries them over from an earlier block, since which nothing has changed.
        """
        return ReadOnly(self, {} if answers is None else answers)

    def cached(self, key: Hashable, work: Callable[..., T], *args: object) -> T:
        if (answers := self.answers) is None:
            return work(*args)
        if (answer := answers.get(key, _UNKNOWN)) is _UNKNOWN:
            answer = answers[key] = work(*args)
        return answer  # type: ignore[no-any-return]

    # Combatants

    def maybe(self, combatant_id: int | None) -> Combatant | None:
        """The combatant, if it is still in the fight."""
        who = self._by_id.get(combatant_id or 0)
        return None if who is None or who.removed else who

    def sheet(self, who: Combatant) -> Sheet:
        try:
            return self._sheets[who.sheet]
        except KeyError:
            return self.new_sheets[who.sheet]

    def any_sheet_has_specials(self) -> bool:
        """False only if nobody in the fight has any. It does not go through the combatants."""
        return any(map(_specials, self._sheets.values())) or any(map(_specials, self.new_sheets.values()))

    def store(self, sheet: Sheet) -> str:
        key = sheet.key
        if key not in self._sheets:
            self.new_sheets[key] = sheet
        return key

    def foes(self, who: Combatant) -> list[Combatant]:
        side = who.side
        return [other for other in self.fight.combatants if other.side != side]

    def allies(self, who: Combatant) -> list[Combatant]:
        side = who.side
        return [other for other in self.fight.combatants if other.side == side and other is not who]

    def with_note(self, kind: type[Note]) -> list[Combatant]:
        """Those for whom this rule keeps any state."""
        tag = kind.stored_as
        return [who for who in self.fight.combatants if tag in who.notes]

    @property
    def active(self) -> list[Combatant]:
        """Whose turn it is: one combatant, or a group."""
        turn = self.fight.turn
        return [who for who in map(self._by_id.get, turn.members) if who and not who.removed] if turn else []

    def is_active(self, who: Combatant) -> bool:
        return self.fight.turn is not None and who.id in self.fight.turn.members

    @property
    def is_gm(self) -> bool:
        return self.actor.gm_role or self.fight.table.has_gm(self.actor.id)

    def fire(self, hook: Hook[Callable[Concatenate["Game", P], None]], *args: P.args, **kwargs: P.kwargs) -> None:
        if hook not in self.shortlists.hooks:
            handlers = self.rules.handlers(hook)
        elif not args:
            handlers = handlers_in_play(self, hook)
        elif isinstance(about := args[0], Attack):
            handlers = rules_on(self, about)[hook]
        else:
            handlers = rules_for(self, about)[hook] if isinstance(about, Combatant) else self.rules.handlers(hook)
        for handler in handlers:
            handler(self, *args, **kwargs)

    # What the rules make of them

    def status(self, who: Combatant) -> Status:
        """Looked up afresh. While the fight is read-only, it can then be found in `answers` by the combatant's id."""
        status = status_of(self.rules, self._sheets.get(who.sheet) or self.sheet(who), who)
        if self.answers is not None:
            self.answers[who.id] = status
        return status

    @per_status
    def conditions(self, who: Combatant) -> list[str]:
        names = [*self.rules.health.conditions(self, who), *(effect.name for effect in who.effects)]
        for handler in rules_for(self, who)[hooks.CONDITIONS]:
            names += handler(self, who)
        return list(dict.fromkeys(names))

    def condition_with(self, who: Combatant, *flags: Flag) -> str | None:
        """The first condition that has one of these flags."""
        # No question is asked more often, so it does for itself what `per_status` would.
        status = (self.answers and self.answers.get(who.id)) or self.status(who)
        try:
            found: str | None = status[flags]
        except KeyError:
            found = self.status(who)[flags] = self._first_condition_with(who, flags)
        return found

    def _first_condition_with(self, who: Combatant, flags: tuple[Flag, ...]) -> str | None:
        if who.removed:
            return "out of the fight"
        known = self.rules.conditions
        for name in self.conditions(who):
            if name in known and not known[name].flags.isdisjoint(flags):
                return name
        return None

    def cannot_see(self, viewer: Combatant, who: Combatant) -> bool:
        """No sense finds the hidden: the GM says who notices them."""
        known, is_blind, veils = self.rules.conditions, self.condition_with(viewer, _BLIND), []
        for e in who.effects:
            if e.name in known and Flag.UNSEEN in known[e.name].flags and (not e.towards or viewer.id in e.towards):
                veils.append(e.name)
        if not (is_blind or veils):
            return False
        keen = SIGHTLESS if is_blind else SIGHTLESS | PIERCING
        return HIDDEN in veils or keen.isdisjoint(senses_reaching(self, viewer, who))

    @per_combatant
    def modifiers(self, who: Combatant) -> list[Modifier]:
        """Everything that applies whoever the opponent is, before stacking."""
        found = [*self._given_by_its_state(who)]
        for handler in rules_for(self, who)[hooks.STANDING]:
            found += handler(self, who)
        return found

    @per_status
    def _given_by_its_state(self, who: Combatant) -> list[Modifier]:
        known = self.rules.conditions
        found = [modifier for name in self.conditions(who) if name in known for modifier in known[name].modifiers]
        return found + [modifier for effect in who.effects for modifier in effect.modifiers]

    def bonus(self, who: Combatant, *stats: Stat) -> int:
        return total(stacked(modifier for modifier in self.modifiers(who) if modifier.stat in stats))

    @per_status
    def vitals(self, who: Combatant) -> Vitals:
        return self.rules.health.vitals(self, who)

    @per_status
    def pool(self, who: Combatant) -> int:
        given = (m for effect in who.effects for m in effect.modifiers if m.stat is Stat.REACTIONS)
        return max(self.rules.pool(self, who) + (total(stacked(given)) if who.effects else 0), 0)

    def reactions(self, who: Combatant) -> int:
        left = self.pool(who) - who.reactions_spent
        return left if left > 0 else 0

    def pips(self, who: Combatant) -> str:
        """The pool as `●●○`, with any other budget beside it."""
        left, pool = self.reactions(who), self.pool(who)
        marks = f"●{left}/{pool}" if pool > _MOST_PIPS else "●" * left + "○" * (pool - left)
        others = [mark for handler in self.rules.handlers(hooks.BUDGETS) for mark in handler(self, who)]
        return " ".join([marks, *others]).strip()

    # The action in progress

    def push(self, *steps: Step) -> None:
        """Run these next, in this order."""
        self.fight.stack += reversed(steps)

    def attack(self, attack_id: str) -> Attack:
        for attack in self.fight.action.attacks:
            if attack.id == attack_id:
                return attack
        raise LookupError(f"no attack {attack_id!r} is in progress")

    def uses(self, attack: Attack) -> list[Use]:
        uses = self.fight.action.uses
        return [use for use in uses if use.attack == attack.id] if uses else []

    def open_card(self) -> None:
        """Start a new card, unless this is an interruption of the one in progress."""
        if not self.fight.stack:
            self.fight.action = ActionRecord(id=self.revision)
        self.page = self.fight.action.lines

    # Dice

    def roll(self, sides: int, purpose: str = "") -> int:
        """A die that a step rolls after an attack is kept, and shows the same if the card is played again."""
        action = self.fight.action
        if not (self.in_steps and action.made):
            return self._roll_afresh(sides)
        kind = f"{purpose} d{sides}"
        count = action.thrown[kind] = action.thrown.get(kind, 0) + 1
        if (key := f"{kind} {count}") not in action.dice:
            action.dice[key] = self._roll_afresh(sides)
        return action.dice[key]

    def _roll_afresh(self, sides: int) -> int:
        self.rolled = True
        return self._roll(sides)

    def roll_for(self, attack: Attack, purpose: str, pools: dice.Dice) -> int:
        """Roll for an attack, unless that roll was already made. Only the dice are kept, not the flat part."""
        kept, key = self.fight.action.dice, f"{attack.id}:{purpose}"
        if key not in kept:
            kept[key] = pools.roll(self._roll_afresh).total - pools.flat
        return kept[key] + pools.flat

    # Words

    def say(self, marked: str, kind: LineKind = "note", gist: Gist | None = None) -> None:
        if not self.rules.is_watched:
            return
        on_card = self.page is self.fight.action.lines
        said = line(marked, kind, max(len(self.fight.action.attacks) - 1, 0) if on_card else 0)
        if said.public and self._is_about_the_hidden(said):
            said = replace(said, public="", full=said.text(secrets=True))
        self.events.append(said)
        self.page.append(replace(said, gist=gist.masked()) if gist and on_card and said.public else said)

    def _is_about_the_hidden(self, said: Line) -> bool:
        """Under a title that only the GM sees, a line is the GM's too, until one names somebody who is seen."""
        page = self.page
        if not page or page[0].kind != "title" or any(earlier.public for earlier in page):
            return False
        seen = (re.escape(who.name) for who in self._by_id.values() if not who.is_unseen)
        return not any(re.search(rf"(?<!\w){name}(?!\w)", said.public) for name in seen)

    def is_secret(self, who: Combatant) -> bool:
        return who.owner is None and not self.fight.settings.open

    def hide(self, who: Combatant, text: str, otherwise: str = "") -> str:
        """Text that gives away this combatant's numbers."""
        return secret(text, otherwise) if self.rules.is_watched and self.is_secret(who) else text
