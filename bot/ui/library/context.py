"""The library, the drafts and the prepared encounters of whoever is asking."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot import limits
from bot.engine.command import Command
from bot.engine.commands.roster import AddCombatants, Arrival, checked_initiative
from bot.engine.game import Game
from bot.refusal import Refusal
from bot.service.library import party_loader
from bot.service.library.access import Library, Scope
from bot.service.library.creatures import Creatures
from bot.service.library.draft import Draft, Placing
from bot.service.library.prepared import PreparedEncounters
from bot.storage.bestiary import Listing
from bot.storage.characters import Character
from bot.storage.drafts import Drafts
from bot.text import checked_line
from bot.ui.kit import Interaction, actor_of, guild_of, look, run
from bot.ui.preferences import preferences_of
from bot.ui.suggest import Choices, choices

_in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def library_of(interaction: Interaction) -> Library:
    try:
        fight = (await look(interaction, ended=True)).fight
    except Refusal:
        fight = None
    client, actor = interaction.client, await actor_of(interaction)
    return Library(client.database, client.characters, guild_of(interaction), interaction.channel_id or 0, actor, fight)


async def prepared_of(interaction: Interaction) -> PreparedEncounters:
    return PreparedEncounters(interaction.client.documents, await library_of(interaction))


async def creatures_of(interaction: Interaction) -> Creatures:
    return Creatures(await library_of(interaction), interaction.client.bestiary)


def kind_of(character: Character, viewer: int) -> str:
    if character.owner_id is None:
        return "monster" if character.created_by == viewer else "another GM's monster"
    return "your character" if character.owner_id == viewer else "a player's character"


def creatures(scope: Scope = "all") -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    """Autocomplete for an option that `Library.find` reads."""

    async def suggest(interaction: Interaction, typed: str) -> Choices:
        return _suggestions(await (await library_of(interaction)).suggest(typed, scope), interaction.user.id)

    return suggest


async def any_creature(interaction: Interaction, typed: str) -> Choices:
    """Autocomplete for an option that `Creatures.find` reads."""
    return _suggestions(await (await creatures_of(interaction)).suggest(typed), interaction.user.id)


def _suggestions(found: Iterable[tuple[str, Character | Listing]], viewer: int) -> Choices:
    """They have been matched and ranked already."""

    def detail(text: str, each: Character | Listing) -> str:
        if isinstance(each, Listing):
            return f"CR {each.cr}" if each.cr else ""
        return kind_of(each, viewer) if text != each.name else ""

    return choices(((text, detail(text, each)) for text, each in found), "")


def check_template(template: str | None, named: str | None) -> None:
    if template and not named:
        raise Refusal("A template is for a monster that is named. Save this one with /character import first.")


def checked_placing(placing: Placing) -> Placing:
    """Refuse a bad option before anything is pasted or downloaded."""
    if not 1 <= placing.count <= limits.COMBATANTS:
        raise Refusal(f"The count goes from 1 to {limits.COMBATANTS}, the most that an encounter holds.")
    checked_initiative(placing.initiative or 0)
    name, side = placing.name and checked_line(placing.name), placing.side and checked_line(placing.side, "side")
    return Placing(name, placing.count, side, placing.initiative, placing.group, placing.hidden, placing.square)


def player_id(member: discord.Member | None) -> int | None:
    if member and member.bot:
        raise Refusal("That is a bot, which cannot play. Name a person, or leave player out.")
    return member.id if member else None


async def adding(interaction: Interaction, arrivals: Iterable[Arrival]) -> AddCombatants:
    arriving = tuple(arrivals)
    owners = [arrival.owner for arrival in arriving]
    return AddCombatants(arriving, await preferences_of(interaction.client, guild_of(interaction), owners))


async def trial_add(interaction: Interaction, command: Command) -> None:
    """Raise what the fight would refuse, before the library is changed for it."""
    game = await look(interaction)
    sheets = {who.sheet: game.sheet(who) for who in (*game.fight.combatants, *game.fight.departed)}
    party_loader.trial_add(game.fight, sheets, game.actor, command)


async def add(interaction: Interaction, arrivals: Iterable[Arrival]) -> tuple[Game, list[int]]:
    """Put them in the fight, and give the new combatants' ids in the order of their arrivals."""
    command = await adding(interaction, arrivals)
    game = await run(interaction, command)
    added = sum(arrival.count for arrival in command.arrivals)
    return game, list(range(game.fight.seats - added + 1, game.fight.seats + 1))


def _drafts(interaction: Interaction) -> Drafts:
    return Drafts(interaction.client.database, guild_of(interaction), interaction.user.id)


async def keep_draft(interaction: Interaction, draft: Draft) -> None:
    await _drafts(interaction).put(draft.id, draft)


@asynccontextmanager
async def opened(interaction: Interaction, draft_id: int) -> AsyncIterator[Draft]:
    """One request at a time, so that a double tap adds nobody twice."""
    async with _in_use.setdefault(draft_id, asyncio.Lock()):
        draft = await _drafts(interaction).get(draft_id, Draft)
        if draft is None:
            raise Refusal("That card is too old. Start again, or use /character edit or /combatant edit.")
        yield draft
