"""/effect: conditions, buffs and bonuses, and the ones that a server saves."""

from discord import app_commands

from bot.engine.command import find_all
from bot.engine.ruleset import Ruleset
from bot.engine.state import Settings
from bot.refusal import Refusal
from bot.rulebook import rulebook
from bot.rules.effects.commands import AddEffect, RemoveEffect, removable
from bot.rules.effects.names import NamedEffect, squeezed
from bot.rules.effects.saved import MOST_SAVED, effect_to_save
from bot.storage import left_out
from bot.text import pick
from bot.ui import suggest
from bot.ui.between_fights import run_anywhere, saved_instead, staged, targets
from bot.ui.commands import GroupCog
from bot.ui.kit import Interaction, actor_of, guild_of, look, peek, route, saved_documents, whisper
from bot.views.parts.effects import catalogue, catalogue_card, described

_KIND = "effect"


async def saved_effects(interaction: Interaction) -> dict[str, NamedEffect]:
    return await saved_documents(interaction, _KIND, NamedEffect)


async def _rules(interaction: Interaction) -> Ruleset:
    game = await peek(interaction)
    return game.rules if game else rulebook(Settings())


async def known_effects(interaction: Interaction, typed: str) -> suggest.Choices:
    known: dict[str, str] = {}
    for name, does in catalogue(await _rules(interaction), (await saved_effects(interaction)).values()):
        known.setdefault(name, does)
    return suggest.choices(known.items(), typed)


async def _present_effects(interaction: Interaction, typed: str) -> suggest.Choices:
    named = interaction.namespace.target or "all"
    try:
        cast = await saved_instead(interaction, named)
        game = await (staged(interaction, cast) if cast else look(interaction))
        bearers = game.fight.combatants if cast else find_all(game, named)
    except Refusal:
        return []
    return suggest.choices(dict.fromkeys(name for who in bearers for name in removable(game, who)), typed)


async def _own_effects(interaction: Interaction, typed: str) -> suggest.Choices:
    return suggest.choices((each.name for each in (await saved_effects(interaction)).values()), typed)


async def _require_a_gm(interaction: Interaction) -> None:
    actor, game = await actor_of(interaction), await peek(interaction)
    if not (actor.manager or actor.gm_role or (game and game.is_gm)):
        raise Refusal(
            "A server's saved effects can be changed by the GM of this channel's encounter, the GM role, or anyone"
            " with Manage Server. For a one-off, give /effect add a name and fill in “does”."
        )


class EffectCog(GroupCog, group_name="effect", group_description="Conditions, buffs and bonuses"):
    @app_commands.command(description="Put a condition, a buff or a bonus on one or more combatants")
    @app_commands.describe(
        target="Names or a side, with commas between",
        name="A condition, a buff such as bless, a bonus such as +2 circumstance to attack, or any label",
        rounds="How long it lasts",
        does="For a name of your own: +1 morale to attack and saves, DR 5/magic, 1d6 fire a round",
        level="The caster level of a ready-made buff",
        towards="For hidden or invisible: only from these combatants",
        force="GM only: add it even if the target is immune",
    )
    @app_commands.autocomplete(target=targets(), name=known_effects, towards=suggest.several)
    async def add(
        self,
        interaction: Interaction,
        target: str,
        name: str,
        rounds: int | None = None,
        does: str | None = None,
        level: int | None = None,
        towards: str | None = None,
        force: bool = False,
    ) -> None:
        saved = await saved_effects(interaction)
        if not does:
            left_out.refuse(_KIND, name)
        await run_anywhere(
            interaction, target, lambda names: AddEffect(names, name, rounds, does, level, towards, saved, force)
        )

    @app_commands.command(description="End an effect on one or more combatants")
    @app_commands.describe(target="Names or a side, with commas between", name="The effect, or all")
    @app_commands.autocomplete(target=targets(), name=_present_effects)
    async def remove(self, interaction: Interaction, target: str, name: str) -> None:
        await run_anywhere(interaction, target, lambda names: RemoveEffect(names, name))

    @app_commands.command(description="Save an effect for everyone on this server to use")
    @app_commands.describe(
        name="What to call it",
        does="Such as +2 sacred to AC and saves, 10 temp HP",
        rounds="How long it usually lasts",
    )
    async def save(self, interaction: Interaction, name: str, does: str, rounds: int | None = None) -> None:
        new, saved = effect_to_save(name, does, rounds), await saved_effects(interaction)
        await _require_a_gm(interaction)
        if len(saved) >= MOST_SAVED and squeezed(new.name) not in saved:
            raise Refusal(f"A server can save at most {MOST_SAVED} effects. /effect forget makes room.")
        await interaction.client.documents.put(guild_of(interaction), _KIND, squeezed(new.name), new)
        await whisper(interaction, f"Saved {new.name}: {described(new)}. Use it with /effect add.")

    @app_commands.command(description="Delete one of this server's saved effects")
    @app_commands.describe(name="The saved effect")
    @app_commands.autocomplete(name=_own_effects)
    async def forget(self, interaction: Interaction, name: str) -> None:
        await _require_a_gm(interaction)
        saved = await saved_effects(interaction)
        if damaged := left_out.named(_KIND, name):
            await interaction.client.documents.delete(guild_of(interaction), _KIND, damaged)
            await whisper(interaction, f"Forgot {damaged}, which could not be read.")
            return
        old = pick(name, saved.values(), lambda each: each.name, "saved effect")
        await interaction.client.documents.delete(guild_of(interaction), _KIND, squeezed(old.name))
        await whisper(interaction, f"Forgot {old.name}, which was: {described(old)}.")

    @app_commands.command(name="list", description="Show every effect and condition, and what each does")
    async def list_effects(self, interaction: Interaction) -> None:
        await self._turn_page(interaction, 0)

    @route("effects")
    async def _turn_page(self, interaction: Interaction, page: int) -> None:
        card = catalogue_card(await _rules(interaction), (await saved_effects(interaction)).values(), page)
        await whisper(interaction, card, replace=True)
