"""The private message of one playtest, from its place in the queue to its last figures."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from bot.playtest import wording
from bot.playtest.card import playtest_card, progress_bar, waiting_card
from bot.playtest.figures import figures_of
from bot.playtest.plan import Plan
from bot.playtest.run import WorkerError
from bot.playtest.scheduling import Progress, Ticket
from bot.playtest.text_report import text_report
from bot.text import counted
from bot.ui.kit import Interaction, guild_of, whisper
from bot.ui.layout import Upload
from bot.views.card import Button, Card

log = logging.getLogger(__name__)
T = TypeVar("T")


class PlaytestMessage:
    def __init__(self, interaction: Interaction, title: str, plan: Plan) -> None:
        self._interaction, self._title, self._plan = interaction, title, plan
        self._queue = interaction.client.playtests
        self._ticket = Ticket(interaction.id, guild_of(interaction), interaction.user.id)
        self._stop = Button("Stop", "playtest_stop", (interaction.id,))

    async def run(self, fights: int | None = None) -> None:
        with self._queue.place(self._ticket):
            await self._wait_in_the_queue()
            last = None if self._ticket.stopped else await self._play(fights or self._queue.limits.fights)
        if last and last.results.fights:
            await self._show(*await asyncio.to_thread(self._figures, last))
        elif last and last.results.faults:
            await self._show(Card(("The playtest ran into a fault in the bot, which has been logged.",)))
        else:
            too_long = "Not one fight ended in the time allowed. Try fewer combatants, or compare:none."
            await self._show(Card((self._ticket.stopped or too_long,)))

    async def _wait_in_the_queue(self) -> None:
        ticket = self._ticket
        while not ticket.stopped and (ahead := self._queue.tickets[: self._queue.tickets.index(ticket)]):
            ticket.moved.clear()
            if waited_for := sum(not other.stopped for other in ahead):
                await self._status(f"Waiting for {counted(waited_for, 'playtest')} of other servers.")
            await self._idly(ticket.moved.wait)

    async def _play(self, fights: int) -> Progress | None:
        try:
            async with self._queue.running(self._ticket, self._plan, fights) as run:
                await self._status(f"{progress_bar(0)} Playing…")
                progress = await run.next_progress()
                while not progress.is_over:
                    if progress.results.fights:
                        await self._show(*await asyncio.to_thread(self._figures, progress))
                    else:
                        await self._status(f"{progress_bar(progress.share)} The first fight is still being played…")
                    progress = await self._idly(run.next_progress)
        except WorkerError as error:
            log.error("%s\n%s", error.text, error.output)
            self._ticket.stop(f"{error.text} That has been logged.")
            return None
        if progress.results.faults:
            log.error("%s %s", wording.faults(progress.results.faults), progress.results.first_fault)
        return progress

    def _figures(self, progress: Progress) -> tuple[Card, list[Upload]]:
        plan, results = self._plan, progress.results
        if results.faults:
            plan = replace(plan, remarks=[*plan.remarks, wording.faults(results.faults)])
        everything, count = figures_of(plan, results), wording.fights(results.fights)
        if not progress.is_over:
            status = f"{progress_bar(progress.share)} {count} so far. Refining…"
            return playtest_card(self._title, plan, everything, status, self._stop), []
        status = f"{self._ticket.stopped} {count}, seed {plan.seed}. The file has everything in full.".strip()
        report = ("playtest.txt", text_report(plan, everything).encode())
        return playtest_card(self._title, plan, everything, status, None), [report]

    async def _idly(self, wait: Callable[[], Awaitable[T]]) -> T:
        """The sandbox lets people go on playing meanwhile."""
        found: list[T] = []

        async def waiting() -> None:
            found.append(await wait())

        await self._interaction.client.idle(waiting())
        return found[0]

    async def _status(self, words: str) -> None:
        await self._show(waiting_card(self._title, words, self._stop))

    async def _show(self, card: Card, files: list[Upload] | None = None) -> None:
        await whisper(self._interaction, card, files=files or (), replace=True)
