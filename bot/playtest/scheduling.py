"""The bot's playtests take turns, so that their workers are never more than the host allows."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from bot.playtest.limits import PlaytestLimits
from bot.playtest.plan import Plan
from bot.playtest.run import Run, cores
from bot.playtest.totals import Results
from bot.refusal import Refusal

FIRST_ANSWER_SECONDS = 6
"""Which leaves time, of the 10 that a GM is promised, to draw it and send it."""
SECONDS_WHILE_OTHERS_WAIT = 15
_FIGHTS_FOR_A_FIRST_ANSWER = 100
_SECONDS_BETWEEN_ANSWERS = 8
_TICK_SECONDS = 0.5
_MOST_WORKERS_UNASKED = 8


@dataclass(eq=False)
class Ticket:
    """One playtest's place in the queue."""

    id: int
    guild: int
    user: int
    stopped: str = ""
    """Why, if it was."""
    moved: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when its place changes, or it is stopped."""

    def stop(self, why: str) -> None:
        self.stopped = self.stopped or why
        self.moved.set()


@dataclass(frozen=True)
class Progress:
    results: Results
    share: float
    """Of the fights or of the time, whichever is further on."""
    is_over: bool


class Playtests:
    def __init__(self, limits: PlaytestLimits) -> None:
        self.limits = limits
        self.tickets: list[Ticket] = []
        """The first is running."""

    def require_room(self, guild: int, user: int, fights: int | None = None) -> None:
        if self.limits.workers == 0:
            raise Refusal("This bot's host has turned playtests off.")
        if fights and fights > self.limits.fights:
            raise Refusal(f"This bot's host allows at most {self.limits.fights:,} fights in a playtest.")
        users = {each.guild: each.user for each in self.tickets if not each.stopped}
        if users.get(guild, user) != user:
            raise Refusal("Another GM's playtest is under way on this server. Try again in a minute.")
        if guild not in users and len(users) >= self.limits.queue:
            raise Refusal("The queue for playtests is full. Try again in a few minutes.")

    @contextmanager
    def place(self, ticket: Ticket) -> Iterator[None]:
        """A GM's new playtest takes the place of their last."""
        self.require_room(ticket.guild, ticket.user)
        for earlier in self.tickets:
            if earlier.guild == ticket.guild:
                earlier.stop("Stopped for your next playtest.")
        self.tickets.append(ticket)
        try:
            yield
        finally:
            self.tickets.remove(ticket)
            for other in self.tickets:
                other.moved.set()

    def stop_all(self, why: str) -> None:
        for ticket in self.tickets:
            ticket.stop(why)

    @asynccontextmanager
    async def running(self, ticket: Ticket, plan: Plan, fights: int) -> AsyncIterator["TimedRun"]:
        """The workers live only inside it, so that a bot with no playtest spends no memory on them."""
        workers = self.limits.workers or min(cores(), _MOST_WORKERS_UNASKED)
        run, waiter = Run(plan, fights, workers, self.limits.niceness), ThreadPoolExecutor(1)
        try:
            yield TimedRun(self, ticket, run, waiter)
        finally:
            run.stop()
            closing = waiter.submit(run.close)
            waiter.shutdown(wait=False)
            await asyncio.wrap_future(closing)


class TimedRun:
    """Its time is the wall clock's, in a thread of its own, as the workers' is. The sandbox's clock may stand still."""

    def __init__(self, queue: Playtests, ticket: Ticket, run: Run, waiter: ThreadPoolExecutor) -> None:
        self._queue, self._ticket, self._run, self._waiter = queue, ticket, run, waiter
        self._began = time.perf_counter()
        self._due = float(FIRST_ANSWER_SECONDS)
        self._enough: float = _FIGHTS_FOR_A_FIRST_ANSWER
        """So many fights are worth showing before they are due."""

    async def next_progress(self) -> Progress:
        """Waits until there is something worth showing."""
        run = self._run
        while True:
            is_done = await asyncio.wrap_future(self._waiter.submit(run.wait, _TICK_SECONDS))
            elapsed, allowed = time.perf_counter() - self._began, self._seconds_allowed()
            is_over = is_done or elapsed >= allowed or bool(self._ticket.stopped)
            if is_over or elapsed >= self._due or run.played >= self._enough:
                self._due, self._enough = elapsed + _SECONDS_BETWEEN_ANSWERS, math.inf if run.played else 1
                return Progress(run.results(), max(run.played / run.fights, elapsed / allowed), is_over)

    def _seconds_allowed(self) -> int:
        seconds = self._queue.limits.seconds
        return min(seconds, SECONDS_WHILE_OTHERS_WAIT) if len(self._queue.tickets) > 1 and self._run.played else seconds
