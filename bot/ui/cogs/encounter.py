"""/encounter."""

import asyncio
from typing import Literal

import discord
from discord import app_commands

from bot.engine.command import require_gm
from bot.engine.commands.encounter import Begin, ChangeSettings, End, Start, changed, describe
from bot.engine.game import Game
from bot.engine.state import Fight, Pace, Table
from bot.refusal import Refusal
from bot.rules import registry
from bot.storage.active_fights import earlier_in
from bot.table.by_post import is_slow_for_live_play
from bot.table.gm.appointment import TakeOver
from bot.table.gm.panel import KeepPanel
from bot.table.victory import EndWonFight, HiddenRemainError
from bot.text import keyword, seconds_in
from bot.ui import kit, suggest
from bot.ui.cogs.gm import name_of
from bot.ui.cogs.gm_panel import require_private
from bot.ui.cogs.join import bring_party_back
from bot.ui.commands import GroupCog
from bot.ui.kit import Interaction, announce, check_cards, history, look, route, run, whisper
from bot.ui.preferences import preferences_of
from bot.ui.reply import Reply
from bot.ui.server_rules import server_rules
from bot.views.card import Button, Card, ChannelLink, row, text
from bot.views.export import export as exported
from bot.views.log import markdown_log
from bot.views.orders import WHY_BY_POST
from bot.views.panels import gm_card, own_status

Monsters = Literal["auto", "ask", "never"]
_WINDOW = "How long reactions may take: 30s, 5m, 24h, up to 7d"
_MONSTERS = "How the GM's combatants react: by themselves (auto), by asking the GM, or never"
PACE = "live, or post: 24-hour windows, one question for a whole action, and no waiting for allies"
_OPEN = "Show the players every monster's numbers"


def _wait_or_off(typed: str) -> int:
    return 0 if keyword(typed) in ("off", "never", "none", "no", "0") else seconds_in(typed)


def _suggest_post(game: Game) -> Card | None:
    if not is_slow_for_live_play(game.fight.settings):
        return None
    words = f"Settings: {describe(game.fight.settings)}."
    return Card((words, WHY_BY_POST), (row(Button("Play by post", "by_post", style="primary")),))


class EncounterCog(GroupCog, group_name="encounter", group_description="Start, run and end a fight in this channel"):
    @app_commands.command(description="Start an encounter here, with you as its GM")
    @app_commands.describe(
        name="A title for the tracker",
        ruleset="Which reaction rules",
        window=_WINDOW,
        monsters=_MONSTERS,
        is_open=_OPEN,
        pace=PACE,
    )
    @app_commands.rename(is_open="open")
    @app_commands.autocomplete(ruleset=suggest.among(registry.rulesets))
    async def start(
        self,
        interaction: Interaction,
        name: str | None = None,
        ruleset: str | None = None,
        window: str | None = None,
        monsters: Monsters = "auto",
        is_open: bool = False,
        pace: Pace | None = None,
    ) -> None:
        rules = (await server_rules(interaction)).settings(ruleset=ruleset)
        seconds = seconds_in(window) if window else None
        settings = changed(rules, {"window": seconds, "monsters": monsters, "open": is_open, "pace": pace})
        gm = interaction.user.id
        table = Table(gm, players=await preferences_of(interaction.client, kit.guild_of(interaction), [gm]))
        await kit.start(
            interaction, Fight(table, settings=settings), Start(name), private=None if pace else _suggest_post
        )

    @app_commands.command(description="Begin the first round")
    async def begin(self, interaction: Interaction) -> None:
        await run(interaction, Begin())

    @app_commands.command(description="See your own numbers privately; the GM sees everyone's")
    async def status(self, interaction: Interaction) -> None:
        await whisper(interaction, own_status(await look(interaction)))
        await check_cards(interaction)

    @app_commands.command(description="Show or change this encounter's settings")
    @app_commands.describe(
        name="A title for the tracker",
        window=_WINDOW,
        monsters=_MONSTERS,
        is_open=_OPEN,
        turn_reminder="Remind whoever is up after this long: 5m, 12h, or off",
        turn_limit="Delay a player who has not acted after this long: 10m, 2d, or off",
        pace=PACE,
    )
    @app_commands.rename(is_open="open")
    async def settings(
        self,
        interaction: Interaction,
        name: str | None = None,
        window: str | None = None,
        monsters: Monsters | None = None,
        is_open: bool | None = None,
        turn_reminder: str | None = None,
        turn_limit: str | None = None,
        pace: Pace | None = None,
    ) -> None:
        given = {
            "window": window and seconds_in(window),
            "monsters": monsters,
            "open": is_open,
            "turn_reminder": turn_reminder and _wait_or_off(turn_reminder),
            "turn_limit": turn_limit and _wait_or_off(turn_limit),
            "pace": pace,
        }
        changes: dict[str, object] = {setting: value for setting, value in given.items() if value not in (None, "")}
        if changes or name:
            await run(
                interaction, ChangeSettings(changes, name), private=_suggest_post if window and not pace else None
            )
        else:
            await whisper(interaction, f"Settings: {describe((await look(interaction)).fight.settings)}.")

    @app_commands.command(description="Get the whole fight as JSON and a readable log, secrets included")
    async def export(self, interaction: Interaction) -> None:
        game = await look(interaction, ended=True)
        require_gm(game, "export the encounter, since the export holds the monsters' secrets")
        log = await history(interaction)
        files = [
            ("encounter.json", await asyncio.to_thread(exported, game, log)),
            ("gm-log.md", (await asyncio.to_thread(markdown_log, game.fight.name, log, True)).encode()),
        ]
        await whisper(interaction, f"{game.fight.name}, secrets included.", files=files)

    @app_commands.command(description="End the encounter; saved characters keep their wounds and wear")
    async def end(self, interaction: Interaction) -> None:
        await run(interaction, End())

    @app_commands.command(description="Get the fight so far as a readable Markdown file")
    @app_commands.describe(
        secrets="GM only: include the monsters' numbers and hidden doings",
        post="Post it in the channel, without the secrets",
        back="An earlier fight in this channel: 1 for the one before the newest",
    )
    async def log(
        self,
        interaction: Interaction,
        secrets: bool | None = None,
        post: bool = False,
        back: int = 0,
    ) -> None:
        if back := abs(back):
            earlier = await interaction.client.database.read(lambda c: earlier_in(c, interaction.channel_id or 0, back))
            if earlier is None:
                raise Refusal(f"This channel has had fewer than {back + 1} encounters.")
            Reply.of(interaction).fight = earlier
        game = await look(interaction, ended=True)
        if secrets:
            require_gm(game, "read the log with its secrets")
        is_full = game.is_gm and secrets is not False and not post
        lines = await history(interaction)
        document = (await asyncio.to_thread(markdown_log, game.fight.name, lines, is_full)).encode()
        words = f"The log of {game.fight.name}, {'secrets included' if is_full else 'as the players saw it'}."
        await (announce if post else whisper)(
            interaction, words, files=[("gm-log.md" if is_full else "log.md", document)]
        )

    @app_commands.command(description="Become this encounter's GM; needs Manage Server or the GM role")
    async def takeover(self, interaction: Interaction) -> None:
        await run(interaction, TakeOver(name_of(interaction.user)))

    @app_commands.command(description="Everyone's hit points, with quick damage and healing (GM)")
    @app_commands.describe(
        channel="Keep it current in this channel, which no player may be able to read",
        stop="Stop keeping it in a channel",
    )
    async def panel(
        self, interaction: Interaction, channel: discord.TextChannel | None = None, stop: bool = False
    ) -> None:
        game = await look(interaction)
        require_gm(game, "use the GM's panel")
        if stop and channel:
            raise Refusal("Give either a channel or stop, not both.")
        if stop:
            await run(interaction, KeepPanel(None), private=lambda game: "The panel is not kept in any channel now.")
        elif channel:
            await require_private(interaction, game, channel)
            done = Card(
                (text("The panel is kept in ", ChannelLink(channel.id), ". Keep that channel from the players."),)
            )
            await run(interaction, KeepPanel(channel.id), private=lambda game: done)
        else:
            await whisper(interaction, gm_card(game))

    @app_commands.command(description="Bring back the characters of the last fight, as it left them")
    async def party(self, interaction: Interaction) -> None:
        await bring_party_back(interaction)

    @route("by_post")
    async def by_post(self, interaction: Interaction) -> None:
        window = (await look(interaction)).fight.settings.window
        await run(interaction, ChangeSettings({"pace": "post", "window": window}))

    @route("end_won")
    async def end_won(self, interaction: Interaction, despite_hidden: int) -> None:
        try:
            await run(interaction, EndWonFight(bool(despite_hidden)))
        except HiddenRemainError as doubt:
            await whisper(interaction, Card((doubt.text,), (row(Button("End it anyway", "end_won", (1,), "danger")),)))

    @route("begin")
    async def begin_clicked(self, interaction: Interaction) -> None:
        await run(interaction, Begin())
