"""/map: making a map, putting things on it and looking at it."""

import discord
from discord import app_commands

from bot import limits
from bot.engine.command import require_gm
from bot.grid.board import require_board
from bot.grid.geometry import parse_areas
from bot.grid.map_commands import NewMap, Paint, RemoveMap, SetBackground
from bot.grid.placement import Place
from bot.grid.terrain import Ground, Terrain
from bot.ui import suggest
from bot.ui.commands import GroupCog
from bot.ui.descriptions import TARGETS
from bot.ui.kit import Interaction, announce, check_cards, look, route, run, whisper
from bot.ui.library.options import stored_background
from bot.views.card import Card, small
from bot.views.map import picture, surroundings
from bot.views.map_panels import map_panel

_IMAGE = "A PNG, JPEG, WebP or GIF to lay under the squares; it is stretched to fit"


class MapCog(GroupCog, group_name="map", group_description="Fight on a grid of 5-ft squares"):
    @app_commands.command(description="Put the fight on a new, empty map")
    @app_commands.describe(
        width=f"Squares across, up to {limits.MAP_SIDE}",
        height=f"Squares down, up to {limits.MAP_SIDE}",
        background=_IMAGE,
    )
    async def new(
        self, interaction: Interaction, width: int, height: int, background: discord.Attachment | None = None
    ) -> None:
        key = None
        if background:
            require_gm(await look(interaction), "make a map")
            Terrain(width, height).check()
            key = await stored_background(interaction, background)
        await run(interaction, NewMap(Terrain(width, height, background=key)))

    @app_commands.command(description="Put a combatant, or a whole side, on the map")
    @app_commands.describe(
        who=TARGETS,
        square="A square such as C4, or an area to fill such as C4:E6",
        height="For a flier: feet above the ground",
    )
    @app_commands.autocomplete(who=suggest.several)
    async def place(self, interaction: Interaction, who: str, square: str, height: int | None = None) -> None:
        await run(interaction, Place(who, square, height))

    @app_commands.command(description="Add or clear walls and difficult terrain")
    @app_commands.describe(
        area="C4, C4:E6, or several with commas between",
        kind="What is there",
        wall_height="In feet, for all walls, so that fliers can pass over; 0 if they reach the roof",
    )
    async def terrain(self, interaction: Interaction, area: str, kind: Ground, wall_height: int | None = None) -> None:
        await run(interaction, Paint(area, kind, wall_height))

    @app_commands.command(description="Change the image under the map, or with no image remove it")
    @app_commands.describe(image=_IMAGE)
    async def background(self, interaction: Interaction, image: discord.Attachment | None = None) -> None:
        game = await look(interaction)
        require_gm(game, "change the map's background")
        before = require_board(game).terrain.background
        key = await stored_background(interaction, image) if image else None
        await run(interaction, SetBackground(key))
        if key == before:
            # The same image again changes no card, but mends one that was damaged.
            await check_cards(interaction, redraw=True)

    @app_commands.command(description="Show the whole map, or a part of it")
    @app_commands.describe(
        area="A square to look around, or an area such as C4:M12",
        private="Only for you; the GM then sees hidden combatants too",
    )
    async def show(self, interaction: Interaction, area: str | None = None, private: bool = False) -> None:
        game = await look(interaction, ended=True)
        ground = require_board(game).terrain
        crop = surroundings(ground, parse_areas(area)) if area else ground.area
        shown = picture(game, area=crop, secrets=private and game.is_gm)
        card = Card((small(f"{game.fight.name} · {crop.name}"),), picture=shown)
        await (whisper if private else announce)(interaction, card)

    @app_commands.command(description="Put the map away and play on without one")
    async def remove(self, interaction: Interaction) -> None:
        await run(interaction, RemoveMap())

    @route("map")
    async def look_at_map(self, interaction: Interaction) -> None:
        await whisper(interaction, map_panel(await look(interaction)), replace=True)
