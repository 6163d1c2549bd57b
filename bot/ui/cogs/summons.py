"""/hide, /reveal, /summon, /handover and /stabilize."""

import discord
from discord import app_commands

from bot import limits
from bot.engine.commands.roster import Arrival
from bot.refusal import Refusal
from bot.rules.initiative.first_aid import Stabilize
from bot.rules.initiative.hidden import Hide, Reveal
from bot.rules.initiative.summons import HandOver, Summon
from bot.rules.simple_templates import Templates
from bot.service.library import party_loader
from bot.service.library.creatures import Found
from bot.sheets.sheet import Sheet
from bot.ui import suggest
from bot.ui.cogs.gm import name_of
from bot.ui.commands import Cog
from bot.ui.descriptions import FORCE, WHO
from bot.ui.kit import Interaction, guild_of, look, run, whisper
from bot.ui.library import context, options
from bot.ui.preferences import preferences_of
from bot.views.card import Card

_SEVERAL = "Names or a side; by default your own combatant, and for the GM whoever is up"


async def _named(interaction: Interaction, typed: str, templates: Templates | None) -> Found:
    """Whoever runs a creature sees its numbers, so only the GM can hand a player one of the GM's."""
    known = await context.creatures_of(interaction)
    try:
        return await known.find(typed, templates)
    except Refusal as refusal:
        if known.library.is_gm:
            raise
        raise Refusal(f"{refusal.text} The GM can /summon one of their own monsters for you.") from None


async def _one_creature(interaction: Interaction, file: discord.Attachment) -> Sheet:
    if file.size > limits.UPLOAD_BYTES:
        raise Refusal(f"That file is over {limits.UPLOAD_BYTES >> 20} MB, the most that can be read.")
    async with interaction.client.readers.reading([(file.filename, await file.read())]) as take:
        first, *others = await take(2)
    if others:
        raise Refusal("That file holds several creatures. Save them with /character import, and summon one by name.")
    return first.complete()


class SummonsCog(Cog):
    @app_commands.command(description="Hide from everyone or from some; a hidden monster is not shown to the players")
    @app_commands.describe(who=_SEVERAL, viewers="Who loses track of them, if not everyone")
    @app_commands.rename(viewers="from")
    @app_commands.autocomplete(who=suggest.several, viewers=suggest.several)
    async def hide(self, interaction: Interaction, who: str | None = None, viewers: str | None = None) -> None:
        await run(interaction, Hide(who, viewers))

    @app_commands.command(description="Come out of hiding, or be noticed by some")
    @app_commands.describe(who=_SEVERAL, viewers="Who notices them, if not everyone")
    @app_commands.rename(viewers="to")
    @app_commands.autocomplete(who=suggest.several, viewers=suggest.several)
    async def reveal(self, interaction: Interaction, who: str | None = None, viewers: str | None = None) -> None:
        await run(interaction, Reveal(who, viewers))

    @app_commands.command(description="Bring in a summoned creature or a companion, to act right after its master")
    @app_commands.describe(
        character="A saved creature of yours, or one from the bestiary",
        template=options.TEMPLATE,
        file="Or a file with one stat block",
        rounds="How long a summons lasts; leave it out for a companion",
        count="How many; they share one turn",
        name="What to call it",
        who="Its master; by default your own combatant, and for the GM whoever is up",
    )
    @app_commands.autocomplete(character=context.any_creature, who=suggest.own_combatants)
    async def summon(
        self,
        interaction: Interaction,
        character: str | None = None,
        rounds: int | None = None,
        file: discord.Attachment | None = None,
        count: int = 1,
        name: str | None = None,
        who: str | None = None,
        template: Templates | None = None,
    ) -> None:
        await look(interaction)
        context.check_template(template, character)
        warnings: tuple[str, ...] = ()
        if character and not file:
            saved, warnings = await _named(interaction, character, template)
            arrival = Arrival(saved.sheet, name, count, kept=party_loader.template(saved.kept))
        elif file and not character:
            arrival = Arrival(await _one_creature(interaction, file), name, count)
        else:
            raise Refusal("Give either a character or a file. /character import saves a creature from a pasted block.")
        await run(interaction, Summon(arrival, who, rounds))
        if warnings:
            await whisper(interaction, Card(warnings))

    @app_commands.command(description="Let somebody else run a combatant, or take back one that you lent")
    @app_commands.describe(to="Who runs it from now on; by default the GM", who="Which combatant; by default your own")
    @app_commands.autocomplete(who=suggest.combatants)
    async def handover(
        self, interaction: Interaction, to: discord.Member | None = None, who: str | None = None
    ) -> None:
        if to is None:
            await run(interaction, HandOver(who, None))
            return
        preferences = await preferences_of(interaction.client, guild_of(interaction), [to.id])
        await run(interaction, HandOver(who, to.id, name_of(to), preferences.get(to.id)))

    @app_commands.command(description="Give first aid: a DC 15 Heal check that stabilises the dying and stops a bleed")
    @app_commands.describe(
        target="Who is dying or bleeding",
        bonus="Your Heal modifier; by default your Wisdom modifier",
        who=WHO,
        force=FORCE,
    )
    @app_commands.autocomplete(target=suggest.combatants, who=suggest.own_combatants)
    async def stabilize(
        self,
        interaction: Interaction,
        target: str,
        bonus: int | None = None,
        who: str | None = None,
        force: bool = False,
    ) -> None:
        await run(interaction, Stabilize(target, who, bonus, force))
