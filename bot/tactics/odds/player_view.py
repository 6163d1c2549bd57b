"""The fight as the players know it, in which an ordinary foe's numbers stand in for each monster's secrets."""

from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from bot.engine import hooks
from bot.engine.combatant import Combatant, Note
from bot.engine.damage import DamageTaken, health_word, reduction
from bot.engine.game import CLOCK, Game, no_dice
from bot.engine.modifiers import Modifier
from bot.engine.records import Record, decode, encode
from bot.engine.ruleset import Flag, Vitals
from bot.engine.state import Attack, Blow
from bot.engine.status import Status, per_status
from bot.rules.core.reduction import counts_as
from bot.rules.registry import common_rule
from bot.sheets.sheet import Sheet, Weapon, per_sheet

_PLAIN_TO_SEE = ("reach", "thrown", "incorporeal", "swarm")
_SHARES = {"unhurt": 1.0, "hurt": 0.75, "bloodied": 0.35, "near death": 0.1}

rule = common_rule()


class RevealedNumbers(Record, Note, tag="shown"):
    """What a monster's attacks have given away, each by the weapon's name."""

    is_in_status = False
    bonuses: dict[str, list[int]] = {}
    qualities: list[tuple[str, str]] = []
    """What it proved to be by cutting through a reaction."""
    pierced: list[tuple[str, int]] = []
    """Those whose DR it was seen to get past."""


@dataclass(frozen=True, eq=False)
class Guess:
    """What stands in for a monster's sheet."""

    sheet: Sheet


class PlayerView(Game):
    """The game as players know it, for looking only. It holds no secret, so nothing worked out from it can."""

    def __init__(self, real: Game, level: int) -> None:
        self.__dict__ = vars(real).copy()
        self.real, self._level, self.answers = real, level, None if real.answers is None else {}
        self._roll, self._sheets, self.new_sheets, self.actor = no_dice, {}, {}, CLOCK
        self.start_command(0)
        self._guesses: dict[int, Guess] = {}

    def sheet(self, who: Combatant) -> Sheet:
        if who.id in self._guesses:
            return self._guesses[who.id].sheet
        return self._guess(who).sheet if self.is_secret(who) else self.real.sheet(who)

    def status(self, who: Combatant) -> Status:
        real = self.real
        status: Status = (real.answers and real.answers.get(who.id)) or real.status(who)
        if self.is_secret(who):
            status = status.setdefault(self._guess(who), {})
        if self.answers is not None:
            self.answers[who.id] = status
        return status

    def foes(self, who: Combatant) -> list[Combatant]:
        return [foe for foe in self.real.foes(who) if not foe.is_unseen]

    def allies(self, who: Combatant) -> list[Combatant]:
        return [ally for ally in self.real.allies(who) if not ally.is_unseen]

    def conditions(self, who: Combatant) -> list[str]:
        return self.real.conditions(who)

    def condition_with(self, who: Combatant, *flags: Flag) -> str | None:
        return self.real.condition_with(who, *flags)

    def modifiers(self, who: Combatant) -> list[Modifier]:
        return _of_its_conditions(self, who) if self.is_secret(who) else self.real.modifiers(who)

    def reactions(self, who: Combatant) -> int:
        return 1 if self.is_secret(who) else self.real.reactions(who)

    def vitals(self, who: Combatant) -> Vitals:
        if not self.is_secret(who):
            return self.real.vitals(who)
        word, most = health_word(self.real, who), self.sheet(who).hp
        return Vitals(round(most * _SHARES.get(word, 0)), most, word, _SHARES.get(word, 0))

    def attack(self, attack_id: str) -> Attack:
        attack = super().attack(attack_id)
        attacker = self.get(attack.attacker)
        if not self.is_secret(attacker):
            return attack
        weapon = _outward(attacker, attack.weapon)
        return replace(attack, weapon=weapon, blow=attack.blow and replace(attack.blow, weapon=weapon))

    def _guess(self, who: Combatant) -> Guess:
        if who.id not in self._guesses:
            revealed = encode(who.peek(RevealedNumbers))
            self._guesses[who.id] = _guess(self.real.sheet(who), self._level, revealed)
        return self._guesses[who.id]


@per_status
def _of_its_conditions(game: Game, who: Combatant) -> list[Modifier]:
    """A monster's conditions are on the tracker, but not what its other effects come to."""
    known = game.rules.conditions
    return [modifier for name in game.conditions(who) if name in known for modifier in known[name].modifiers]


@per_sheet
def _guess(real: Sheet, level: int, revealed: bytes) -> Guess:
    shown = decode(revealed, RevealedNumbers)
    sheet = Sheet(
        real.name,
        hp=8 * level + 4,
        ac=13 + level,
        touch=11,
        flat_footed=12 + level,
        bab=level,
        size=real.size,
        space_ft=real.space_ft,
        reach_ft=real.reach_ft,
        hit_dice=level,
        melee=_guess_weapons(real.melee, level, shown),
        ranged=_guess_weapons(real.ranged, level, shown),
        traits=tuple(trait for trait in real.traits if trait in _PLAIN_TO_SEE),
    )
    return Guess(sheet)


def _guess_weapons(weapons: tuple[Weapon, ...], level: int, shown: RevealedNumbers) -> tuple[Weapon, ...]:
    """Those that it has used, or until it uses one, an ordinary blow with the first."""
    if used := [weapon for weapon in weapons if weapon.name in shown.bonuses]:
        return tuple(
            replace(_as_seen(w, tuple(shown.qualities)), bonuses=tuple(shown.bonuses[w.name]), count=1) for w in used
        )
    bonuses, damage = (level + 2,), f"1d8+{level // 2 + 1}"
    return tuple(
        Weapon(w.name, bonuses, damage, ranged=w.ranged, kind=w.kind, qualities=w.qualities, reach_ft=w.reach_ft)
        for w in (_as_seen(weapon, tuple(shown.qualities)) for weapon in weapons[:1])
    )


def as_players_know(game: Game, who: Combatant) -> Game:
    """Foes are taken to be a match for `who`."""
    level = max(game.sheet(who).hit_dice, 1)
    key = "player view", level, id(game)
    return game if game.fight.settings.open else game.cached(key, PlayerView, game, level)


def known_to(game: Game, who: Combatant) -> Game:
    """The fight as whoever controls this combatant knows it."""
    return as_players_know(game, who) if who.owner else game


def is_guessed(game: Game, who: Combatant) -> bool:
    return isinstance(game, PlayerView) and game.is_secret(who)


def known_blow(game: Game, attack: Attack) -> Blow:
    """The attack's blow, rolled or not, with a weapon that gets past the DR that it is known to get past."""
    nonlethal = attack.weapon.nonlethal or "nonlethal" in attack.tags
    blow = attack.blow or Blow([], attack.weapon, attack.attacker, nonlethal)
    if not attack.id or not isinstance(game, PlayerView):
        return blow
    if (attack.weapon.name, attack.target) in game.get(attack.attacker).peek(RevealedNumbers).pierced:
        return replace(blow, weapon=game.real.attack(attack.id).weapon)
    return blow


def way_past(game: Game, attack: Attack, reaction: str, option: str) -> str | None:
    """What a weapon has to be to cut through the target's reaction, if anything can."""
    found = game.rules.reaction(reaction)
    return found.bypassed_by(game, game.get(attack.target), option) if found else None


def _outward(who: Combatant, weapon: Weapon) -> Weapon:
    return _as_seen(weapon, tuple(who.peek(RevealedNumbers).qualities))


@lru_cache(maxsize=1024)
def _as_seen(weapon: Weapon, proofs: tuple[tuple[str, str], ...]) -> Weapon:
    proved = (quality for name, quality in proofs if name == weapon.name)
    plain = (quality for quality in weapon.qualities if quality in _PLAIN_TO_SEE)
    return replace(weapon, enhancement=0, qualities=(*plain, *proved), note="")


@rule.on(hooks.DECLARED)
def _weapon_shown(game: Game, attack: Attack) -> None:
    attacker = game.get(attack.attacker)
    if attacker.owner is None:
        seen = attacker.note(RevealedNumbers).bonuses.setdefault(attack.weapon.name, [])
        if attack.bonus is not None and attack.bonus not in seen:
            seen[:] = sorted([*seen, attack.bonus], reverse=True)


@rule.on(hooks.HIT)
def _guard_tested(game: Game, attack: Attack) -> None:
    attacker = game.get(attack.attacker)
    for use in game.uses(attack) if attacker.owner is None else ():
        quality = way_past(game, attack, use.reaction, use.option) if use.who == attack.target else None
        proof = (attack.weapon.name, quality or "")
        if quality in counts_as(game, attack.weapon) and proof not in attacker.peek(RevealedNumbers).qualities:
            attacker.note(RevealedNumbers).qualities.append(proof)


@rule.on(hooks.HURT)
def _reduction_tested(game: Game, who: Combatant, harm: DamageTaken) -> None:
    blow, attacker = harm.blow, game.maybe(harm.blow.attacker)
    if not (who.owner and attacker and attacker.owner is None and blow.weapon):
        return
    outward, proof = _outward(attacker, blow.weapon), (blow.weapon.name, who.id)
    if outward == blow.weapon or proof in attacker.peek(RevealedNumbers).pierced:
        return
    if reduction(game, who, blow) != reduction(game, who, replace(blow, weapon=outward)):
        attacker.note(RevealedNumbers).pierced.append(proof)
