"""Switching a definition on or off, as a house rule is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.abilities.definition import Definition
from bot.content.originals import original_of
from bot.engine.abilities import abilities_of
from bot.engine.combatant import Combatant
from bot.engine.command import Command, begin_action, require_gm
from bot.engine.definitions import Defined
from bot.engine.game import Game
from bot.engine.lines import secret
from bot.engine.state import Settings
from bot.refusal import Refusal
from bot.rules.interrupts.occasion import name_for
from bot.text import keyword

PREFIX = "homebrew:"
ON, OFF = "on", "off"


def switch_of(name: str) -> str:
    """The name of its switch, among those of the house rules."""
    return PREFIX + keyword(name)


def switched_on(switches: Mapping[str, str], known: Iterable[Definition]) -> tuple[Definition, ...]:
    on = tuple(each for each in known if switches.get(switch_of(each.name)) == ON)
    require_room(len(on))
    return on


def require_room(count: int) -> None:
    if count > limits.DEFINITIONS_ON:
        raise Refusal(f"At most {limits.DEFINITIONS_ON} homebrew definitions can be on at once. Switch one off first.")


def switched(settings: Settings, definition: Definition, *, on: bool) -> Settings:
    """The settings with this version of it, or with none."""
    kept = [each for each in settings.definitions if keyword(each.name) != keyword(definition.name)]
    if on and (alike := next((each for each in kept if name_for(each.name) == name_for(definition.name)), None)):
        raise Refusal(f"{alike.name} is on, and its name is too like {definition.name}. Rename one of them.")
    kept += [definition] if on else []
    require_room(len(kept) if on else 0)
    return replace(settings, definitions=tuple(sorted(kept, key=lambda each: keyword(each.name))))


def is_public(game: Game | None, definition: Definition) -> bool:
    """One that only monsters have is their secret. Anyone may cast a spell, or come to have a built-in one."""
    is_anyones = definition.given_to == "sheets" and (definition.is_spell or original_of(definition))
    if is_anyones or definition.given_to in ("everyone", "party") or (game and game.fight.settings.open):
        return True
    if game is None:
        return False
    defined = Defined.of(definition, game.rules.edition.name)

    def has_it(who: Combatant) -> bool:
        sheet = game.sheet(who)
        if defined.is_given(who, sheet):
            return True
        return defined.holds_for(who, sheet) and any(keyword(a.name) == defined.key for a in abilities_of(game, who))

    return any(has_it(who) for who in game.fight.combatants if who.owner)


@dataclass(frozen=True)
class SwitchDefinition(Command):
    definition: Definition
    on: bool
    interrupts = True

    def run(self, game: Game) -> None:
        require_gm(game, "change the rules")
        if game.fight.stack:
            raise Refusal("An attack is in progress under the present rules. Change them once it has resolved.")
        name, value = self.definition.name, ON if self.on else OFF
        mark = str if is_public(game, self.definition) else secret
        begin_action(game, mark(f"switching {name} {value}"))
        game.fight.settings = switched(game.fight.settings, self.definition, on=self.on)
        game.load(game.fight)
        game.say(mark(f"Rule changed: the homebrew {name} is now {value}."))
