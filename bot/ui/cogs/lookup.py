"""/lookup."""

from collections.abc import Sequence

from discord import app_commands

from bot.refusal import Refusal
from bot.service.library import published
from bot.storage.bestiary import INSTALL_HINT, Listing
from bot.text import keyword, listed, shortened
from bot.ui import homebrew, suggest
from bot.ui.commands import Cog
from bot.ui.kit import Interaction, route, whisper
from bot.ui.library import context
from bot.ui.library.prepared_cards import key_of
from bot.views.card import MOST_CHOICES, Button, Card, row
from bot.views.lookup import entries_card

_FOR_GMS = "Creatures are shown only to the GM of this channel's latest encounter, and to those with the GM role."


async def _readable(interaction: Interaction) -> tuple[list[Listing], bool]:
    """What this person may look up, and whether that includes creatures."""
    listings, is_gm = await interaction.client.bestiary.listings(), (await context.library_of(interaction)).is_gm
    return [each for each in listings if is_gm or each.kind not in ("creature", "family page")], is_gm


async def _names(interaction: Interaction, typed: str) -> suggest.Choices:
    listings, _ = await _readable(interaction)
    kinds: dict[str, list[str]] = {}
    found = published.containing(typed, listings, MOST_CHOICES) or published.resembling(typed, listings, MOST_CHOICES)
    for each in found:
        kinds.setdefault(each.name, []).append(f"CR {each.cr}" if each.cr else each.kind)
    own = suggest.choices(((each.name, "homebrew") for each in (await homebrew.readable(interaction)).values()), typed)
    return [*own, *suggest.choices(((name, ", ".join(each)) for name, each in kinds.items()), "")][:MOST_CHOICES]


async def _show(interaction: Interaction, found: Sequence[Listing], page: int) -> None:
    """One name may be a spell, a condition and a monster rule, and then they are shown together."""
    bestiary = interaction.client.bestiary
    entries = [(each.kind, each.source, await bestiary.text(each)) for each in sorted(found)]
    await whisper(interaction, entries_card(found[0].name, entries, page, key_of(found[0].name)), replace=True)


class LookupCog(Cog):
    @app_commands.command(description="Read a spell, feat, condition or monster rule in private; for a GM, a creature")
    @app_commands.describe(name="Its name, or part of it")
    @app_commands.autocomplete(name=_names)
    async def lookup(self, interaction: Interaction, name: str) -> None:
        listings, is_gm = await _readable(interaction)
        own, named = await homebrew.readable(interaction), published.named(name, listings)
        if await homebrew.is_a_gm(interaction):
            homebrew.refuse_damaged(name, own)
        wanted = keyword(name)
        begun = [each for key, each in own.items() if key.startswith(wanted)]
        if definition := own.get(wanted) or (begun[0] if len(begun) == 1 and not named else None):
            book = (row(Button("The book's text", "lookup", (key_of(named[0].name), 0))),) if named else ()
            await whisper(interaction, Card((await homebrew.reading_card(interaction, definition)).body, book))
            return
        if not listings:
            raise Refusal(INSTALL_HINT)
        found = named or published.containing(name, listings, MOST_CHOICES)
        names = list({keyword(each.name): each.name for each in found}.values())
        if len(names) > 1:
            raise Refusal(f"“{shortened(name)}” could be {listed(names, 'or', most=8)}.")
        if not found:
            near = listed([each.name for each in published.resembling(name, listings, 3)], "or")
            hints = (near and f"Did you mean {near}?", "" if is_gm else _FOR_GMS)
            raise Refusal(" ".join(filter(None, (f"Nothing called “{shortened(name)}” was found.", *hints))))
        await _show(interaction, found, 0)

    @route("lookup")
    async def turn_page(self, interaction: Interaction, key: str, page: int) -> None:
        listings, _ = await _readable(interaction)
        if not (found := [each for each in listings if key_of(each.name) == key]):
            raise Refusal("That entry can no longer be shown. Use /lookup again.")
        await _show(interaction, found, page)
