"""A window: a pause in which those who have a choice make it."""

from collections.abc import Callable, Sequence

from bot.dice import Dice, Pool
from bot.engine import hooks
from bot.engine.attack_math import MANEUVER, OPPOSED
from bot.engine.combatant import Combatant, Noted
from bot.engine.damage import damage_type
from bot.engine.game import Game
from bot.engine.lines import Gist
from bot.engine.modifiers import AGAINST_THE_DAMAGE, Stat
from bot.engine.reactions import PROVOKED, Decision, Offer, Option, Reaction
from bot.engine.read_only import Answers
from bot.engine.records import Record
from bot.engine.ruleset import Flag, Hook
from bot.engine.shortlists import handlers_in_play
from bot.engine.state import Attack, Step, Use
from bot.engine.weapons import is_destroyed
from bot.refusal import Refusal

_OF_THE_DAMAGE = AGAINST_THE_DAMAGE | {Stat.DAMAGE}


class Ping(Record):
    """Users who became needed at one revision, and so are mentioned in one message."""

    revision: int
    users: list[int]
    reminder: bool = False


class Window(Noted, Step, tag="window"):
    """Choices are never stored: they are worked out again whenever the window is looked at."""

    timing: str
    attack: str = ""
    subject: int | None = None
    """Whom it is about, if not an attack: the one who provoked, or who has to choose."""
    among: list[int] = []
    question: str = ""
    pass_label: str = ""
    """Follows `Pass`, where passing needs explaining."""
    number: int = 0
    """Its place among the windows of this card, once it is reached."""
    id: int = 0
    """The revision at which it was shown. Buttons carry it, and it never repeats."""
    done: list[int] = []
    declined: list[tuple[int, str]] = []
    closed: bool = False
    asked: list[int] = []
    calls: list[Ping] = []
    clock: int = 0
    """The revision at which its time began to run, or 0 while it is paused."""
    extra_seconds: int = 0

    def waits(self, game: Game) -> bool:
        if not self.number:
            game.fight.action.windows += 1
            self.number = game.fight.action.windows
        return self.consult(game, hooks.ORDERS)

    def run(self, game: Game) -> None:
        if not (declared := self.uses(game)):
            return
        declared.sort(key=lambda use: game.get(use.who).rank, reverse=True)
        resolving = [(use, game.rules.reaction(use.reaction)) for use in declared]
        game.push(*(step for use, reaction in resolving if reaction for step in reaction.resolve(game, self, use)))

    def was_idle(self, game: Game) -> bool:
        return self.timing not in game.rules.reactions_at or not self.uses(game)

    def uses(self, game: Game) -> list[Use]:
        uses = game.fight.action.uses
        return [use for use in uses if use.window == self.number] if uses else []

    def offers(self, game: Game, only: Combatant | None = None) -> list[Offer]:
        """Every choice still open, in the ruleset's order of reactions."""
        if self.closed or self.timing not in game.rules.reactions_at:
            return []
        if game.answers is None:
            with game.read_only():
                return self._offers(game, only)
        if self is not open_window(game):
            return self._offers(game, only)
        return game.cached(("offers", only and only.id, len(self.declined)), self._offers, game, only)

    def _offers(self, game: Game, only: Combatant | None) -> list[Offer]:
        settled = set(self.declined)
        for use in game.fight.action.uses:
            if use.window == self.number:
                settled.add((use.who, use.reaction))
        found: dict[tuple[int, str], Offer] = {}
        for reaction in game.rules.reactions_at[self.timing]:
            for who in reaction.shortlist(game, self):
                if (only and who is not only) or who.id in self.done or (who.id, reaction.name) in settled:
                    continue
                if reaction.cost > (left := game.reactions(who)) and reaction.name not in who.allowed:
                    continue
                if reaction.parts and not all((who.id, part) in found for part in reaction.parts):
                    continue
                if not self.obstacle(game, who, reaction) and (ways := self._open(game, who, reaction, left)):
                    found[who.id, reaction.name] = Offer(who, reaction, ways)
        return [] if found and self.attack and called_off(game, game.attack(self.attack)) else list(found.values())

    def obstacle(self, game: Game, who: Combatant, reaction: Reaction) -> str | None:
        """The rule that keeps a candidate from a reaction, apart from its price."""
        if who.removed:
            return f"{who} has left the fight."
        if self.attack and self.timing != PROVOKED and (reason := futility(game.attack(self.attack), reaction)):
            return reason
        if reaction.name in who.allowed:
            return None
        for forbids in _limits(game) if reaction.is_reaction else ():
            if reason := forbids(game, self, who, reaction):
                return reason
        return reaction.obstacle(game, self, who)

    def why_not(self, game: Game, who: Combatant, reaction: Reaction) -> str:
        """Why a reaction that is not among the offers is not."""
        if who.id in self.done:
            return f"{who} has already answered."
        if reaction.timing != self.timing or not any(other is who for other in reaction.candidates(game, self)):
            return f"{reaction.label} is not for {who} at this point."
        if any(use.who == who.id and use.reaction == reaction.name for use in self.uses(game)):
            return f"{who} has already used {reaction.label} here."
        if (who.id, reaction.name) in self.declined:
            return f"{who} passed on {reaction.label} in advance, by a standing order or an earlier answer."
        if reason := self.obstacle(game, who, reaction):
            return reason
        offered = {offer.reaction.name for offer in self.offers(game, who)}
        if missing := [part for name in reaction.parts if name not in offered and (part := game.rules.reaction(name))]:
            return self.why_not(game, who, missing[0])
        if self._ways(game, who, reaction):
            return f"{who} has {'too few' if game.reactions(who) else 'no'} reactions left until their next turn."
        return f"{who} has no way to use {reaction.label} here."

    def take(self, game: Game, offer: Offer, key: str | None = None, reason: str = "") -> None:
        """Pay for a reaction and declare it."""
        who, reaction = offer.who, offer.reaction
        option = next((option for option in offer.options if key in (None, option.key)), None)
        if option is None:
            raise Refusal(f"That way to {reaction.label} is no longer open. Choose again.")
        if reaction.parts:
            self.decide(game, who, Decision([(name, None) for name in reaction.parts], reason=reason))
            return
        cost = min(reaction.price(game, self, who, option), game.reactions(who))
        who.reactions_spent += cost
        if reaction.name in who.allowed:
            who.allowed.remove(reaction.name)
        outcomes = reaction.outcomes(game, self, who, option)
        face = self._roll(game, f"{reaction.name} {who.id}", len(outcomes)) if len(outcomes) > 1 else 0
        if reaction.changes and len(outcomes) == 1 and not any(outcomes):
            raise TypeError(f"{type(reaction).__qualname__} gives no modifier for its changes")
        if undeclared := [m.stat.name for m in outcomes[face - 1] if m.stat not in reaction.changes]:
            raise TypeError(f"{type(reaction).__qualname__}.changes has to list {undeclared[0]}")
        target = game.attack(self.attack).target if self.attack else None
        use = Use(who.id, reaction.name, self.number, option.key, self.attack, target, [*outcomes[face - 1]], cost)
        game.fight.action.uses.append(use)
        words = reaction.declare(game, self, use, option, face)
        if game.rules.is_watched and (words := words or (reason and f"{who}: {reaction.label} {option.name}".strip())):
            left = game.hide(who, f" {game.pips(who)}") if reaction.is_reaction else ""
            in_full = words + (reason and f" ({reason})")
            # The roll's sums name a monster that adds to it, which is all that the table needs to know.
            is_itemised = game.is_secret(who) and {modifier.stat for modifier in use.modifiers} == {Stat.ATTACK}
            sums = "" if is_itemised else game.hide(who, in_full, words)
            game.say(in_full + left, "reaction", Gist("aside", "", sums, self.attack) if reaction.changes else None)
        game.fire(hooks.REACTED, use)

    def decide(self, game: Game, who: Combatant, decision: Decision, offers: list[Offer] | None = None) -> list[str]:
        """Returns the names of what was taken. `offers` are its offers as they stand, if the caller has them."""
        taken = []
        for name, key in decision.take:
            offer = next((offer for offer in offers or self.offers(game, who) if offer.reaction.name == name), None)
            if offer and any(key in (None, option.key) for option in offer.options):
                self.take(game, offer, key, decision.reason)
                taken.append(name)
                offers = None
        self.declined += [(who.id, name) for name in decision.decline if (who.id, name) not in self.declined]
        return taken

    def consult(
        self, game: Game, hook: Hook[Callable[[Game, "Window", Combatant, list[Offer]], Decision | None]]
    ) -> bool:
        """Let the rules answer for each combatant that has a choice, and say whether any offer remains."""
        if self.timing not in game.rules.reactions_at:
            return False
        answers: Answers = {}
        with game.read_only(answers):
            if not (at_first := self.offers(game)):
                return False
        by_chooser: dict[int, list[Offer]] = {}
        for offer in at_first:
            by_chooser.setdefault(offer.who.id, []).append(offer)
        any_taken = unanswered = False
        for first in by_chooser.values():
            who = first[0].who
            # One combatant's reaction can close another's choice.
            offers = self.offers(game, who) if any_taken else first
            for handler in game.rules.handlers(hook):
                if not (own := [offer for offer in offers if not offer.reaction.parts]):
                    break
                with game.read_only(answers):
                    decision = handler(game, self, who, own)
                if decision and (decision.take or decision.decline):
                    settled = {*self.decide(game, who, decision, own), *decision.decline}
                    if decision.take:
                        any_taken, answers = True, {}
                    if settled.issuperset([offer.reaction.name for offer in own]):
                        offers = []
                        break
                    with game.read_only(answers):
                        offers = self.offers(game, who)
            unanswered |= bool(offers)
        if not any_taken and not unanswered:
            return False
        with game.read_only(answers):
            if not (now := self.offers(game)) or not any_taken:
                return bool(now)
        # One reaction can make another worth taking, as a Dodge does for Aid Attack.
        put = {(offer.who.id, offer.reaction.name) for offer in at_first}
        is_new = any((offer.who.id, offer.reaction.name) not in put for offer in now)
        return self.consult(game, hook) if is_new else unanswered

    def awaited_users(self, game: Game) -> list[int]:
        return list(dict.fromkeys(offer.who.owner or game.fight.table.gm for offer in self.offers(game)))

    def show(self, game: Game) -> None:
        """Play has stopped here: start the clock, and note who has to be told."""
        if not self.id:
            self.id = self.clock = game.revision
            game.fight.action.windows_shown += 1
        new = [user for user in self.awaited_users(game) if user not in self.asked]
        self.asked += new
        if absent := [user for user in new if user != game.actor.id]:
            self.calls.append(Ping(game.revision, absent))

    def withdraw(self) -> None:
        """Kill the buttons shown so far. If the window is reached again, it is shown afresh."""
        self.id, self.asked, self.calls, self.extra_seconds = 0, [], [], 0

    def _roll(self, game: Game, purpose: str, sides: int) -> int:
        if not self.attack:
            return game.roll(sides)
        return game.roll_for(game.attack(self.attack), purpose, Dice((Pool(1, sides),)))

    def _ways(self, game: Game, who: Combatant, reaction: Reaction) -> Sequence[Option]:
        only_strikes = not reaction.changes and type(reaction).strike is not Reaction.strike
        return () if only_strikes and not reaction.strike(game, self, who) else reaction.options(game, self, who)

    def _open(self, game: Game, who: Combatant, reaction: Reaction, left: int) -> list[Option]:
        options = self._ways(game, who, reaction)
        return [o for o in options if reaction.name in who.allowed or reaction.price(game, self, who, o) <= left]


def _limits(game: Game) -> list[Callable[[Game, Window, Combatant, Reaction], str | None]]:
    return game.cached(hooks.FORBIDS, handlers_in_play, game, hooks.FORBIDS)


def futility(attack: Attack, reaction: Reaction) -> str | None:
    """Why a reaction would do nothing about this attack. Not even the GM can have it paid for then."""
    if MANEUVER in attack.tags and not reaction.against_maneuvers:
        return f"{reaction.label} does not work against a maneuver."
    for stat in reaction.changes:
        if not _why_not_counted(attack, stat):
            return None
    if not reaction.changes:
        return None
    return f"{reaction.label} would change nothing: {_why_not_counted(attack, reaction.changes[0])}."


def _why_not_counted(attack: Attack, stat: Stat) -> str | None:
    weapon, is_maneuver = attack.weapon, MANEUVER in attack.tags
    if stat in _OF_THE_DAMAGE:
        if not (attack.blow.amount if attack.blow else weapon.damage or (weapon.riders and stat is Stat.SOFTENING)):
            return "a maneuver deals no damage" if is_maneuver else "this attack deals no damage"
        return "this attack deals no weapon damage for DR to stop" if damage_type(weapon) and stat is Stat.DR else None
    if attack.bonus is None:
        return "this attack makes no roll"
    if OPPOSED in attack.tags:
        return "this is an opposed check, and meets no AC"
    if not weapon.damage and stat is Stat.CONFIRM:
        return "this attack cannot be a critical hit"
    return "this attack does not meet CMD" if stat is Stat.CMD and (weapon.touch or not is_maneuver) else None


def open_window(game: Game) -> Window | None:
    top = game.fight.stack[-1] if game.fight.stack else None
    return top if isinstance(top, Window) else None


def called_off(game: Game, attack: Attack) -> str | None:
    """Why an attack cannot go on."""
    attacker, target = game.get(attack.attacker), game.get(attack.target)
    if attack.cancelled:
        return "it was cancelled"
    if target.removed:
        return f"{target} is out of the fight"
    if attack.rolled_with is None:
        if (state := game.condition_with(attacker, Flag.CANNOT_ATTACK)) and state != attack.despite:
            return f"{attacker} is {state}"
        if attacker.wear and is_destroyed(attacker, attack.weapon.name):
            return f"{attacker}'s {attack.weapon.name} is destroyed"
        if game.condition_with(target, Flag.DEAD) and "forced" not in attack.tags:
            return f"{target} is dead"
    return None
