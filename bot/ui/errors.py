"""Whatever a handler raises, whoever asked gets a private answer."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.engine.lines import concealed, revealed
from bot.refusal import Refusal
from bot.service.fights import Repeated
from bot.storage.errors import ASK_FOR_A_RESTORE
from bot.text import listed
from bot.ui import faults
from bot.ui.layout import Payload, render
from bot.ui.reply import Reply
from bot.views.card import Card

log = logging.getLogger(__name__)


async def say(interaction: discord.Interaction[Any], words: str) -> None:
    await Reply.of(interaction).show(Payload(render(Card((words,)), 0)))


async def tell_of_damage(interaction: discord.Interaction[Any]) -> None:
    """After the answer. The name of a homebrew may be a monster's secret."""
    reply = Reply.of(interaction)
    if reply.left_out and reply.state != "form":
        may_know = reply.is_gm or interaction.permissions.manage_guild
        names = f" ({listed(sorted(reply.left_out))})" if may_know else ""
        words = f"Something that was saved for this server{names} was damaged in the bot's database, and left out."
        await say(interaction, f"{words} Saving it again under its name mends it. {ASK_FOR_A_RESTORE}")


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
    await tell_of_damage(interaction)
