"""The real bot in this process, speaking HTTP and WebSocket to the stand-in, on a clock that moves only when told."""

import asyncio
import re
import time
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import yarl
from simcord.components import walk_components

from bot.sandbox.discord_rules import shown_media
from bot.ui.client import Riposte
from tests.faults.lasting_discord import LastingDiscord, words_of
from tests.faults.stand_in_channel import PRIVATE
from tests.hosting.stand_in import TOKEN, standing_in

PATIENCE_SECONDS = 120
"""Of real time, and only ever spent by a test that fails."""


class Loopback:
    def __init__(self):
        self.discord, self.bot, self.rolled = LastingDiscord(), None, []
        self.host_ahead = 0
        """By how many seconds the bot's clock is wrong."""
        self._began, self._passed = int(time.time()), 0
        self.discord.clock = lambda: self._began + self._passed

    def roll(self, sides):
        """Every attack misses, so each has one window."""
        self.rolled.append(sides)
        return 1

    @contextmanager
    def _own_time(self):
        loop = asyncio.get_running_loop()
        began = int(loop.time()) + 1

        def host_time():
            return datetime.fromtimestamp(self.discord.clock() + self.host_ahead, UTC)

        with patch.object(loop, "time", lambda: began + self._passed), patch.object(discord.utils, "utcnow", host_time):
            yield

    @asynccontextmanager
    async def running(self, database_url):
        async with standing_in(self.discord):
            address = f"127.0.0.1:{self.discord.port}"
            with (
                patch.object(discord.http.Route, "BASE", f"http://{address}/api"),
                patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway")),
                self._own_time(),
            ):
                self.bot = Riposte(database_url, roll=self.roll)
                # Regular heartbeats keep real time, so they would not come while this clock leaps ahead.
                self.bot._connection.heartbeat_timeout = 10**6
                life = asyncio.create_task(self.bot.start(TOKEN))
                try:
                    await self.until_connected()
                    yield self
                finally:
                    closing = asyncio.create_task(self.bot.close())
                    await self.until(closing.done, ticking=True)
                    life.cancel()
                    await asyncio.gather(life, return_exceptions=True)
        self.discord.rules.raise_breaches()

    # Time

    def advance(self, seconds):
        self._passed += seconds

    async def until(self, condition, ticking=False):
        """Real time passes. The bot's passes only with `ticking`, and then for as long as it takes."""
        give_up = time.perf_counter() + PATIENCE_SECONDS
        while not condition():
            assert time.perf_counter() < give_up, f"it never happened, and the channel shows {self.discord.channel()}"
            await asyncio.to_thread(time.sleep, 0.002)
            self.advance(0.125 * ticking)

    async def until_connected(self):
        await self.until(self.discord.connected.is_set)
        await self.until(lambda: self.bot.health() == (True, True), ticking=True)

    async def settle(self):
        """Until the bot has nothing left to do at this moment."""
        for _ in range(4):
            # One task's end can start another, within a few turns of the event loop.
            await asyncio.to_thread(time.sleep, 0)
            if self.bot.in_flight():
                await self.until(lambda: not self.bot.in_flight())
                return await self.settle()
        return None

    async def wait(self, seconds):
        self.advance(seconds)
        await self.settle()

    async def wake_after(self, seconds):
        """Once the bot has begun a sleep of just this length. Ticking would time out its calls on a busy machine."""
        loop = asyncio.get_running_loop()
        await self.until(lambda: any(timer.when() == loop.time() + seconds for timer in loop._scheduled))
        self.advance(seconds)

    # People

    async def send(self, by, what, **options):
        """A slash command, or with a capital letter the newest button whose label begins so."""
        if what[0].isupper():
            button = [key for key, label in self.discord.buttons().items() if label.startswith(what)][-1]
            return await self.discord.deliver(self.discord.request(by, button))
        return await self.discord.deliver(self.discord.request(by, what, options))

    async def answered(self, *deliveries):
        await self.until(lambda: all(delivery.answered.is_set() for delivery in deliveries))
        await self.settle()
        return deliveries[0]

    async def do(self, by, what, **options):
        return await self.answered(await self.send(by, what, **options))

    async def click(self, by, message, label):
        """A button of this message, which may be a private one."""
        (button,) = (part for part in walk_components(message["components"]) if part.get("label") == label)
        return await self.answered(await self.discord.deliver(self.discord.request(by, button["custom_id"])))

    async def choose(self, by, message, *labels):
        return await self.answered(await self.discord.choose(by, message, *labels))

    async def submit(self, opened, **entered):
        return await self.answered(await self.discord.submit(opened, **entered))

    async def fighting(self):
        """The ogre is up, and Ann's Vera can react."""
        await self.do("gm", "encounter start", monsters="never")
        await self.do("gm", "combatant add", file="Ogre", initiative=30)
        await self.do("gm", "combatant add", file="Vera", initiative=20, player="ann")
        for command in ("encounter begin", "next", "next"):
            await self.do("gm", command)

    async def attack(self):
        await self.do("gm", "attack", target="Vera")
        self.rolled.clear()

    # Looking

    @property
    def text(self):
        return "\n".join(map(words_of, self.discord.public()))

    @property
    def pinned(self):
        (message,) = (message for message in self.discord.public() if message["pinned"])
        return message

    @property
    def tracker(self):
        return words_of(self.pinned)

    @property
    def private(self):
        """The newest private message, whoever it is for."""
        return [message for message in self.discord.place.messages.values() if message["flags"] & PRIVATE][-1]

    def files_of(self, message):
        """The bytes of each picture and file that it shows."""
        return [self.discord.files[media["url"].split("/")[-1]] for media in shown_media(message)]

    @property
    def is_asking(self):
        return "Pass" in self.discord.buttons().values()

    @property
    def seconds_left(self):
        """As the open window's card counts down, by the bot's clock."""
        epochs = re.findall(r"<t:(\d+):R>", self.text)
        return int(epochs[-1]) - int(self.discord.clock() + self.host_ahead) if epochs else None

    def pings(self, since=0):
        posts = [call for call in self.discord.received[since:] if call.is_post]
        return [call for call in posts if call.body.get("allowed_mentions", {}).get("users")]
