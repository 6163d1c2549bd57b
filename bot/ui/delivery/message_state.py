"""Keeps count of what each of one fight's messages shows while several calls change them at once."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal, NamedTuple

import discord

from bot.engine import records
from bot.service.cache import LiveFight
from bot.storage.blobs import Blobs
from bot.storage.board import Posted, Slot
from bot.ui import advice, faults
from bot.ui.layout import KeptFile, Payload, render
from bot.ui.pictures import drawn
from bot.ui.plain_layout import plain_payload
from bot.ui.reply import Reply, Sent

Need = Literal["post", "edit", "pin", "delete"]
Call = Callable[[Payload], Awaitable[Sent | None]]


def digest(*parts: object) -> str:
    return blake2b(records.encode(parts), digest_size=8).hexdigest()


def look_of(slot: Slot) -> str:
    card = slot.card
    return digest(card.body, card.live, card.accent, card.picture)


class Handle(NamedTuple):
    """An interaction whose token can edit a message."""

    reply: Reply
    original: bool


@dataclass(slots=True)
class _Writes:
    running: int = 0
    begun: int = 0
    looks: set[str] = field(default_factory=set)


@dataclass(slots=True)
class Traffic:
    """What delivery knows of a fight and does not store. It must not refer to the fight, whose life it shares."""

    handles: dict[str, Handle] = field(default_factory=dict)
    latest: dict[int, Reply] = field(default_factory=dict)
    """By channel: an interaction whose follow-ups may be public."""
    gm: Reply | None = None
    gm_messaged: bool = False
    answering: int = 0
    unsure: bool = False
    """A post failed in a way that leaves open whether it arrived."""
    failed: set[str] = field(default_factory=set)
    """The slots that the last round could not bring up to date."""
    held: bool = False
    """The clock has been stopped until the cards are shown."""
    writes: dict[str, _Writes] = field(default_factory=dict)
    task: asyncio.Task[None] | None = None
    wanted: bool = False
    """Something has changed since the delivery last looked."""
    saved: bytes = b""


class MessageState:
    def __init__(self, live: LiveFight, traffic: Traffic, blobs: Blobs) -> None:
        self.live, self.traffic, self._blobs = live, traffic, blobs

    def posted(self, slot: Slot) -> Posted:
        return self.live.shown.posted.setdefault(slot.id, Posted())

    def channel(self, slot: Slot) -> int:
        return slot.card.channel or self.live.place.channel

    def need(self, slot: Slot) -> Need | None:
        posted = self.posted(slot)
        if posted.finished:
            return None
        if slot.gone and slot.card.when_gone == "delete":
            return "delete" if posted.message else None
        if not posted.message:
            return "post"
        if posted.digest != look_of(slot):
            return "edit"
        return "pin" if posted.pinned != slot.card.pin else None

    def is_unseen(self) -> bool:
        """Whether the card that asks for an answer, which is the newest with buttons, has not reached the table."""
        standing = (slot for slot in self.live.state.slots if slot.card.live and not slot.gone)
        asking = [slot for slot in standing if not (slot.card.channel or slot.card.pin or slot.card.is_reminder)]
        need = self.need(asking[-1]) if asking else None
        return need == "post" or (need == "edit" and asking[-1].id in self.traffic.failed)

    def nonce(self, slot: Slot) -> str:
        """The nonce of the copy that stands, or else of the next."""
        posted = self.posted(slot)
        return digest(self.live.place.id, slot.id, posted.copies - bool(posted.message))

    def mark(self, slot: Slot) -> int:
        """Stays on a message through its edits, so that it can be found if its id was never heard or never saved."""
        return int(self.nonce(slot), 16) % 2**30 + 2**30

    def may_post_through(self, reply: Reply) -> bool:
        """A public message is shown as a reply to the interaction's own, which therefore has to stay."""
        staying = (self.posted(slot).message for slot in self.live.state.slots if slot.card.when_gone != "delete")
        return reply.may_post and (not reply.original or reply.original in staying)

    async def write(self, slot: Slot, call: Call) -> None:
        """Post or edit the slot's message by `call`, which gives None if it sent nothing.

        Calls that overlap can land in any order. Unless they agree, what the message shows is then unknown.
        """
        posted, look = self.posted(slot), look_of(slot)
        writes = self.traffic.writes.setdefault(slot.id, _Writes())
        writes.running += 1
        writes.begun += 1
        writes.looks.add(look)
        posted.digest = ""
        try:
            payload, sent = await self._send(slot, call)
        finally:
            writes.running -= 1
            if not writes.running:
                del self.traffic.writes[slot.id]
        if sent is None:
            return
        posted.digest = look if len(writes.looks) == 1 and not payload.is_partial else ""
        posted.body = digest(slot.card.body)
        if writes.begun > 1 or payload.is_partial:
            posted.picture = ""
        elif not payload.kept:
            posted.picture, posted.attachment = digest(slot.card.picture), sent.attachment
            posted.filename = payload.uploads[0][0] if payload.uploads else ""

    async def _send(self, slot: Slot, call: Call) -> tuple[Payload, Sent | None]:
        """No refusal of the picture holds up its card: a file that was kept is sent again, and then left out."""
        posted, payload = self.posted(slot), await self._payload(slot)
        try:
            return payload, await call(payload)
        except discord.HTTPException as error:
            if payload.kept and error.code == faults.MALFORMED:
                posted.attachment = 0
            elif payload.uploads and error.code == faults.NO_PERMISSION:
                posted.picture, posted.filename, posted.attachment = digest(slot.card.picture), "", 0
                self._tell_gm(advice.NO_ATTACHING)
            else:
                raise
        return await self._send(slot, call)

    async def _payload(self, slot: Slot) -> Payload:
        posted, card, fight, mark = self.posted(slot), slot.card, self.live.place.id, self.mark(slot)
        if card.pings and not posted.copies:
            return plain_payload(card, fight, mark)
        if posted.picture == digest(card.picture):
            if not posted.filename:
                return Payload(render(card, fight, mark=mark))
            if posted.message and posted.attachment:
                kept = KeptFile(posted.attachment, posted.filename)
                return Payload(render(card, fight, picture=kept.filename, mark=mark), kept=[kept])
        posted.picture = ""
        upload = await drawn(
            card.picture, self._blobs, self.live.place.guild, lambda: self._tell_gm(advice.LOST_BACKGROUND)
        )
        return Payload(render(card, fight, picture=upload[0] if upload else "", mark=mark), [upload] if upload else [])

    def _tell_gm(self, trouble: str) -> None:
        self.live.shown.troubles.setdefault(trouble, False)

    def arrived(self, slot: Slot, message: int, handle: Handle | None = None) -> None:
        posted = self.posted(slot)
        posted.message, posted.copies, posted.pinned = message, posted.copies + 1, False
        if handle:
            self.traffic.handles[slot.id] = handle

    def lost(self, slot: Slot) -> None:
        """The message is gone or cannot be changed. It is posted anew, unless that would tell nobody anything."""
        posted = self.posted(slot)
        posted.finished = slot.gone and (slot.card.when_gone == "delete" or posted.body == digest(slot.card.body))
        self.traffic.latest = {c: reply for c, reply in self.traffic.latest.items() if reply.original != posted.message}
        posted.message = 0
        self.traffic.handles.pop(slot.id, None)

    def doubt(self, *, redraw: bool = False) -> None:
        """Stop trusting that the tracker and the cards with buttons still stand. A picture left out is tried again."""
        for slot in self.live.state.slots:
            if slot.card.live or slot.card.pin:
                posted = self.posted(slot)
                posted.digest, posted.picture = "", posted.picture if posted.filename and not redraw else ""

    def tidy(self) -> None:
        slots, shown, traffic = self.live.state.slots, self.live.shown, self.traffic
        # Until strays have been looked for, a card that seems never to have been posted may be standing there.
        for slot in () if self.live.interrupted or traffic.unsure else slots:
            if slot.gone and slot.id not in traffic.writes and self.need(slot) is None:
                self.posted(slot).finished = True
        listed = {slot.id for slot in slots}
        shown.posted = {key: posted for key, posted in shown.posted.items() if key in listed}
        unfinished = {key for key, posted in shown.posted.items() if not posted.finished}
        traffic.handles = {key: h for key, h in traffic.handles.items() if key in unfinished and h.reply.usable}
