"""The bot: its parts wired together, and its life from start to shutdown."""

import asyncio
import logging
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, cast

import aiohttp
import discord
from discord import app_commands
from discord.ext.commands import AutoShardedBot

from bot.dice import Roll
from bot.playtest.limits import PlaytestLimits
from bot.playtest.scheduling import Playtests
from bot.service.alarms import Idle, plain_idle
from bot.service.fights import BoardBuilder, Fights
from bot.service.library.reader_process import Readers
from bot.service.scheduler import DeadlineScheduler
from bot.storage import left_out
from bot.storage.bestiary import INSTALL_HINT, Bestiary
from bot.storage.blobs import Blobs
from bot.storage.characters import Characters
from bot.storage.database import Database
from bot.storage.deadlines import Shards, undelivered
from bot.storage.documents import Documents
from bot.storage.migrate import migrate
from bot.ui import commands, faults
from bot.ui.delivery.dispatch import Dispatch
from bot.ui.discord_clock import DiscordClock
from bot.ui.errors import explain, say, tell_of_damage
from bot.ui.gateway import Gateway
from bot.ui.labels import restore_values
from bot.ui.layout import Json
from bot.ui.long_text import TOO_LONG, has_too_long_a_value
from bot.ui.rate_limits import RateLimits
from bot.ui.reply import Reply
from bot.ui.routes import Routes
from bot.views.board import board as standard_board

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(2252074691709952)
"""View, send, send in threads, embed, attach, history and pin."""
SHUTDOWN_SECONDS = 8
"""Docker waits 10 before it kills."""
BUSY_HANDLERS = 200
"""About as many clicks as can be answered before they would have to be acknowledged anyway."""

_RANDOM = random.SystemRandom()


class BotHealth(NamedTuple):
    gateway: bool
    scheduler: bool


def real_roll(sides: int) -> int:
    return _RANDOM.randint(1, sides)


def now_ms() -> int:
    return round(discord.utils.utcnow().timestamp() * 1000)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot",))


class _Tree(app_commands.CommandTree["Riposte"]):
    async def interaction_check(self, interaction: discord.Interaction["Riposte"]) -> bool:
        restore_values(cast(Json, interaction.data).get("options", ()))
        if interaction.type is not discord.InteractionType.autocomplete:
            return await self.client.admit(interaction)
        if self.client.gateway.is_stale(interaction):
            return False
        if is_too_long := has_too_long_a_value(interaction.data):
            await interaction.response.autocomplete([])
        return not is_too_long

    async def on_error(self, interaction: discord.Interaction["Riposte"], error: app_commands.AppCommandError) -> None:
        await explain(interaction, error)


class Riposte(AutoShardedBot):
    def __init__(
        self,
        database_url: str,
        *,
        roll: Roll | None = None,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        before_migration: Callable[[], object] | None = None,
        idle: Idle = plain_idle,
        board: BoardBuilder = standard_board,
        playtests: PlaytestLimits | None = None,
    ) -> None:
        sharding: Json = {"shard_count": shard_count, "shard_ids": shard_ids and list(shard_ids)}
        trace = aiohttp.TraceConfig()
        self.gateway, self.rate_limits = Gateway(self, now_ms, DiscordClock(now_ms, trace)), RateLimits(trace)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
            **sharding,
        )
        self.roll = roll or real_roll
        self.database = Database(database_url)
        self.documents = Documents(self.database)
        self.characters = Characters(self.database)
        self.bestiary = Bestiary(self.database)
        self.readers = Readers()
        self.blobs = Blobs(self.database)
        self.fights = Fights(self.database, board, self.roll, now_ms)
        self.delivery = Dispatch(self, self.fights, self.database, now_ms, idle)
        self._scheduler = DeadlineScheduler(self.fights, self.delivery, self.gateway, now_ms, idle)
        self.playtests, self.idle = Playtests(playtests or PlaytestLimits()), idle
        self._served, self._before_migration = Shards(shard_count, shard_ids), before_migration
        self.told_of_gm_role: set[tuple[int | None, int]] = set()
        """Who has heard that it is damaged, by server and user."""
        self._handlers_running: set[asyncio.Task[Any]] = set()
        self._stopping: asyncio.Task[None] | None = None
        self.routes = Routes()

    def health(self) -> BotHealth:
        return BotHealth(self.gateway.is_connected, self._scheduler.alarms.running and self.delivery.alarms.running)

    @property
    def is_busy(self) -> bool:
        return len(self._handlers_running) > BUSY_HANDLERS

    async def add_cogs(self) -> None:
        for cog_type in commands.cog_types():
            cog = cog_type(self)
            await self.add_cog(cog)
            self.routes.add(cog)

    async def setup_hook(self) -> None:
        await self.add_cogs()
        await migrate(self.database, self._before_migration)
        await self._scheduler.resume(self.database, self._served)
        self.delivery.catch_up(await self.database.read(lambda connection: undelivered(connection, self._served)))
        if 0 in (self._served.ids or [0]):
            try:
                await commands.sync_if_changed(self.tree, self.documents)
            except faults.FAULTS as error:
                level = logging.WARNING if faults.may_pass(error) else logging.ERROR
                log.log(level, "Could not sync the commands; the next start tries again: %s", faults.described(error))
        if not await self.bestiary.is_installed():
            log.info(INSTALL_HINT)
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))

    async def on_ready(self) -> None:
        # Only now can anyone answer, so only now may time run out.
        if self._stopping is None:
            self._scheduler.alarms.start()
            self.delivery.alarms.start()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._scheduler.heard_again(guild.id)

    on_guild_join = on_guild_available

    async def on_shard_disconnect(self, shard: int) -> None:
        self.gateway.shard_lost(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._scheduler.heard_again(*self.gateway.shard_back(shard, replayed=True))

    async def on_shard_ready(self, shard: int) -> None:
        self._scheduler.heard_again(*self.gateway.shard_back(shard, replayed=False))

    async def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """Whether to handle it. If so, the calling task is deferred when late, and waited for at shutdown."""
        if self._stopping is not None:
            await say(interaction, "The bot is restarting, so that did not count. Try again in a moment.")
            return False
        if interaction.guild_id is None:
            await say(interaction, "Riposte works in a server's channels, not in direct messages.")
            return False
        if has_too_long_a_value(interaction.data):
            await say(interaction, TOO_LONG)
            return False
        left_out.gather_in(Reply.of(interaction).left_out)
        task = cast(asyncio.Task[Any], asyncio.current_task())
        timer = Reply.of(interaction).defer_if_late(self.gateway.age(interaction))
        self._handlers_running.add(task)
        task.add_done_callback(self._handlers_running.discard)
        task.add_done_callback(lambda _: timer.cancel())
        return await self.gateway.is_in_time(interaction, interaction.guild_id)

    async def on_interaction(self, interaction: discord.Interaction["Riposte"]) -> None:
        routed = interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if not routed or not await self.admit(interaction):
            return
        try:
            call = self.routes.resolve(cast(Json, interaction.data)["custom_id"])
            Reply.of(interaction).fight = call.fight
            await call.handler(interaction, *call.args)
        except Exception as error:
            await explain(interaction, error)
        else:
            await tell_of_damage(interaction)

    async def on_app_command_completion(self, interaction: discord.Interaction["Riposte"], command: object) -> None:
        await tell_of_damage(interaction)

    async def close(self) -> None:
        """Turn new requests away, finish those in flight, and only then disconnect."""
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await asyncio.shield(self._stopping)

    def in_flight(self) -> set[asyncio.Task[Any]]:
        ringing = self._scheduler.alarms.ringing | self.delivery.alarms.ringing
        return self._handlers_running | self.delivery.tasks | ringing

    async def _stop(self) -> None:
        self._scheduler.alarms.stop()
        self.delivery.alarms.stop()
        self.playtests.stop_all("Stopped, as the bot is restarting.")
        try:
            async with asyncio.timeout(SHUTDOWN_SECONDS):
                while tasks := self.in_flight():
                    await asyncio.wait(tasks)
        except TimeoutError:
            log.warning("Stopping with %d tasks unfinished; the next start catches up", len(self.in_flight()))
            for task in self.in_flight():
                task.cancel()
        await self.database.close()
        if self.user is not None:
            await super().close()
        else:
            # A sharded client that never logged in lacks the queue that its own close() uses.
            await self.http.close()
