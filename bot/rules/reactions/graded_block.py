"""Block as the Pathfinder adaptation has it: what you block with decides what gets past, and can break."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from bot.engine import hooks
from bot.engine.combatant import Combatant, Note
from bot.engine.game import Game
from bot.engine.matchups import local
from bot.engine.reactions import Option
from bot.engine.records import Record
from bot.engine.ruleset import Rule
from bot.engine.state import Attack
from bot.engine.status import per_status
from bot.engine.weapons import in_hand
from bot.engine.windows import Window
from bot.rules.core.reduction import counts_as
from bot.rules.core.wear import shield_in_hand, wear_down
from bot.rules.reactions.block import AnyBlock
from bot.sheets.sheet import Sheet, Value, per_sheet

SHIELD, HANDS = "shield", "hands"

bypassing = Rule()


class Grade(IntEnum):
    ORDINARY = 0
    MAGIC = 1
    ADAMANTINE = 2

    @property
    def bypassed_by(self) -> str:
        return ("magic", "adamantine", "nothing")[self]


class Guard(Value, frozen=True):
    """Something to block with."""

    key: str
    name: str
    amount: int
    grade: Grade
    stops_arrows: bool = False
    stops_magic: bool = True
    """False where a magic weapon cannot be blocked with it at all."""


class SeenBypassed(Record, Note, tag="seen bypassed"):
    """An attacker, its weapon and the defender's guard, for each time that a block was cut through."""

    is_in_status = False
    cases: list[tuple[int, str, str]] = []


def _grade(magic: bool, adamantine: bool) -> Grade:
    return Grade.ADAMANTINE if adamantine else Grade.MAGIC if magic else Grade.ORDINARY


@per_sheet
def _bare_hands(sheet: Sheet) -> Guard | None:
    hardened = sheet.has("ki strike (adamantine)") or any(
        dr.bypass == "-" or "adamantine" in dr.bypass or "epic" in dr.bypass for dr in sheet.dr
    )
    if hardened or sheet.has("ki pool") or sheet.dr:
        return Guard(HANDS, "bare hands", sheet.half_bab, Grade.MAGIC if hardened else Grade.ORDINARY)
    if sheet.has("improved unarmed strike"):
        return Guard(HANDS, "bare hands", sheet.half_bab, Grade.ORDINARY, stops_magic=False)
    return None


@per_status
def guards(game: Game, who: Combatant) -> list[Guard]:
    return list(_guards(game, who))


def _guards(game: Game, who: Combatant) -> Iterator[Guard]:
    sheet = game.sheet(who)
    printed, shield = sheet.shield, shield_in_hand(game, who)
    if printed and shield:
        amount = sheet.half_bab + (0 if shield.buckler else shield.bonus)
        yield Guard(SHIELD, shield.name, amount, _grade(printed.enhancement > 0, shield.adamantine), not shield.buckler)
    # Limbs come before weapons so that, all else being equal, nothing breaks.
    if hands := _bare_hands(sheet):
        yield hands
    for index, weapon in enumerate(in_hand(game, who)):
        grade = _grade(weapon.enhancement > 0 or "magic" in weapon.qualities, "adamantine" in weapon.qualities)
        yield Guard(f"weapon {index}", weapon.name, sheet.half_bab, grade)


@local(SeenBypassed)
class GradedBlock(AnyBlock):
    def obstacle(self, game: Game, window: Window, who: Combatant) -> str | None:
        attack = game.attack(window.attack)
        attacker = game.get(attack.attacker)
        if game.sheet(attacker).size.rank > game.sheet(who).size.rank + 1:
            return f"{attacker} is more than one size larger than {who}, too large to block."
        if self._usable(game, attack, who):
            return super().obstacle(game, window, who)
        held = guards(game, who)
        if not held:
            return f"{who} has no melee weapon or shield in hand to block with."
        if attack.weapon.ranged and not any(guard.stops_arrows for guard in held):
            return "Only a shield other than a buckler can block a ranged attack."
        if not any(guard.amount for guard in held):
            return f"{who}'s Block would be DR 0: it takes a shield, or a base attack bonus of +2."
        return f"{who} cannot block a magic weapon bare-handed."

    def _usable(self, game: Game, attack: Attack, who: Combatant) -> list[Guard]:
        return [
            guard
            for guard in guards(game, who)
            if guard.amount
            and (guard.stops_arrows or not attack.weapon.ranged)
            and (guard.stops_magic or "magic" not in counts_as(game, attack.weapon))
        ]

    def options(self, game: Game, window: Window, who: Combatant) -> Sequence[Option]:
        attack = game.attack(window.attack)
        usable = self._usable(game, attack, who)
        if not usable and self.name in who.allowed:
            usable = [*guards(game, who)] or [Guard(HANDS, "bare hands", game.sheet(who).half_bab, Grade.ORDINARY)]
        if len(usable) > 1:
            usable.sort(key=lambda g: (is_known_to_fail(who, attack, g.name), -g.amount, -g.grade))
        return [self.option(game, who, guard.key, guard.name, guard.amount) for guard in usable]

    def bypassed_by(self, game: Game, who: Combatant, option_key: str) -> str | None:
        for guard in guards(game, who):
            if guard.key == option_key and guard.grade is not Grade.ADAMANTINE:
                return guard.grade.bypassed_by
        return None

    def explain(self, game: Game, who: Combatant | None) -> str:
        rule = (
            "Before the roll: DR against one melee attack from a foe at most one size larger; a shield also stops "
            "ranged ones. A hit that bypasses it breaks the item."
        )
        if who is None:
            return f"{rule} The DR is half your BAB, plus a shield's own bonus."
        held = [f"{g.name} DR {g.amount}, bypassed by {g.grade.bypassed_by}" for g in guards(game, who) if g.amount]
        return f"{rule} Yours: {'; '.join(held) or 'nothing to block with'}."


def is_known_to_fail(who: Combatant, attack: Attack, item: str) -> bool:
    """Whether the defender has already seen this weapon cut through a block with this item."""
    return (attack.attacker, attack.weapon.name, item) in who.peek(SeenBypassed).cases


@bypassing.on(hooks.HIT)
def _cut_through(game: Game, attack: Attack) -> None:
    if not game.fight.action.uses:
        return
    who = game.get(attack.target)
    use = next((use for use in game.uses(attack) if use.reaction == GradedBlock.name and use.who == who.id), None)
    guard = use and next((guard for guard in guards(game, who) if guard.key == use.option), None)
    if not use or not guard or guard.grade.bypassed_by not in counts_as(game, attack.weapon):
        return
    use.modifiers = []
    if not is_known_to_fail(who, attack, guard.name):
        who.note(SeenBypassed).cases.append((attack.attacker, attack.weapon.name, guard.name))
    game.say(f"The {attack.weapon.name} cuts through the block.")
    if guard.key != HANDS:
        wear_down(game, who, guard.name)
