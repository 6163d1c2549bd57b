"""One interaction's answer: whatever has been sent so far, the next message takes the right route."""

import asyncio
import logging
from typing import Any, Literal, NamedTuple, cast

import discord

from bot.storage.left_out import LeftOut
from bot.ui import faults
from bot.ui.layout import Json, Payload
from bot.views.card import Card, small

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
"""Of Discord's 3, which leaves time for the way here and back, and for a busy event loop."""
MOST_AGE_SECONDS = 1
"""Of an interaction's age, what counts towards that. The rest is kept for opening a form, which cannot be deferred."""
TOKEN_SECONDS = 14 * 60
PATIENCE_SECONDS = 120
DONE = Card((small("Done."),))
_SUBCOMMANDS = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


class Sent(NamedTuple):
    """A message as a call left it."""

    message: int
    original: bool = False
    """Whether it is an interaction's own response rather than a follow-up."""
    attachment: int = 0
    """The id of its picture's file, if Discord told it."""

    @classmethod
    def of(cls, message: discord.Message, *, original: bool = False) -> "Sent":
        # Discord leaves a file that a component shows out of `message.attachments`.
        parts = (part for top in message.components if isinstance(top, discord.Container) for part in top.children)
        media = (item.media for part in parts if isinstance(part, discord.MediaGalleryComponent) for item in part.items)
        return cls(message.id, original, next((each.attachment_id or 0 for each in media), 0))

    @classmethod
    def of_first_answer(cls, answer: discord.InteractionCallbackResponse[Any] | None) -> "Sent":
        if answer and isinstance(answer.resource, discord.Message):
            return cls.of(answer.resource, original=True)
        return cls((answer and answer.message_id) or 0, original=True)


def _has_options(node: Json) -> bool:
    return any(option["type"] not in _SUBCOMMANDS or _has_options(option) for option in node.get("options", ()))


def _has_document(interaction: discord.Interaction[Any]) -> bool:
    """Whether a form, a file or another message came with it."""
    data = cast(Json, interaction.data)
    is_form = interaction.type is discord.InteractionType.modal_submit
    return is_form or "target_id" in data or bool(data.get("resolved", {}).get("attachments"))


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.fight = 0
        """The fight that was clicked on or last looked at."""
        self.is_gm = False
        self.has_gm_role = False
        self.left_out: set[LeftOut] = set()
        self.options_are_secret = True
        """Until they are known not to be. Anyone can read the options of a command that is answered publicly."""
        self.original = interaction.message.id if interaction.message else 0
        """The message clicked, or else the first answer. Discord shows follow-ups as replies to it."""
        self.state: Literal["new", "thinking", "on clicked", "private", "public", "form", "lost"] = "new"
        self._expires = discord.utils.utcnow().timestamp() + TOKEN_SECONDS
        self._lock = asyncio.Lock()
        self._channel_posts = 0
        self._deferral: asyncio.Task[None] | None = None

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> "Reply":
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def answered(self) -> bool:
        return self.state not in ("new", "thinking")

    @property
    def usable(self) -> bool:
        """Whether its token can still send and edit, which a channel's rate limits do not count."""
        return self.state in ("on clicked", "private", "public") and discord.utils.utcnow().timestamp() < self._expires

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def may_post(self) -> bool:
        """Whether a public message would neither expose what was typed nor reply to something private."""
        interaction = self.interaction
        is_secret = _has_document(interaction) or (
            self.options_are_secret and _has_options(cast(Json, interaction.data))
        )
        return self.state in ("new", "on clicked", "public") and not (is_secret or self.on_private_message)

    def note_asker(self, *, is_gm: bool) -> None:
        """Say who is asking, in the fight at hand. Whatever a GM types may be a secret, unlike a player's words."""
        self.is_gm = self.options_are_secret = is_gm

    def defer_if_late(self, age: float) -> asyncio.TimerHandle:
        """`age` is how many seconds it took to get here."""
        return asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS - min(age, MOST_AGE_SECONDS), self.defer_now)

    def defer_now(self) -> None:
        """Acknowledge it without waiting for that, unless an answer is on its way."""
        if self.state == "new" and not (self._lock.locked() or self._deferral):
            self._deferral = asyncio.create_task(self.defer())

    async def defer(self, *, thinking: bool = False) -> None:
        """With `thinking`, even a click is answered by a message of its own, which can then be replaced."""
        async with self._lock:
            if self.state != "new":
                return
            thinking |= self.interaction.message is None
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=thinking)
                self.state = "thinking" if thinking else "on clicked"
            except faults.FAULTS as error:
                self._failed(error)

    async def send(self, payload: Payload, *, private: bool) -> Sent | None:
        """A new message. None if it is to be public and `may_post` is false. Raises what Discord raises."""
        interaction = self.interaction
        async with self._lock:
            if not (private or self.may_post):
                return None
            try:
                if self.state == "new":
                    answer = await interaction.response.send_message(ephemeral=private, **payload.to_send())
                    sent = Sent.of_first_answer(answer)
                    self.state, self.original = "private" if private else "public", sent.message
                    return sent
                if self.state == "thinking":
                    message = await interaction.edit_original_response(**payload.to_edit())
                    self.state = "private"
                    return Sent.of(message, original=True)
                return Sent.of(await interaction.followup.send(ephemeral=private, wait=True, **payload.to_send()))
            except faults.FAULTS as error:
                self._failed(error)
                raise

    async def update(self, payload: Payload) -> Sent:
        """Change the clicked message or, if the answer was a message, that one. Raises what Discord raises."""
        async with self._lock:
            try:
                if self.state == "new":
                    answer = await self.interaction.response.edit_message(**payload.to_edit())
                    self.state = "on clicked"
                    return Sent.of_first_answer(answer)
                return Sent.of(await self.interaction.edit_original_response(**payload.to_edit()), original=True)
            except faults.FAULTS as error:
                self._failed(error)
                raise

    async def show(
        self, payload: Payload, *, private: bool = True, replace: bool = False, patience: float = PATIENCE_SECONDS
    ) -> bool:
        """Send or update, and say whether it arrived.

        It tries once more after a passing fault, and waits for up to `patience` seconds in all for rate limits.
        """
        tries = 2
        while tries and self.state != "lost":
            on_own = self.state == "private" or (self.state in ("new", "on clicked") and self.on_private_message)
            try:
                async with asyncio.timeout(faults.CALL_SECONDS):
                    if replace and on_own:
                        await self.update(payload)
                    elif not await self.send(payload, private=private):
                        await self._post_in_channel(payload)
                return True
            except discord.RateLimited as limit:
                if (patience := patience - limit.retry_after) < 0:
                    break
                await asyncio.sleep(limit.retry_after)
            except faults.FAULTS as error:
                tries -= 1
                if faults.code_of(error) == faults.UNKNOWN_MESSAGE:
                    replace = False
                elif not faults.may_pass(error):
                    break
        return False

    async def open(self, modal: discord.ui.Modal) -> bool:
        """False if it is too late: a form has to be the first answer."""
        async with self._lock:
            if self.state != "new":
                return False
            await self.interaction.response.send_modal(modal)
            self.state = "form"
            return True

    async def _post_in_channel(self, payload: Payload) -> None:
        interaction = self.interaction
        channel = interaction.client.get_partial_messageable(interaction.channel_id, guild_id=interaction.guild_id)
        await channel.send(nonce=f"{interaction.id}:{self._channel_posts}", **payload.to_send())
        self._channel_posts += 1

    def _failed(self, error: BaseException) -> None:
        code = faults.code_of(error)
        level = logging.ERROR if code == faults.MALFORMED else logging.WARNING
        log.log(level, "Could not answer interaction %d: %s", self.interaction.id, faults.described(error))
        about_message = (faults.MALFORMED, faults.AUTOMOD, faults.UNKNOWN_MESSAGE, faults.TOO_MANY_OLD_EDITS)
        if not faults.may_pass(error) and code not in about_message:
            self.state = "lost"
