"""/cast and /use, and the Cast and Use buttons."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.engine.combatant import Combatant
from bot.engine.command import acting
from bot.engine.game import Game
from bot.refusal import Refusal
from bot.rules.abilities.action import ability_actions
from bot.rules.abilities.commands import UseAbility, ability_by_key
from bot.rules.spells.commands import Cast, castable_by_anyone
from bot.rules.spells.from_the_sheet import Restock
from bot.service.library import roll_call
from bot.ui import suggest
from bot.ui.between_fights import run_on, saved_instead, staged, subjects, targets
from bot.ui.cogs.effect import saved_effects
from bot.ui.commands import Cog
from bot.ui.descriptions import FORCE, WHO
from bot.ui.kit import Interaction, chosen, look_in_turn, own_fight, peek, picked, route, run, whisper
from bot.ui.library.context import library_of
from bot.views.parts.spells import CAST, USE, ability_card, button_for, chosen_targets, described

_AT = "On a map: the square or the combatant at which to aim a burst, a cone or a line"


async def _own(interaction: Interaction) -> dict[str, str]:
    if game := await peek(interaction):
        who = suggest.subject(interaction, game)
    else:
        try:
            game = await staged(interaction, await saved_instead(interaction, interaction.namespace.who))
        except Refusal:
            return {}
        who = next(iter(game.fight.combatants), None)
    return {each.label: described(game, who, each.ability) for each in ability_actions(game, who)} if who else {}


async def _abilities(interaction: Interaction, typed: str) -> suggest.Choices:
    return suggest.choices((await _own(interaction)).items(), typed)


async def _spells(interaction: Interaction, typed: str) -> suggest.Choices:
    own, game = await _own(interaction), await peek(interaction)
    anyones = castable_by_anyone(
        await saved_effects(interaction), game, suggest.subject(interaction, game) if game else None
    )
    return suggest.choices([*own.items(), *(spell.name for spell in anyones if spell.name not in own)], typed)


async def _caster(interaction: Interaction, turn: int, who: int) -> tuple[Game, Combatant]:
    game = await look_in_turn(interaction, turn)
    return game, acting(game, who)


async def _show_abilities(
    interaction: Interaction, turn: int, who: int, button: str = "", key: int | None = None, code: str = ""
) -> None:
    """What is behind a button, or with `key` one ability. Finding an area's best aims takes long in a crowd."""
    game, user = await _caster(interaction, turn, who)
    ability = None if key is None else ability_by_key(game, user, key)
    button = button_for(user, ability) if ability else button
    card = await asyncio.to_thread(ability_card, game, user, turn, button, ability, code)
    await whisper(interaction, card, replace=True)


async def _run_anywhere(interaction: Interaction, command: UseAbility) -> None:
    """Between fights a saved character may help any of the party. Only a fight has a GM to force it."""
    name = None if command.who is None else str(command.who)
    users = [] if await own_fight(interaction) else await saved_instead(interaction, name)
    if not users:
        await run(interaction, command)
        return
    if command.force:
        raise Refusal("Only an encounter has a GM to force that. /heal and /effect add cost nothing.")
    if len(users) > 1:
        raise Refusal("Name one character as “who”.")
    library, named = await library_of(interaction), command.targets
    helped = await roll_call.called(library, named, "characters", helping=True) if isinstance(named, str) else []
    cast = {saved.character.id: saved for saved in (*users, *helped)}
    await run_on(interaction, list(cast.values()), lambda _: replace(command, who=users[0].character.name))


class CastCog(Cog):
    @app_commands.command(description="Cast a spell from your sheet, a saved one, or any other by name")
    @app_commands.describe(
        spell="One on your sheet or saved with /spell add, a buff such as bless, or any name",
        target="Names or a side, with commas between (for a buff or healing: yourself)",
        defensively="Make a concentration check, and provoke nothing",
        who=WHO,
        force=FORCE,
        at=_AT,
    )
    @app_commands.autocomplete(
        spell=_spells, at=suggest.places, target=targets(helping=True), who=subjects("characters")
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        defensively: bool = False,
        who: str | None = None,
        force: bool = False,
        at: str | None = None,
    ) -> None:
        saved = await saved_effects(interaction)
        await _run_anywhere(interaction, Cast(spell, target, who, defensively, force=force, at=at, saved=saved))

    @app_commands.command(description="Use an ability such as a channel, or a potion, wand or scroll")
    @app_commands.describe(
        ability="Its name, or the beginning of it",
        target="Names or a side, with commas between (for a buff or healing: yourself)",
        who=WHO,
        force=FORCE,
        at=_AT,
    )
    @app_commands.autocomplete(
        ability=_abilities, at=suggest.places, target=targets(helping=True), who=subjects("characters")
    )
    async def use(
        self,
        interaction: Interaction,
        ability: str,
        target: str | None = None,
        who: str | None = None,
        force: bool = False,
        at: str | None = None,
    ) -> None:
        await _run_anywhere(interaction, UseAbility(ability, target, who, force=force, at=at))

    @route("cast")
    async def open_spells(self, interaction: Interaction, turn: int, who: int) -> None:
        await _show_abilities(interaction, turn, who, CAST)

    @route("use")
    async def open_abilities(self, interaction: Interaction, turn: int, who: int) -> None:
        await _show_abilities(interaction, turn, who, USE)

    @route("cast_which")
    async def pick_ability(self, interaction: Interaction, turn: int, who: int, page: int = 0) -> None:
        """`page` only keeps the ids of a card's menus apart."""
        await _show_abilities(interaction, turn, who, key=picked(interaction))

    @route("cast_at")
    async def pick_targets(self, interaction: Interaction, turn: int, who: int, key: int, defensively: int) -> None:
        game, user = await _caster(interaction, turn, who)
        aimed = chosen_targets(game, user, ability_by_key(game, user, key), chosen(interaction))
        await run(interaction, UseAbility(key, aimed, who, bool(defensively), turn=turn))

    @route("cast_now")
    async def use_on_nobody(self, interaction: Interaction, turn: int, who: int, key: int, defensively: int) -> None:
        await run(interaction, UseAbility(key, None, who, bool(defensively), turn=turn))

    @route("restock")
    async def restock(self, interaction: Interaction, who: int) -> None:
        await run(interaction, Restock(who, picked(interaction)))

    @route("cast_preview")
    async def preview(self, interaction: Interaction, turn: int, who: int, key: int, code: str = "") -> None:
        await _show_abilities(interaction, turn, who, key=key, code=code or chosen(interaction)[0])

    @route("cast_aimed")
    async def use_as_aimed(
        self, interaction: Interaction, turn: int, who: int, key: int, defensively: int, code: str
    ) -> None:
        await run(interaction, UseAbility(key, None, who, bool(defensively), turn=turn, aim=code))
