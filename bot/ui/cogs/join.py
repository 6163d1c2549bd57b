"""/join, and bringing the last party back."""

from discord import app_commands

from bot.engine.command import require_gm
from bot.refusal import Refusal
from bot.service.library import party_loader
from bot.service.library.draft import Draft, Entry, Placing
from bot.storage.errors import Damaged
from bot.text import listed
from bot.ui.cogs.drafts import begin_form
from bot.ui.commands import Cog
from bot.ui.kit import Interaction, look, picked, route, whisper
from bot.ui.library import context, intake
from bot.ui.library.arrivals import bring
from bot.views.card import Arg, Button, Card, Choice, Menu, row
from bot.views.slots import Control

_MOST_BUTTONS = 5
_ROLLED = ""
"""In place of an initiative, in a control's id."""


def _placing(initiative: Arg | None) -> Placing:
    return context.checked_placing(Placing(initiative=initiative if isinstance(initiative, int) else None))


async def _own_draft(interaction: Interaction, initiative: Arg) -> Draft:
    await look(interaction)
    return Draft(interaction.id, "fight", interaction.user.id, placing=_placing(initiative))


async def bring_party_back(interaction: Interaction) -> None:
    game = await look(interaction)
    require_gm(game, "bring the whole party back. To bring your own character, use /join")
    called = await party_loader.last_party(await context.library_of(interaction), game.fight)
    if not called.arrivals and not called.remarks:
        raise Refusal("Nobody from an earlier fight is waiting to come back. Players bring their own with /join.")
    if called.arrivals:
        await context.add(interaction, called.arrivals)
    if called.remarks:
        await whisper(interaction, Card(tuple(called.remarks)), replace=True)


class JoinCog(Cog):
    @app_commands.command(description="Bring your character into this channel's fight")
    @app_commands.describe(character="Which of your saved characters", initiative="The total; by default it is rolled")
    @app_commands.autocomplete(character=context.creatures("own"))
    async def join(self, interaction: Interaction, character: str | None = None, initiative: int | None = None) -> None:
        await look(interaction)
        if character:
            library = await context.library_of(interaction)
            await bring(
                interaction, library, await library.find(character, "own"), _placing(initiative), library.actor.id
            )
        else:
            await self.join_clicked(interaction, _ROLLED if initiative is None else initiative)

    @route("join")
    async def join_clicked(self, interaction: Interaction, initiative: Arg = _ROLLED) -> None:
        game, library, placing = await look(interaction), await context.library_of(interaction), _placing(initiative)
        own = await library.listed("own")
        present = [who for who in game.fight.combatants if who.owner == game.actor.id]
        waiting = [c for c in own if not any(who.character == c.id or who.name == c.name for who in present)]
        question = "Who joins?" if waiting else "You have no saved character on this server yet."
        if present:
            question = (
                f"You are already in this fight, with {listed([who.name for who in present], most=4)}. Bring another?"
            )
        elif len(waiting) == 1:
            try:
                await bring(interaction, library, await library.load(waiting[0].id), placing, game.actor.id)
                return
            except (party_loader.Dead, Damaged) as unfit:
                question, waiting = unfit.text, []
        picker: Control = row(*(Button(c.name, "join_as", (initiative, c.id), "primary") for c in waiting))
        if len(waiting) > _MOST_BUTTONS:
            choices = tuple(Choice(c.name, str(c.id)) for c in reversed(waiting))
            picker = Menu("Choose one, or name it in /join", "join_as", (initiative,), choices)
        ways = [Button("Create one", "join_new", (initiative,)), Button("Import one", "join_import", (initiative,))]
        ways += [Button("Bring back the last party", "party")] if game.is_gm else []
        await whisper(interaction, Card((question,), (picker, row(*ways))))

    @route("join_as")
    async def join_as(self, interaction: Interaction, initiative: Arg, character: int | None = None) -> None:
        await look(interaction)
        library = await context.library_of(interaction)
        saved = await library.load(character or picked(interaction))
        if saved.character.owner_id != library.actor.id:
            raise Refusal(f"{saved.character.name} is no longer a character of yours.")
        await bring(interaction, library, saved, _placing(initiative), library.actor.id)

    @route("join_new")
    async def create_and_join(self, interaction: Interaction, initiative: Arg) -> None:
        await begin_form(interaction, await _own_draft(interaction, initiative), Entry())

    @route("join_import")
    async def import_and_join(self, interaction: Interaction, initiative: Arg) -> None:
        await intake.begin(interaction, await _own_draft(interaction, initiative))

    @route("party")
    async def party_clicked(self, interaction: Interaction) -> None:
        await bring_party_back(interaction)
