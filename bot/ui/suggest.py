"""Autocomplete. It offers only what the person typing may know."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord import app_commands

from bot.engine.combatant import Combatant
from bot.engine.command import controlled, owned, visible
from bot.engine.game import Game
from bot.engine.ruleset import Flag
from bot.engine.weapons import arsenal, is_destroyed
from bot.grid.geometry import square_named
from bot.refusal import Refusal
from bot.sheets.printer import print_weapon
from bot.text import entries_of, keyword
from bot.ui.kit import Interaction, peek
from bot.ui.labels import LONGEST, label_for
from bot.views.card import MOST_CHOICES
from bot.views.markup import units

Choices = list[app_commands.Choice[str]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]


def choices(options: Iterable[str | tuple[str, str]], typed: str) -> Choices:
    """Those that match, best first. An option is a value, or a value and a detail to show after it."""
    wanted = keyword(typed)
    pairs = [(option, "") if isinstance(option, str) else option for option in options]
    matching = [pair for pair in pairs if wanted in keyword(pair[0]) and 0 < units(pair[0]) <= LONGEST]
    matching.sort(key=lambda pair: not keyword(pair[0]).startswith(wanted))
    return [app_commands.Choice(name=label_for(value, more), value=value) for value, more in matching[:MOST_CHOICES]]


def among(options: Iterable[str]) -> Autocomplete:
    """The suggestions of an option with a fixed set of words."""

    async def suggest(interaction: Interaction, typed: str) -> Choices:
        return choices(options, typed)

    return suggest


def subject(interaction: Interaction, game: Game) -> Combatant | None:
    """Whom the half-typed command is for."""
    try:
        return controlled(game, interaction.namespace.attacker or interaction.namespace.who)
    except Refusal:
        return None


def _likeliest_first(interaction: Interaction, game: Game) -> list[str]:
    me = subject(interaction, game)

    def unlikeliness(who: Combatant) -> tuple[bool, ...]:
        near = me is not None and game.fight.positions.adjacent(game, me, who)
        return (bool(game.condition_with(who, Flag.DEAD)), me is not None and who.side == me.side, not near)

    return [who.name for who in sorted(visible(game), key=unlikeliness)]


async def combatants(interaction: Interaction, typed: str) -> Choices:
    game = await peek(interaction)
    return choices(_likeliest_first(interaction, game), typed) if game else []


async def places(interaction: Interaction, typed: str) -> Choices:
    """A square as it is typed, and the combatants."""
    as_typed = choices([typed.strip().upper()], "") if square_named(typed) else []
    return [*as_typed, *await combatants(interaction, typed)][:MOST_CHOICES]


async def own_combatants(interaction: Interaction, typed: str) -> Choices:
    game = await peek(interaction)
    if game is None:
        return []
    mine = game.fight.combatants if game.is_gm else owned(game)
    return choices((who.name for who in sorted(mine, key=lambda who: not game.is_active(who))), typed)


async def several(interaction: Interaction, typed: str) -> Choices:
    """Suggestions for the last of several names or sides with commas between."""
    game = await peek(interaction)
    if game is None:
        return []
    return last_of_list(
        [*_likeliest_first(interaction, game), *dict.fromkeys(who.side for who in visible(game))], typed
    )


def last_of_list(names: Iterable[str], typed: str) -> Choices:
    known = list(names)
    *earlier, last = (entry for _, entry in entries_of(typed, known, ","))
    taken = set(map(keyword, earlier))
    found = choices((name for name in known if keyword(name) not in taken), last)
    # All that has been typed may be the beginning of one name.
    begun = keyword(typed.strip())
    whole = [name for name in known if earlier and keyword(name).startswith(begun)]
    lists = (", ".join([*earlier, choice.value]) for choice in found if choice.value not in whole)
    return choices([*whole, *lists], "")


async def weapons(interaction: Interaction, typed: str) -> Choices:
    game = await peek(interaction)
    who = game and subject(interaction, game)
    if not game or not who:
        return []
    usable = {label: w for label, w in arsenal(game.sheet(who)).items() if not is_destroyed(who, w.name)}
    printed = {label: print_weapon(weapon, say_ranged=True) for label, weapon in usable.items()}
    return choices(((label, line.removeprefix(f"{usable[label].name} ")) for label, line in printed.items()), typed)
