"""/homebrew: a server's own reactions, spells and abilities."""

import discord
from discord import app_commands

from bot.refusal import Refusal
from bot.rules.abilities.action import key_of
from bot.rules.definitions.forms import Answers, Kind
from bot.rules.definitions.reactions import without_definitions
from bot.rules.definitions.reader import Written, as_file
from bot.rules.definitions.shapes import suggestion
from bot.rules.definitions.starting_points import StartingPoint, starting_points
from bot.rules.definitions.switch import SwitchDefinition
from bot.storage import left_out
from bot.text import keyword, pick, shortened
from bot.ui import homebrew, suggest
from bot.ui.cogs.homebrew_drafts import Unkept, open_text, put_aside, short_form, take_in_file
from bot.ui.commands import GroupCog
from bot.ui.kit import Interaction, open_form, picked, route, run, whisper
from bot.ui.server_rules import DEFINITION, saved_definitions
from bot.views.card import Button, Card, row

_NAME = "One of this server's, or a built-in one to start from"
_BUILT_IN = " (built-in)"


async def _known(interaction: Interaction) -> dict[str, Written | StartingPoint]:
    """A built-in one that the server has replaced is still there, under a longer name."""
    saved, game = await saved_definitions(interaction), await homebrew.game_here(interaction)
    built_in = {
        each.name + _BUILT_IN * bool(keyword(each.name) in saved or left_out.named(DEFINITION, each.name)): each
        for each in starting_points(without_definitions(game))
    }
    return {each.definition.name: each for each in saved.values()} | built_in


async def _names(interaction: Interaction, typed: str) -> suggest.Choices:
    known = await _known(interaction) if await homebrew.is_a_gm(interaction) else {}
    kinds = ((name, "this server's" if isinstance(each, Written) else each.kind) for name, each in known.items())
    return suggest.choices(kinds, typed)


async def _source(interaction: Interaction, typed: str) -> tuple[str, str]:
    await homebrew.require_a_gm(interaction)
    known, wanted = await _known(interaction), keyword(typed)
    homebrew.refuse_damaged(typed, [keyword(name) for name in known])
    if not any(wanted in keyword(name) for name in known):
        raise Refusal(f"Nothing is called “{shortened(typed)}”. {suggestion(typed, known, most=0)}".strip())
    name = pick(typed, known, str, "definition")
    return name, known[name].source


async def _send(interaction: Interaction, name: str, sources: list[str]) -> None:
    words = "Change it as you like, and send it with /homebrew import, on any server."
    await whisper(interaction, words, files=[(f"{name}.toml", as_file(sources).encode())])


class HomebrewCog(GroupCog, group_name="homebrew", group_description="Your own reactions, spells and abilities"):
    @app_commands.command(description="Define a reaction, a spell or an ability in a short form")
    @app_commands.describe(kind="What to define")
    async def new(self, interaction: Interaction, kind: Kind = "reaction") -> None:
        await homebrew.require_a_gm(interaction)
        await open_form(interaction, short_form(Answers(kind)))

    @app_commands.command(description="Change one of this server's, or any built-in one such as Dodge")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def edit(self, interaction: Interaction, name: str) -> None:
        _, source = await _source(interaction, name)
        await open_text(interaction, as_file([source]))

    @app_commands.command(name="import", description="Bring in definitions from a TOML file, or paste them")
    @app_commands.describe(file="Leave it out to paste")
    async def import_file(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        await homebrew.require_a_gm(interaction)
        await (take_in_file(interaction, file) if file else open_text(interaction))

    @app_commands.command(description="Get one definition as a TOML file, or all of this server's")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_names)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        if name:
            title, source = await _source(interaction, name)
            await _send(interaction, title, [source])
            return
        await homebrew.require_a_gm(interaction)
        if not (saved := await saved_definitions(interaction)):
            raise Refusal("This server has no homebrew yet. Give the name of a built-in one to start from.")
        await _send(interaction, "homebrew", [each.source for each in saved.values()])

    @app_commands.command(name="list", description="Show this server's definitions, to switch, change or delete")
    async def list_definitions(self, interaction: Interaction) -> None:
        await homebrew.require_a_gm(interaction)
        await whisper(interaction, await homebrew.list_of(interaction))

    @route("homebrew_open")
    async def open_one(self, interaction: Interaction, menu: int) -> None:
        """`menu` only keeps the ids of a card's menus apart."""
        await homebrew.show(interaction, (await homebrew.saved(interaction, picked(interaction))).definition)

    @route("homebrew_read")
    async def read_one(self, interaction: Interaction, menu: int) -> None:
        known, key = (await homebrew.readable(interaction)).values(), picked(interaction)
        if (found := next((each for each in known if key_of(each.name) == key), None)) is None:
            raise Refusal("That is no longer on. Use /rules show again.")
        await whisper(interaction, await homebrew.reading_card(interaction, found))

    @route("homebrew_here")
    async def switch_here(self, interaction: Interaction, key: int, on: int) -> None:
        definition = (await homebrew.saved(interaction, key)).definition
        card = await homebrew.card_maker(interaction, definition)
        await run(interaction, SwitchDefinition(definition, bool(on)), private=card)

    @route("homebrew_server")
    async def switch_for_the_server(self, interaction: Interaction, key: int, on: int) -> None:
        definition = (await homebrew.saved(interaction, key)).definition
        await homebrew.switch_for_the_server(interaction, definition, on=bool(on))
        await homebrew.show(interaction, definition)

    @route("homebrew_edit")
    async def edit_clicked(self, interaction: Interaction, key: int) -> None:
        await open_text(interaction, as_file([(await homebrew.saved(interaction, key)).source]))

    @route("homebrew_export")
    async def export_clicked(self, interaction: Interaction, key: int) -> None:
        saved = await homebrew.saved(interaction, key)
        await _send(interaction, saved.definition.name, [saved.source])

    @route("homebrew_delete")
    async def delete(self, interaction: Interaction, key: int) -> None:
        saved = await homebrew.saved(interaction, key)
        draft = await put_aside(interaction, Unkept(as_file([saved.source])))
        await homebrew.delete(interaction, saved)
        words = f"Deleted {saved.definition.name}. An encounter that has it on keeps it."
        back = row(Button("Bring it back", "homebrew_preview", (draft,)))
        await whisper(interaction, Card((words,), (back,)), replace=True)
