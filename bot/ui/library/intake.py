"""From a paste, a file or a form to creatures that are saved, in the fight, or both."""

import asyncio
from collections.abc import Sequence

import discord

from bot import limits
from bot.engine.combatant import Carryover
from bot.engine.commands.roster import Arrival
from bot.refusal import Refusal
from bot.rules.aftermath import health_of, unhurt
from bot.service.library import party_loader
from bot.service.library.access import Library
from bot.service.library.draft import Draft, Entry, entries_of, likeliest_owner
from bot.service.library.prepared import prepared_monster
from bot.service.library.reader_process import Source, Take
from bot.sheets.result import Reading
from bot.sheets.sheet import Sheet
from bot.storage.characters import Character
from bot.text import folded, shortened
from bot.ui.forms import FormFile
from bot.ui.kit import Interaction, look, open_form, peek, whisper
from bot.ui.library import context
from bot.ui.library.forms import paste_form
from bot.ui.library.reports import show_report
from bot.ui.reply import Reply
from bot.views.card import TextLine

Files = Sequence[discord.Attachment | FormFile]
Ready = Sequence[tuple[Entry, Sheet]]
_BETWEEN_REPORTS_OF_PROGRESS = 250


async def begin(interaction: Interaction, draft: Draft, file: discord.Attachment | None = None) -> None:
    """Read the file or, with none, open the box to paste into."""
    if file:
        await take_in(interaction, draft, [file])
    else:
        await context.keep_draft(interaction, draft)
        await open_form(interaction, paste_form(draft))


async def take_in(interaction: Interaction, draft: Draft, source: str | Files) -> None:
    sources: list[Source] = [("", source)] if isinstance(source, str) else await _downloaded(source)
    async with interaction.client.readers.reading(sources) as take:
        readings = await _read(interaction, draft, take)
    entries = await asyncio.to_thread(entries_of, readings, draft)
    if draft.guess:
        draft.owner = await likeliest_owner(await context.library_of(interaction), entries)
    remarks = await settle(interaction, draft, [(e, e.sheet) for e in entries if e.sheet and not e.missing])
    draft.entries, draft.pasted = entries, ""
    await context.keep_draft(interaction, draft)
    await show_report(interaction, draft, remarks=remarks)


async def _downloaded(files: Files) -> list[Source]:
    if sum(file.size for file in files) > limits.UPLOAD_BYTES:
        what = f"“{shortened(files[0].filename)}” is" if len(files) == 1 else "Those files come to"
        raise Refusal(f"{what} over {limits.UPLOAD_BYTES >> 20} MB, the most that can be imported at once.")
    return [(file.filename, await file.read()) for file in files]


async def _read(interaction: Interaction, draft: Draft, take: Take) -> list[Reading]:
    to_fight = draft.goal == "fight" or bool(draft.encounter)
    batch, found = limits.COMBATANTS + 1 if to_fight else _BETWEEN_REPORTS_OF_PROGRESS, list[Reading]()
    while len(more := await take(batch)) == batch:
        if to_fight:
            raise Refusal(
                f"That is over {limits.COMBATANTS} creatures, more than an encounter holds. "
                "/character import saves them all to choose from."
            )
        found += more
        await whisper(interaction, f"Reading… {len(found):,} creatures so far.", replace=True)
    return found + more


async def settle(interaction: Interaction, draft: Draft, ready: Ready) -> list[TextLine]:
    """Put complete creatures where the draft sends them. Returns what their importer should be told."""
    if not ready:
        return []
    remarks = await _follow_the_channel(interaction, draft) if draft.goal == "fight" else []
    library = await context.library_of(interaction)
    if draft.goal == "fight":
        remarks = await _enter(interaction, library, draft, ready)
    elif draft.encounter:
        remarks = await _prepare(interaction, library, draft, ready)
    else:
        await save(library, draft.owner, ready)
    for entry, sheet in ready:
        entry.name, entry.sheet, entry.kept, entry.missing, entry.typed = sheet.name, None, None, (), ()
    return remarks


async def namesakes(library: Library, owner: int | None) -> dict[str, Character]:
    """Those whom a new sheet of the same name would replace."""
    found = await library.store.listed(library.guild, monsters_of=() if owner else [library.actor.id])
    return {folded(character.name): character for character in found if character.owner_id == owner}


async def refuse_a_namesake(interaction: Interaction, draft: Draft, sheet: Sheet) -> None:
    """An import is meant to replace its namesake. A few lines typed into a blank form are not."""
    if folded(sheet.name) in await namesakes(await context.library_of(interaction), draft.owner):
        raise Refusal(f"Name: {sheet.name} is saved already. Choose another name, or use /character edit.")


async def save(library: Library, owner: int | None, ready: Ready) -> None:
    known = await namesakes(library, owner)
    for _, sheet in ready:
        if namesake := known.get(folded(sheet.name)):
            library.require_change(namesake)
    sheets, kept = [sheet for _, sheet in ready], [entry.kept or Carryover() for entry, _ in ready]
    saved = await library.store.save(library.guild, sheets, owner=owner, created_by=library.actor.id, kept=kept)
    for (entry, sheet), character in zip(ready, saved, strict=True):
        entry.character, entry.replaced = character.id, folded(sheet.name) in known


async def _prepare(interaction: Interaction, library: Library, draft: Draft, ready: Ready) -> list[TextLine]:
    """A monster that is new is saved too. One whose name is taken leaves the library as it is."""
    plans = await context.prepared_of(interaction)
    prepared, known = await plans.named_or_new(draft.encounter), await namesakes(library, None)
    monsters = [prepared_monster(sheet, None, Carryover(), draft.placing) for _, sheet in ready]
    prepared.monsters += monsters
    plans.check(prepared)
    if new := [(entry, sheet) for entry, sheet in ready if folded(sheet.name) not in known]:
        await save(library, None, new)
    remarks: list[TextLine] = []
    for planned, (entry, sheet) in zip(monsters, ready, strict=True):
        namesake = known.get(folded(sheet.name))
        if namesake and namesake.sheet_key != sheet.key:
            remarks.append(f"Your saved {namesake.name} is different, and stays as it is.")
        else:
            planned.monster = namesake.id if namesake else entry.character
    await plans.put(prepared)
    for entry, sheet in ready:
        entry.prepared_as = prepared.name, sheet.key
    return remarks


async def _follow_the_channel(interaction: Interaction, draft: Draft) -> list[TextLine]:
    """The fight may end while a form is being filled in. What was typed then joins the next, or else is saved."""
    if await peek(interaction):
        return []
    # Combatants of the old fight would be taken for those with the same ids in the new.
    if not any(entry.combatants for entry in draft.entries):
        Reply.of(interaction).fight = 0
        if await peek(interaction):
            return []
    if not draft.owner:
        await look(interaction)
    draft.goal = "library"
    return ["That encounter has ended, so this is saved for the next one. /join brings a character in."]


async def _enter(interaction: Interaction, library: Library, draft: Draft, ready: Ready) -> list[TextLine]:
    owner, placing, remarks = draft.owner, draft.placing, list[TextLine]()
    arrivals = [placing.arrival(sheet, owner, None, party_loader.template(e.kept or Carryover())) for e, sheet in ready]
    if owner and placing.count == 1:
        await context.trial_add(interaction, await context.adding(interaction, arrivals))
        known = await namesakes(library, owner)
        arrivals = [await _enlist(library, draft, *pair, known.get(folded(pair[1].name)), remarks) for pair in ready]
    game, added = await context.add(interaction, arrivals)
    for index, (entry, _) in enumerate(ready):
        entry.combatants = added[index * placing.count : (index + 1) * placing.count]
    return [*remarks, *game.whispers]


async def _enlist(
    library: Library, draft: Draft, entry: Entry, sheet: Sheet, namesake: Character | None, remarks: list[TextLine]
) -> Arrival:
    """Save a player's character, so that what happens to it carries over. It plays with the hit points printed."""
    saved = namesake and await library.store.load(library.guild, namesake.id)
    if not saved:
        if namesake is None or library.may_change(namesake):
            await save(library, draft.owner, [(entry, sheet)])
        return draft.placing.arrival(sheet, draft.owner, entry.character, entry.kept)
    saved, seat = await library.as_it_stands(saved)
    if seat:
        remarks += [party_loader.elsewhere(sheet.name, seat)] if seat.channel != library.channel else []
        return draft.placing.arrival(sheet, draft.owner, None, unhurt(saved.kept))
    if library.may_change(saved.character):
        await save(library, draft.owner, [(entry, sheet)])
    else:
        remarks.append(f"This block is for this fight only: its player's own saved {sheet.name} stays as it is.")
    if unhurt(saved.kept) != saved.kept:
        remarks.append(
            f"{sheet.name} was {health_of(saved.kept, saved.sheet)}, and now starts afresh from this block. "
            "To bring characters with their wounds, use /join or /encounter party."
        )
    return draft.placing.arrival(sheet, draft.owner, saved.character.id, unhurt(saved.kept))
