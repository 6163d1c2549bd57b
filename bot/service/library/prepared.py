"""One GM's prepared encounters, which nobody else can see."""

import re
from dataclasses import dataclass

from bot import limits
from bot.engine.combatant import Carryover
from bot.grid.geometry import parse_areas
from bot.refusal import Refusal
from bot.rulebook import ServerRules
from bot.service.library import party_loader
from bot.service.library.access import Library
from bot.service.library.draft import Placing
from bot.sheets.sheet import Sheet
from bot.storage import left_out
from bot.storage.characters import Saved
from bot.storage.codec import readable
from bot.storage.documents import Documents
from bot.table.prepared import Prepared, PreparedMonster, place_named
from bot.text import checked_line, keyword, pick

MOST_PREPARED = 200

_KIND = "prepared"
_QUOTED = re.compile(r"[\"“„](.+)[\"”“]")
_TITLE = re.compile(rb'\{"name":("(?:[^"\\]|\\.)*")')
_TITLE_BYTES = 16 + 4 * limits.NAME_LENGTH


def _title(key: str, beginning: bytes) -> str:
    """The name as it was typed, with which the stored form begins. If that is damaged, the key stands in."""
    name = (found := _TITLE.match(beginning)) and readable(found[1], str)
    return name if name and keyword(name) == key else key


def begins(typed: str, name: str) -> bool:
    """A number is never cut short, so Room 1 does not begin Room 10."""
    wanted, whole = keyword(typed), keyword(name)
    return bool(wanted) and whole.startswith(wanted) and not re.fullmatch(r"\d\d", whole[len(wanted) - 1 :][:2])


def prepared_monster(sheet: Sheet, monster: int | None, kept: Carryover, placing: Placing) -> PreparedMonster:
    name = checked_line(placing.name or sheet.name[: limits.NAME_LENGTH])
    places = [place_named(placing.square)] if placing.square else []
    group = name if placing.group else ""
    return PreparedMonster(
        name, sheet, monster, placing.count, placing.side, group, placing.hidden, places, kept, has_own_sheet=True
    )


@dataclass(frozen=True)
class PreparedEncounters:
    documents: Documents
    library: Library

    async def names(self) -> list[str]:
        """Those that are damaged too, so that each can be deleted, and its name never stands for another."""
        found = await self.documents.beginnings(self.library.guild, _KIND, _TITLE_BYTES, self._gm)
        return [_title(key, beginning) for key, beginning in found.items()]

    async def as_stored(self, name: str) -> Prepared | None:
        return await self.documents.get(self.library.guild, _KIND, keyword(name), Prepared, self._gm)

    async def named(self, name: str) -> Prepared | None:
        prepared = await self.as_stored(name)
        for planned, saved in await self._in_the_library(prepared) if prepared else ():
            planned.kept = party_loader.template(saved.kept)
            planned.sheet, planned.has_own_sheet = planned.sheet if planned.has_own_sheet else saved.sheet, True
        return prepared

    async def outdated(self, prepared: Prepared) -> list[tuple[PreparedMonster, Sheet]]:
        """The monsters whose sheet in the library has changed since they were added, each with that sheet."""
        return [(t, saved.sheet) for t, saved in await self._in_the_library(prepared) if saved.sheet != t.sheet]

    async def _in_the_library(self, prepared: Prepared) -> list[tuple[PreparedMonster, Saved]]:
        library = self.library
        found = await library.store.load_all(library.guild, {t.monster for t in prepared.monsters if t.monster})
        pairs = ((planned, found.get(planned.monster or 0)) for planned in prepared.monsters)
        return [(planned, saved) for planned, saved in pairs if saved and library.sees(saved.character)]

    async def full_name(self, typed: str) -> str:
        if not (names := await self.names()):
            raise Refusal("You have prepared no encounter on this server. Begin with /prepare add or /prepare save.")
        return pick(typed, names, str, "prepared encounter of yours")

    async def find(self, typed: str) -> Prepared:
        if prepared := await self.named(name := await self.full_name(typed)):
            return prepared
        raise left_out.unreadable(name)

    async def find_or_begin(self, typed: str) -> Prepared:
        """The one with this name or that it begins, else a new one. A name in quotes is never a beginning."""
        if quoted := _QUOTED.fullmatch(typed.strip()):
            return await self.named_or_new(quoted[1])
        begun = [name for name in await self.names() if begins(typed, name)]
        name = pick(typed, begun, str, "prepared encounter of yours") if begun else typed
        # Only its whole name begins a damaged one again.
        return await (self.named_or_new(typed) if keyword(name) == keyword(typed) else self.find(name))

    async def named_or_new(self, name: str) -> Prepared:
        return await self.named(name) or Prepared(checked_line(name))

    def check(self, prepared: Prepared) -> None:
        """Refuse now whatever would be refused on the night."""
        if prepared.terrain is None and (prepared.party_at or any(planned.places for planned in prepared.monsters)):
            raise Refusal(f"{prepared.name} has no map to place them on. Give it one with /prepare map.")
        if prepared.terrain and prepared.party_at:
            area = parse_areas(prepared.party_at)[0]
            prepared.terrain.check_on_map(area.first, area.last)
        party_loader.trial_start(prepared, self.library.actor, ServerRules())

    async def put(self, prepared: Prepared) -> None:
        self.check(prepared)
        if len({*map(keyword, await self.names()), keyword(prepared.name)}) > MOST_PREPARED:
            raise Refusal(f"A GM can keep {MOST_PREPARED} prepared encounters. Make room with /prepare delete.")
        await self.documents.put(self.library.guild, _KIND, keyword(prepared.name), prepared, self._gm)

    async def delete(self, name: str) -> None:
        await self.documents.delete(self.library.guild, _KIND, keyword(name), self._gm)

    @property
    def _gm(self) -> int:
        return self.library.actor.id
