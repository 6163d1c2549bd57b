"""/character, and importing a message."""

from typing import Literal

import discord
from discord import app_commands

from bot.engine.command import require_gm
from bot.engine.commands.gear import Repair
from bot.refusal import Refusal
from bot.service.library import roll_call, search
from bot.service.library.access import Library, Scope
from bot.service.library.carryover import written
from bot.service.library.draft import CreatureKind, Draft, Entry, Placing
from bot.service.library.party_loader import template
from bot.sheets.export import export_sheet
from bot.storage.characters import Character
from bot.text import one_line
from bot.ui import suggest
from bot.ui.between_fights import run_on
from bot.ui.cogs.drafts import begin_form
from bot.ui.commands import GroupCog
from bot.ui.kit import Interaction, look, picked, route, whisper
from bot.ui.library import cards, context, intake, options
from bot.ui.library.arrivals import bring
from bot.views.card import Button, Card, row

_WHICH = "A saved character or monster"
_KIND = "Your own character, or a monster that players cannot see"
_PLAYER = "GM only: save it as this player's character"
_SCOPES: dict[str, Scope] = {"": "all", "characters": "characters", "monsters": "monsters"}
_SEARCH_BYTES = 40
"""What a button's id has room for."""


def _require_gm(library: Library, player: int) -> None:
    if player != library.actor.id and not (library.is_gm or library.actor.manager):
        raise Refusal("Only a GM can save a character for someone else. Start an encounter here, or have the GM role.")


async def _draft(interaction: Interaction, kind: CreatureKind | None, member: discord.Member | None) -> Draft:
    if player := context.player_id(member):
        if kind == "monster":
            raise Refusal("A monster has no player. Leave out player, or kind.")
        _require_gm(await context.library_of(interaction), player)
    owner = None if kind == "monster" else player or interaction.user.id
    return Draft(interaction.id, "library", owner, guess=not (kind or player))


async def _show(interaction: Interaction, character: int, *, replace: bool = False) -> None:
    library = await context.library_of(interaction)
    card = cards.character_card(library, *await library.as_it_stands(await library.load(character)))
    await whisper(interaction, card, replace=replace)


async def _edit(interaction: Interaction, library: Library, character: Character) -> None:
    library.require_change(character)
    draft = Draft(interaction.id, "library", character.owner_id)
    await begin_form(interaction, draft, Entry(character.name, character=character.id))


def _require_may_delete(library: Library, character: Character) -> None:
    if not library.may_delete(character):
        library.require_change(character)


async def _damaged(interaction: Interaction, typed: str) -> suggest.Choices:
    try:
        saved = await (await context.library_of(interaction)).find(interaction.namespace.character or "", "characters")
    except Refusal:
        return []
    return suggest.choices(saved.kept.wear.items(), typed)


class CharacterCog(GroupCog, group_name="character", group_description="This server's saved characters and monsters"):
    async def cog_load(self) -> None:
        # discord.py has no decorator for a context menu inside a cog.
        self.bot.tree.add_command(app_commands.ContextMenu(name="Import stat block", callback=self.import_message))

    @app_commands.command(description="Type a character into one short form")
    @app_commands.describe(kind=_KIND, player=_PLAYER)
    async def create(
        self, interaction: Interaction, kind: CreatureKind = "character", player: discord.Member | None = None
    ) -> None:
        await begin_form(interaction, await _draft(interaction, kind, player), Entry())

    @app_commands.command(name="import", description="Save creatures from a file; with none, paste their stat blocks")
    @app_commands.describe(file=options.FILE, kind=_KIND, player=_PLAYER)
    async def import_creatures(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        kind: CreatureKind | None = None,
        player: discord.Member | None = None,
    ) -> None:
        await intake.begin(interaction, await _draft(interaction, kind, player), file)

    @app_commands.command(description="See a saved character or monster, privately")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=context.creatures())
    async def show(self, interaction: Interaction, character: str) -> None:
        await _show(interaction, (await (await context.library_of(interaction)).find(character)).character.id)

    @app_commands.command(name="list", description="List what you have saved; a GM also sees the players' characters")
    @app_commands.describe(kind="Only these", words="Words of the name, in any order")
    @app_commands.rename(words="search")
    async def list_creatures(
        self, interaction: Interaction, kind: Literal["characters", "monsters"] | None = None, words: str = ""
    ) -> None:
        plain = one_line(words.replace('"', " ").replace("\\", " "))
        await self.list_page(interaction, kind or "", plain.encode()[:_SEARCH_BYTES].decode(errors="ignore"), 0)

    @app_commands.command(description="Change a saved character or monster in a form")
    @app_commands.describe(character=_WHICH, player="GM only: in place of the form, give it to this player")
    @app_commands.autocomplete(character=context.creatures("changeable"))
    async def edit(self, interaction: Interaction, character: str, player: discord.Member | None = None) -> None:
        library = await context.library_of(interaction)
        found = (await library.find(character)).character
        if owner := context.player_id(player):
            library.require_change(found)
            _require_gm(library, owner)
            await library.store.move(library.guild, [found], owner=owner, by=library.actor.id)
            await _show(interaction, found.id)
        else:
            await _edit(interaction, library, found)

    @app_commands.command(description="Get a character as a file that /character import reads back")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=context.creatures())
    async def export(self, interaction: Interaction, character: str) -> None:
        library = await context.library_of(interaction)
        (found, sheet, kept), _ = await library.as_it_stands(await library.find(character))
        data = export_sheet(sheet, written(kept if found.owner_id else template(kept), sheet))
        await whisper(interaction, f"{found.name}, with orders, wounds and wear.", files=[(f"{found.name}.json", data)])

    @app_commands.command(description="Delete a saved character or monster")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=context.creatures())
    async def delete(self, interaction: Interaction, character: str) -> None:
        library = await context.library_of(interaction)
        found = await library.named(character)
        _require_may_delete(library, found)
        kind = context.kind_of(found, library.actor.id)
        question = f"Delete {found.name} ({kind}) for good? A fight that has it carries on."
        await whisper(
            interaction, Card((question,), (row(Button("Delete", "creature_delete", (found.id,), "danger")),))
        )

    @app_commands.command(description="Mend a saved character's broken or destroyed items between fights")
    @app_commands.describe(character="Whose items", item="Which one; by default everything")
    @app_commands.autocomplete(character=context.creatures("characters"), item=_damaged)
    async def repair(self, interaction: Interaction, character: str, item: str | None = None) -> None:
        cast = await roll_call.called(await context.library_of(interaction), character, "characters")
        if len(cast) > 1:
            raise Refusal("Name one character at a time.")
        await run_on(interaction, cast, lambda name: Repair(item, name))

    async def import_message(self, interaction: Interaction, message: discord.Message) -> None:
        files = [file for file in message.attachments if not (file.content_type or "").startswith(("image/", "video/"))]
        parts = [message.content]
        for embed in message.embeds:
            parts += [embed.title or "", embed.description or "", *(f"{f.name} {f.value}" for f in embed.fields)]
        source = files or "\n".join(parts).strip() or message.attachments
        await intake.take_in(interaction, await _draft(interaction, None, None), source or "")

    @route("creature_show")
    async def show_chosen(self, interaction: Interaction) -> None:
        await _show(interaction, picked(interaction))

    @route("library")
    async def list_page(self, interaction: Interaction, kind: str, words: str, page: int) -> None:
        known = await (await context.library_of(interaction)).listed(_SCOPES[kind])
        found = [known[index] for index in search.likeliest(words, [c.name for c in known], len(known))]
        if not found:
            raise Refusal(
                f"Nothing of yours is called anything like “{words}”."
                if known
                else f"You have no {kind or 'characters or monsters'} here yet. "
                "Use /character import or /character create."
            )
        if not words:
            found.sort(key=lambda character: character.owner_id is None)
        await whisper(interaction, cards.list_card(found, interaction.user.id, page, kind, words), replace=True)

    @route("creature_edit")
    async def edit_clicked(self, interaction: Interaction, character: int) -> None:
        library = await context.library_of(interaction)
        await _edit(interaction, library, (await library.load(character)).character)

    @route("creature_kind")
    async def switch(self, interaction: Interaction, character: int, kind: str) -> None:
        library, me = await context.library_of(interaction), interaction.user.id
        found = (await library.load(character)).character
        if (found.owner_id or found.created_by) != me:
            raise Refusal(f"{found.name} now belongs to someone else.")
        await library.store.move(library.guild, [found], owner=me if kind == "character" else None, by=me)
        await _show(interaction, character, replace=True)

    @route("creature_add")
    async def add_clicked(self, interaction: Interaction, character: int) -> None:
        require_gm(await look(interaction), "add a combatant that is not your own")
        library = await context.library_of(interaction)
        await bring(interaction, library, await library.load(character), Placing(), None)

    @route("creature_delete")
    async def delete_confirmed(self, interaction: Interaction, character: int) -> None:
        library = await context.library_of(interaction)
        found = await library.entry(character)
        _require_may_delete(library, found)
        await library.store.delete(library.guild, character)
        await whisper(interaction, f"{found.name} is deleted.", replace=True)
