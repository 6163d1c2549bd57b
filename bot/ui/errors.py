"""Whatever a handler raises, whoever asked gets a private answer."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.engine.lines import concealed, revealed
from bot.refusal import Refusal
from bot.service.fights import Repeated
from bot.storage.documents import GM_ROLE
from bot.ui import faults
from bot.ui.damage import damage_card
from bot.ui.layout import Payload, render
from bot.ui.reply import Reply
from bot.views.card import Card

log = logging.getLogger(__name__)


async def say(interaction: discord.Interaction[Any], words: str) -> None:
    await Reply.of(interaction).show(Payload(render(Card((words,)), 0)))


async def tell_of_damage(interaction: discord.Interaction[Any], *, refused: bool = False) -> None:
    """After the answer."""
    reply, user = Reply.of(interaction), interaction.user.id
    if not reply.left_out or reply.state == "form":
        return
    found, is_gm = set(reply.left_out), reply.is_gm or reply.has_gm_role or interaction.permissions.manage_guild
    if GM_ROLE in found:
        # Every click reads it. So a GM hears of it once, as does anyone whom the lack of it may have stopped.
        told, asker = interaction.client.told_of_gm_role, (interaction.guild_id, user)
        if (is_gm or refused) and asker not in told:
            told.add(asker)
        else:
            found.remove(GM_ROLE)
    if found:
        await reply.show(Payload(render(damage_card(found, user, is_gm=is_gm), 0)))


async def explain(interaction: discord.Interaction[Any], error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        await say(interaction, revealed(error.gm_text) if Reply.of(interaction).is_gm else concealed(error.text))
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        await say(interaction, "That command has changed. Reload Discord and try it again.")
    elif isinstance(error, app_commands.TransformerError):
        await say(interaction, f"I cannot use “{error.value}” there. Pick one of the choices that Discord offers.")
    elif faults.is_discords(error):
        log.warning("Discord failed during interaction %d: %s", interaction.id, faults.described(error))
        await say(interaction, "Discord did not let that through. Try again.")
    elif not isinstance(error, Repeated):
        log.error("Interaction %d failed", interaction.id, exc_info=error)
        await say(interaction, "That ran into a fault in the bot, which has been logged. Your fight is safe.")
    await tell_of_damage(interaction, refused=True)
