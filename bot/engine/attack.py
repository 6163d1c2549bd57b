"""One attack, step by step."""

from msgspec.structs import replace

from bot.engine import damage, hooks, reactions
from bot.engine.abilities import can_be_critical
from bot.engine.attack_math import AttackMath, hits
from bot.engine.attack_roll import D20, REROLLED, AttackRoll
from bot.engine.combatant import HIDDEN, Combatant
from bot.engine.game import Game
from bot.engine.lines import Gist
from bot.engine.modifiers import AGAINST_THE_ROLL, Stat, stacked, term, total
from bot.engine.names import come_out_of_hiding
from bot.engine.opportunities import provoke
from bot.engine.records import Record
from bot.engine.ruleset import Flag
from bot.engine.shortlists import rules_on
from bot.engine.state import COUNTERATTACK, Attack, Step, Use
from bot.engine.weapons import take_up, with_wear
from bot.engine.windows import Window, called_off
from bot.sheets.sheet import Weapon
from bot.sheets.specials.cutting import note_left
from bot.text import listed

_TITLES = {"opportunity": "takes an attack of opportunity on", "charge": "charges"}
_OCCASIONS = {"opportunity": "attack of opportunity", "charge": "charge"}
_VERDICTS = (("Miss", "misses"), ("Hit", "hits"), ("Critical hit", "critically hits"))


def single_attack(who: Combatant, target: Combatant, weapon: Weapon, *tags: str) -> Attack:
    """One attack at the full bonus."""
    return Attack(who.id, target.id, weapon, weapon.bonuses[0] if weapon.bonuses else None, tags=list(tags))


class Declare(Record, Step, tag="declare"):
    attack: Attack
    verb: str = ""

    def run(self, game: Game) -> None:
        attack, action = self.attack, game.fight.action
        who, target = game.get(attack.attacker), game.get(attack.target)
        action.made[who.id] = action.made.get(who.id, 0) + 1
        attack.id, attack.weapon = f"{who.id}.{action.made[who.id]}", with_wear(who, attack.weapon)
        if "forced" in attack.tags:
            attack.despite = game.condition_with(who, Flag.CANNOT_ATTACK)
        if hiding := who.effect(HIDDEN):
            # Attacking gives a hiding place away, but this attack still comes unseen.
            attack.unseen_by = hiding.towards or [other.id for other in game.fight.combatants]
            come_out_of_hiding(game, who)
        if "keeps grip" not in attack.tags:
            take_up(game, who, attack.weapon)
        action.attacks.append(attack)
        if game.rules.is_watched:
            self._announce(game, who, target)
        game.fight.positions.attack_declared(game, attack)
        game.push(
            Window(reactions.BEFORE_ROLL, attack.id),
            BeforeRoll(attack.id),
            RollToHit(attack.id),
            Window(reactions.AFTER_ATTACK, attack.id),
            Finish(attack.id),
        )
        if attack.weapon.ranged and "unprovoking" not in attack.tags:
            game.push(*provoke(game, who, "by making a ranged attack", attack=attack.id))
        game.fire(hooks.DECLARED, attack)

    def _announce(self, game: Game, who: Combatant, target: Combatant) -> None:
        attack = self.attack
        verb = self.verb or next((_TITLES[tag] for tag in attack.tags if tag in _TITLES), "attacks")
        title, how = f"{who} {verb} {target}", [attack.weapon.name, *filter(None, map(_OCCASIONS.get, attack.tags))]
        # A title with a verb of its own says more than the result does, so the card keeps it.
        gist = None if self.verb else Gist("declared", title, ", ".join(how), attack.id)
        game.say(f"{title} · {attack.weapon.name}", "title", gist)


class Counterattack(Record, Step, tag="counterattack"):
    """A reaction's attack, checked again when its turn comes."""

    attack: Attack
    label: str

    def run(self, game: Game) -> None:
        who, target = game.get(self.attack.attacker), game.get(self.attack.target)
        down = game.condition_with(target, Flag.DOWN)
        if reason := called_off(game, self.attack) or (down and f"{target} is {down}"):
            game.say(f"{who}'s {self.label} comes too late: {reason}.")
        elif not game.fight.positions.reaches(game, who, target, self.attack.weapon):
            game.say(f"{who}'s {self.label} comes too late: {target} is out of reach.")
        else:
            self.attack.tags.append(COUNTERATTACK)
            game.push(Declare(self.attack, f"uses {self.label} on"))


class AttackStep(Record, Step):
    attack: str

    def run(self, game: Game) -> None:
        attack = game.attack(self.attack)
        if not called_off(game, attack):
            self.continue_attack(game, attack)

    def continue_attack(self, game: Game, attack: Attack) -> None:
        raise NotImplementedError


class BeforeRoll(AttackStep, tag="ready"):
    def continue_attack(self, game: Game, attack: Attack) -> None:
        # An attack made in answer may have broken the weapon.
        attack.weapon = with_wear(game.get(attack.attacker), attack.weapon)
        game.fire(hooks.BEFORE_ROLL, attack)


class RollToHit(AttackStep, tag="roll to hit"):
    def continue_attack(self, game: Game, attack: Attack) -> None:
        for resolves in rules_on(game, attack)[hooks.RESOLVES]:
            if resolves(game, attack):
                attack.rolled_with = attack.rolled_with or []
                return
        # Rolling changes the attack, and no combatant.
        with game.read_only():
            roll_attack(game, attack)
        if attack.hit:
            game.push(Window(reactions.INTERCEPT, attack.id), Connect(attack.id))
        elif reactions.MISSED in game.rules.reactions_at:
            question = f"{game.get(attack.attacker)} has missed, with a {attack.natural} on the die."
            game.push(Window(reactions.MISSED, attack.id, question=question), MendTheMiss(attack.id))


class MendTheMiss(AttackStep, tag="mend the miss"):
    def continue_attack(self, game: Game, attack: Attack) -> None:
        uses = [use for use in game.uses(attack) if _is_taken_at(game, use, reactions.MISSED)]
        bonuses = [modifier for use in uses for modifier in use.modifiers]
        if bonuses or REROLLED in attack.tags:
            attack.rolled_with = stacked([*(attack.rolled_with or ()), *bonuses])
            roll_attack(game, attack)
        if attack.hit:
            game.push(Window(reactions.INTERCEPT, attack.id), Connect(attack.id))


class Connect(AttackStep, tag="connect"):
    def continue_attack(self, game: Game, attack: Attack) -> None:
        late = (m for use in game.uses(attack) if _intercepts(game, use, attack) for m in use.modifiers)
        if attack.hit and any(modifier.stat in AGAINST_THE_ROLL for modifier in late):
            roll_attack(game, attack)
        if attack.hit:
            game.push(Window(reactions.AFTER_HIT, attack.id), Land(attack.id))
            game.fire(hooks.HIT, attack)


def _intercepts(game: Game, use: Use, attack: Attack) -> bool:
    return use.target == attack.target and _is_taken_at(game, use, reactions.INTERCEPT)


def _is_taken_at(game: Game, use: Use, timing: str) -> bool:
    reaction = game.rules.reaction(use.reaction)
    return reaction is not None and reaction.timing == timing


class Land(AttackStep, tag="land"):
    def continue_attack(self, game: Game, attack: Attack) -> None:
        if not attack.hit:
            return
        target = game.get(attack.target)
        if attack.blow and attack.blow.parts:
            damage.land(game, target, attack.blow, AttackMath(game, attack))
        attack.tags.append("landed")
        game.push(Window(reactions.AFTER_DAMAGE, attack.id))


class Finish(Record, Step, tag="finish"):
    attack: str

    def run(self, game: Game) -> None:
        attack = game.attack(self.attack)
        reason = called_off(game, attack)
        if reason and (attack.rolled_with is None or (attack.hit and "landed" not in attack.tags)):
            self._give_back(game, attack, reason)
        elif attack.hit:
            self._keep_spent(game, attack)
        game.fire(hooks.FINISHED, attack)
        game.fight.action.attacks = [other for other in game.fight.action.attacks if other is not attack]

    @staticmethod
    def _keep_spent(game: Game, attack: Attack) -> None:
        """A blow that puts a stop to its target's own attack is paid for. Aid from the same hand is not."""
        for stopped in game.fight.action.attacks:
            if stopped.attacker == attack.target and called_off(game, stopped):
                for use in game.uses(stopped):
                    use.refundable &= use.who != attack.attacker or bool(use.modifiers)

    @staticmethod
    def _give_back(game: Game, attack: Attack, reason: str) -> None:
        refunded = []
        for use in game.uses(attack):
            reaction = game.rules.reaction(use.reaction)
            if reaction and reaction.is_reaction and (use.refundable or attack.cancelled):
                reaction.refund(game, use)
                refunded.append(str(game.get(use.who)))
        attack.hit, attack.cancelled = False, True
        game.say(f"The attack does not happen: {reason}.", "result")
        if refunded:
            game.say(f"Reactions given back to {listed(list(dict.fromkeys(refunded)))}.")


def roll_attack(game: Game, attack: Attack) -> None:
    """Roll against the target and announce the result. Judged again, it keeps its dice and its attack modifiers."""
    attack_math = AttackMath.shared(game, attack)
    attack.rolled_with = attack_math.of(Stat.ATTACK)
    attack.hit, attack.critical, attack.turned, attack.blow = True, False, False, None
    sums, remarks = ("no roll is needed", []) if attack.bonus is None else _roll(game, attack, attack_math)
    parts = ""
    if attack.hit:
        attack.blow, parts = damage.roll_blow(attack_math)
    if game.rules.is_watched:
        _tell_of_the_roll(attack_math, sums, parts, remarks)


def _tell_of_the_roll(attack_math: AttackMath, sums: str, parts: str, remarks: list[str]) -> None:
    game, attack, amount, also = attack_math.game, attack_math.attack, "", ""
    if attack.hit and attack.blow:
        if attack.blow.parts:
            amount = f"{attack.blow.amount}{' nonlethal' if attack.blow.nonlethal else ''}"
        lingering = [f"{r.damage} {r.type}" for r in attack.weapon.riders if r.type in damage.LEFT_OUT_OF_A_BLOW]
        if effects := list(filter(None, [note_left(game.sheet(attack_math.attacker), attack.weapon), *lingering])):
            also = game.hide(attack_math.attacker, f"Also: {listed(effects)}.")
    verdict, verb = _VERDICTS[attack.hit + attack.critical]
    outcome, dealt = f"{attack_math.attacker} {verb} {attack_math.target}", amount and f"{amount} damage{parts}"
    gist = Gist("roll", outcome, f"{sums} · {dealt}" if parts else sums, attack.id, amount)
    game.say(f"{verdict}: {sums}{dealt and f'. {dealt}'}.", "result", gist)
    for remark in remarks:
        gist = Gist("aside", "", remark, attack.id) if attack.hit else Gist("cause", remark, "", attack.id)
        game.say(remark, gist=gist)
    if also:
        game.say(also)


def _roll(game: Game, attack: Attack, attack_math: AttackMath) -> tuple[str, list[str]]:
    roll, target = AttackRoll(attack_math), attack_math.target
    sums, remarks = roll.record()
    if not roll.hit or roll.natural < attack.weapon.threat or not can_be_critical(game, attack):
        return sums, remarks
    if not roll.threatens:
        return sums, [game.hide(target, f"{target} is immune to critical hits.", "The threat comes to nothing.")]
    attack.critical, how = game.rules.confirms(game, attack)
    return sums, [how]


def confirm_by_rolling(game: Game, attack: Attack) -> tuple[bool, str]:
    """The usual second roll, with the same bonuses on both sides."""
    attack_math = AttackMath.shared(game, attack)
    natural, bonus = game.roll_for(attack, "confirm", D20), attack_math.bonus + total(attack_math.of(Stat.CONFIRM))
    confirmed = hits(natural, bonus, attack_math.defense.total)
    verdict = f"Confirmed, ×{attack.weapon.multiplier}" if confirmed else "Not confirmed"
    return confirmed, f"{verdict}: {natural + bonus} (d20 {natural}{term(bonus)})."


def aimed_at(attack: Attack, target: Combatant) -> Attack:
    return replace(attack, target=target.id)
