"""Attacks with a weapon: what each is worth, and those that can be made without going anywhere."""

from collections.abc import Iterator
from functools import cached_property

from bot.engine.attack_actions import ATTACK, CHARGE_WITHOUT_A_MAP, FULL_ATTACK, AttackOption
from bot.engine.combatant import Combatant, Time
from bot.engine.commands.gear import WIELD, WieldOption
from bot.engine.economy import CHARGE
from bot.engine.modifiers import Stat
from bot.engine.move_actions import require_engagements
from bot.engine.ruleset import Flag
from bot.engine.state import Attack
from bot.engine.weapons import is_destroyed, routine
from bot.rules.maneuvers.items import Dropped
from bot.tactics.turns.outlook import Outlook
from bot.tactics.turns.plan import Plan, Switches
from bot.tactics.turns.weapons import Arms, arms_of, best_use, usual_damage

CHARGE_BONUS, FLANKING_BONUS = 2, 2
CHARGE_COST = 0.02
"""Of the lower AC."""
_ROOM = 3
"""Without a map, how many can get at one foe before they are in each other's way."""
_SNEAK_FT = 30


class Attacks:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, game, who = outlook, outlook.game, outlook.who
        self.arms = [each for each in arms_of(game, who) if not (who.wear and is_destroyed(who, each.weapon.name))]
        if len(self.arms) > 1 and self.arms[-1].weapon.group == -1 and not self._may_need_fists():
            self.arms.pop()
        self.usual = usual_damage(game, who)
        changes = [m for m in game.modifiers(who) if m.stat is Stat.ATTACK]
        self._melee = sum(m.value for m in changes if m.only != "ranged") if changes else 0
        self._ranged = sum(m.value for m in changes if m.only != "melee") if changes else 0

    def _may_need_fists(self) -> bool:
        sheet = self.outlook.sheet
        return self.outlook.who.wielding == "" or not sheet.melee or sheet.has("improved unarmed strike")

    def worth(
        self, arms: Arms, foe: Combatant, *, full: bool, bonus: int = 0, flanks: bool = False
    ) -> tuple[float, Switches]:
        outlook, known = self.outlook, self.outlook.guess(foe)
        armor_class = known.ranged_ac - self._ranged if arms.weapon.ranged else known.melee_ac - self._melee
        sneaks = bool(arms.sneak) and (flanks or (known.is_exposed and outlook.feet_to(foe) <= _SNEAK_FT))
        armor_class -= bonus + FLANKING_BONUS * flanks
        damage, switches = best_use(arms, full, armor_class, known.armor, sneaks, outlook.is_mindless)
        if (foe.effects or outlook.who.effects) and outlook.game.cannot_see(outlook.who, foe):
            damage /= 2
        if arms.kind in known.looks.unhurt_by:
            damage /= 20
        return known.worth_of(damage), switches

    def in_place(self, foes: list[Combatant]) -> Iterator[Plan]:
        """The best attack with each weapon. Without a map an attack closes by itself, for one who is free to go."""
        outlook = self.outlook
        melee, ranged = self.usual
        for arms in self.arms:
            if arms.weapon.ranged:
                # One that is better hand to hand shoots only at what it cannot get to.
                is_brawler = melee > ranged and (outlook.threats or (outlook.board is None and self._is_free))
                plans = [] if is_brawler and self._has_melee_weapon() else self._shots(arms, foes)
            elif outlook.board:
                plans = self._on_the_map(arms, list(outlook.positions.in_melee_range(outlook.who, foes)))
            else:
                plans = self._without_a_map(arms, foes)
            if plans:
                yield from self._with_weapon_ready(arms, max(plans, key=lambda plan: plan.worth))

    @cached_property
    def _is_free(self) -> bool:
        """To close on a foe."""
        return not self.outlook.game.condition_with(self.outlook.who, Flag.IMMOBILE)

    def _has_melee_weapon(self) -> bool:
        """One that reaches what threatens it, if anything does."""
        game, who, reaches = self.outlook.game, self.outlook.who, self.outlook.positions.reaches
        weapons = [arms.weapon for arms in self.arms if not arms.weapon.ranged]
        threats = self.outlook.threats if self.outlook.board else ()
        return not threats or any(reaches(game, who, foe, weapon) for foe in threats for weapon in weapons)

    def attack(self, arms: Arms, foe: Combatant, *, bonus: int = 0, flanks: bool = False) -> Plan:
        """A full one, if there is time."""
        full = self.outlook.has_whole_turn
        worth, switches = self.worth(arms, foe, full=full, bonus=bonus, flanks=flanks)
        is_longer = full and (len(arms.full) > 1 or switches.get(arms.extra) or self._is_hastened(arms))
        option = AttackOption(foe, arms.label, weapon=arms.weapon)
        return Plan(worth, FULL_ATTACK if is_longer else ATTACK, option, switches)

    def _is_hastened(self, arms: Arms) -> bool:
        game, who = self.outlook.game, self.outlook.who
        return bool(who.effects) and not arms.weapon.count > 1 and FULL_ATTACK.uses(game, who, arms.weapon)

    def _on_the_map(self, arms: Arms, foes: list[Combatant]) -> list[Plan]:
        game, who, positions, plans = self.outlook.game, self.outlook.who, self.outlook.positions, []
        for foe in foes:
            if positions.reaches(game, who, foe, arms.weapon):
                changes = list(positions.modifiers(game, Attack(who.id, foe.id, arms.weapon, 0)))
                others = [m for m in changes if m.type != "flanking"]
                bonus = sum(-m.value if m.stat is Stat.AC else m.value for m in others)
                plans.append(self.attack(arms, foe, bonus=bonus, flanks=len(others) < len(changes)))
        return plans

    def _without_a_map(self, arms: Arms, foes: list[Combatant]) -> list[Plan]:
        outlook = self.outlook
        if engaged := list(outlook.positions.in_melee_range(outlook.who, foes)):
            return [self.attack(arms, foe) for foe in engaged]
        if not foes or not self._is_free or self.usual[1] > self.usual[0]:
            return []
        room = self._room_at
        foe = max(foes, key=lambda foe: self.worth(arms, foe, full=False)[0] * room(foe))
        plan, pounces = self.attack(arms, foe), outlook.sheet.has("pounce")
        if pounces or plan.action is ATTACK:
            worth, switches = self.worth(arms, foe, full=pounces, bonus=CHARGE_BONUS)
            option = AttackOption(foe, arms.label, weapon=arms.weapon, tags=(CHARGE,))
            charge = Plan(worth - CHARGE_COST, CHARGE_WITHOUT_A_MAP, option, switches)
            plan = charge if charge.worth > plan.worth and outlook.allows(charge) else plan
        return [plan]

    def _room_at(self, foe: Combatant) -> float:
        game = self.outlook.game
        around = require_engagements(game).partners(game, foe)
        if len(around) < _ROOM:
            return 1
        crowd = sum(not (other.is_unseen or game.condition_with(other, Flag.DOWN)) for other in around)
        return 0.5 ** max(crowd + 1 - _ROOM, 0)

    def _shots(self, arms: Arms, foes: list[Combatant]) -> list[Plan]:
        outlook, weapon, plans = self.outlook, arms.weapon, []
        game, who, positions = outlook.game, outlook.who, outlook.positions
        best = 0.0
        # Cover is slow to trace, and only ever makes a shot worse.
        for hope, foe in sorted(((self.worth(arms, f, full=True)[0], f) for f in foes), key=lambda pair: -pair[0]):
            if outlook.board is None:
                return [self.attack(arms, foe)]
            if hope > best * 1.1 and positions.reaches(game, who, foe, weapon):
                changes = positions.modifiers(game, Attack(who.id, foe.id, weapon, 0))
                bonus = sum(-abs(m.value) for m in changes)
                best = max(best, self.worth(arms, foe, full=True, bonus=bonus)[0])
                plans.append(self.attack(arms, foe, bonus=bonus))
        return plans

    def _with_weapon_ready(self, arms: Arms, plan: Plan) -> Iterator[Plan]:
        """The engine lets an attack change weapons for nothing, and this keeps to the time that it really takes."""
        outlook, game, who = self.outlook, self.outlook.game, self.outlook.who
        if not self.is_in_hand(arms):
            draw = WieldOption(way=arms.label)
            if WIELD.cost(game, who, draw).time is Time.MOVE:
                if not outlook.has_whole_turn:
                    return
                assert plan.option.target
                # It makes one attack now, and has the weapon for the turns to come.
                plan = plan._replace(worth=(plan.worth + self.worth(arms, plan.option.target, full=False)[0]) / 2)
            picks_up = game.fight.peek(Dropped).by.get(who.id) == arms.weapon.name
            risk = outlook.risk(outlook.threats) if picks_up or arms.weapon.ranged else 0
            if WIELD.name not in outlook.taken and WIELD.concerns(game, who):
                yield Plan(max(plan.worth - risk / 2, plan.worth / 10), WIELD, draw)
        elif arms.weapon.ranged and outlook.threats and (risk := outlook.risk(outlook.threats)):
            step = outlook.step_clear
            yield step._replace(worth=plan.worth) if step else plan._replace(worth=max(plan.worth - risk, 0.001))
        else:
            yield plan

    def is_in_hand(self, arms: Arms) -> bool:
        """Until it first attacks, a creature is taken to hold whatever it needs."""
        game, who, weapon = self.outlook.game, self.outlook.who, arms.weapon
        if who.wielding is None or who.wielding == weapon.name or weapon.kind != "manufactured":
            return True
        return any(other.name == who.wielding for other in routine(game, who, weapon))
