"""/playtest: how an encounter is likely to go, for its GM alone."""

import asyncio
import re
from dataclasses import replace

from discord import app_commands

from bot import limits
from bot.engine.command import require_gm
from bot.engine.commands.roster import PARTY, Arrival
from bot.engine.state import Settings
from bot.playtest import variants
from bot.playtest.plan import SEED, Plan, plan_fight_in_hand, plan_new_fight
from bot.refusal import Refusal
from bot.rules.aftermath import take_stock
from bot.rules.definitions.switch import PREFIX
from bot.rules.experience import earners_among
from bot.service.library import party_loader
from bot.table.prepared import Deploy, Prepared
from bot.text import keyword
from bot.ui import homebrew, kit, suggest
from bot.ui.cogs.prepare import by_key, encounters
from bot.ui.commands import Cog
from bot.ui.kit import Interaction, route
from bot.ui.library import context
from bot.ui.playtest_message import PlaytestMessage
from bot.ui.reply import Reply
from bot.ui.server_rules import server_rules

_NOTHING_TO_TEST = "There is no encounter here to playtest. Name a prepared one, or use /encounter start."
_NO_PARTY = (
    "There is no party to try it with yet. Have the players /join an encounter here, "
    "or add their characters to it with /prepare add and side:party."
)


async def _comparisons(interaction: Interaction, typed: str) -> suggest.Choices:
    return suggest.last_of_list(variants.suggestions(await homebrew.switchable(interaction)), typed)


async def _compared(interaction: Interaction, typed: str | None, own: Settings) -> list[variants.Variant]:
    """The last is told in full: the table's own rules, unless it is a homebrew that is being tried."""
    ours = variants.variants_named(variants.NOTHING, own)
    known = await homebrew.switchable(interaction, *re.split(r"(?i)[,;+=]|[:\s](?:on|off)\b", typed or ""))
    first, *others = variants.distinct([*ours, *variants.variants_named(typed or variants.BASELINE, own, known)])
    is_a_trial = len(others) == 1 and any(each not in own.definitions for each in others[0].settings.definitions)
    return [first, *others] if is_a_trial else [*others, first]


async def _party(interaction: Interaction) -> party_loader.LoadedParty:
    """As they stand: those in this channel's fight, or else the last party."""
    game = await kit.peek(interaction)
    if not (game and game.is_gm and (party := earners_among(game.fight.combatants))):
        return await party_loader.last_party(await context.library_of(interaction), None)
    for who in party:
        take_stock(game, who)
    party.sort(key=lambda who: who.id)
    return party_loader.LoadedParty([Arrival(game.sheet(w), w.name, owner=w.owner, kept=w.kept()) for w in party])


async def _plan_prepared(interaction: Interaction, prepared: Prepared, compare: str | None, seed: int) -> Plan:
    own = party_loader.blank_fight(prepared, interaction.user.id, await server_rules(interaction)).settings
    party = await _party(interaction)
    if not party.arrivals and all(keyword(planned.side or "") != PARTY for planned in prepared.monsters):
        raise Refusal(_NO_PARTY)
    deploy = Deploy(prepared, tuple(party.arrivals))
    plan = await asyncio.to_thread(plan_new_fight, deploy, await _compared(interaction, compare, own), seed)
    # The remarks that are not plain text are about saving, which a playtest does not do.
    return replace(plan, remarks=[*(each for each in party.remarks if isinstance(each, str)), *plan.remarks])


async def _playtest(
    interaction: Interaction,
    encounter: str | None,
    compare: str | None = None,
    fights: int | None = None,
    seed: int = SEED,
) -> None:
    interaction.client.playtests.require_room(kit.guild_of(interaction), interaction.user.id, fights)
    if encounter:
        prepared = await (await context.prepared_of(interaction)).find(encounter)
        title, plan = prepared.name, await _plan_prepared(interaction, prepared, compare, seed)
    elif game := await kit.peek(interaction):
        require_gm(game, "playtest this encounter")
        compared = await _compared(interaction, compare, game.fight.settings)
        title, plan = game.fight.name, await asyncio.to_thread(plan_fight_in_hand, game, compared, seed)
    else:
        raise Refusal(_NOTHING_TO_TEST)
    await PlaytestMessage(interaction, title, plan).run(fights)


class PlaytestCog(Cog):
    @app_commands.command(description="GM: play an encounter many times in private, to see how it is likely to go")
    @app_commands.describe(
        encounter="One of your prepared encounters; by default the one in this channel",
        compare="Rules to set beside yours, with commas: core (the default), all, dodge=rolled, a homebrew",
        fights="How many to play, if time allows",
        seed="Another number gives other dice",
    )
    @app_commands.autocomplete(encounter=encounters, compare=_comparisons)
    async def playtest(
        self,
        interaction: Interaction,
        encounter: str | None = None,
        compare: str | None = None,
        fights: app_commands.Range[int, 1, limits.NUMBER] | None = None,
        seed: int = SEED,
    ) -> None:
        await _playtest(interaction, encounter, compare, fights, seed)

    @route("playtest")
    async def clicked(self, interaction: Interaction, key: str = "") -> None:
        """The answer is a message of its own, which leaves the card that was clicked."""
        await Reply.of(interaction).defer(thinking=True)
        name = (await by_key(await context.prepared_of(interaction), key)).name if key else None
        await _playtest(interaction, name)

    @route("playtest_homebrew")
    async def homebrew_clicked(self, interaction: Interaction, key: int) -> None:
        await Reply.of(interaction).defer(thinking=True)
        await _playtest(interaction, None, f"{PREFIX} {(await homebrew.saved(interaction, key)).definition.name}")

    @route("playtest_stop")
    async def stop_clicked(self, interaction: Interaction, ticket_id: int) -> None:
        tickets = (each for each in interaction.client.playtests.tickets if each.user == interaction.user.id)
        if (ticket := next((each for each in tickets if each.id == ticket_id), None)) is None:
            raise Refusal("That playtest is over. /playtest starts another.")
        ticket.stop("Stopped.")
        await kit.defer(interaction)
