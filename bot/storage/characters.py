"""Each server's saved characters and monsters."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, select, update

from bot import limits
from bot.engine import records
from bot.engine.combatant import Carryover
from bot.refusal import Refusal
from bot.sheets.sheet import Sheet
from bot.storage import left_out
from bot.storage.codec import decoded, readable
from bot.storage.database import Database, Job
from bot.storage.errors import Damaged
from bot.storage.left_out import LeftOut
from bot.storage.sheets import load_bodies, save_bodies, save_sheets, sheets_among
from bot.storage.statements import execute_for_each, insert_missing
from bot.storage.tables import character_owner, characters
from bot.text import folded

T = TypeVar("T")
_WORTH_REMEMBERING = 100
_MOST_REMEMBERED = 4 * limits.LIBRARY_SIZE
"""Rows, over all servers."""


class Character(NamedTuple):
    id: int
    name: str
    owner_id: int | None
    """None for a GM's monster."""
    created_by: int
    sheet_key: str


class Saved(NamedTuple):
    character: Character
    sheet: Sheet
    kept: Carryover


_COLUMNS = [characters.c[name] for name in Character._fields]


def _name_key(name: str, owner: int | None, created_by: int) -> str:
    """Each GM's monsters have names of their own, so one GM's import neither replaces nor reveals another's."""
    return folded(name) if owner else f"{created_by} {folded(name)}"


def _these(guild: int, ids: Collection[int]) -> ColumnElement[bool]:
    return (characters.c.guild_id == guild) & characters.c.id.in_(ids)


def _ids_by_name(connection: Connection, guild: int, owner: int | None) -> dict[str, int]:
    theirs = (characters.c.guild_id == guild) & (character_owner == (owner or 0))
    query = select(characters.c.name_key, characters.c.id).where(theirs)
    return {row.name_key: row.id for row in connection.execute(query)}


def _check_room(connection: Connection, guild: int, member: int, owner: int | None, more: int) -> None:
    """Counted for the member who saves them, so that nobody can use up another's room."""
    alike = characters.c.owner_id.is_not(None) if owner else characters.c.owner_id.is_(None)
    theirs = (characters.c.guild_id == guild) & (characters.c.created_by == member)
    held = connection.scalar(select(func.count()).where(theirs, alike)) or 0
    if more and held + more > limits.LIBRARY_SIZE:
        raise Refusal(
            f"A member can save at most {limits.LIBRARY_SIZE:,} {'characters' if owner else 'monsters'} on a server, "
            f"and you have no room for {more:,} more. Nothing was saved. Make room with /character delete."
        )


def _new_ids(connection: Connection) -> Iterator[int]:
    """Counted on from the clock, as a restored backup forgets ids that buttons in Discord still carry."""
    highest = connection.scalar(select(func.max(characters.c.id))) or 0
    return count(max(time.time_ns() // 1000, highest + 1))


def _taken(name: str) -> Refusal:
    return Refusal(f"There is already one called {name} among them. Rename or delete one of the two first.")


def _as_left_out(character: Character) -> LeftOut:
    kind = "character" if character.owner_id else "monster"
    return LeftOut(kind, character.name, character.owner_id or character.created_by)


def load_kept(connection: Connection, guild: int, ids: Collection[int]) -> dict[int, Carryover]:
    """One that is damaged is left out, so that it holds up no fight."""
    found = {}
    for row in connection.execute(select(characters.c.id, characters.c.kept).where(_these(guild, ids))).all():
        with suppress(Damaged):
            found[row.id] = decoded(row.kept, Carryover, "A saved character")
    return found


def save_kept(connection: Connection, guild: int, character: int, kept: Carryover) -> None:
    """A character that has been deleted in the meantime stays deleted."""
    which = (characters.c.guild_id == guild) & (characters.c.id == character)
    connection.execute(update(characters).where(which).values(kept=records.encode(kept)))


class Characters:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listings: OrderedDict[int, list[Character]] = OrderedDict()
        self._changes = 0

    async def save(
        self, guild: int, sheets: Sequence[Sheet], *, owner: int | None, created_by: int, kept: Sequence[Carryover] = ()
    ) -> list[Character]:
        """A sheet with the name of one that the owner has replaces it, and keeps its id and what it has kept.

        `kept` is what each sheet starts with if it is new, or if what it had kept is damaged.
        """

        def encoded() -> tuple[list[str], dict[str, dict[str, str]], dict[str, bytes], dict[str, bytes]]:
            names, keys = [_name_key(s.name, owner, created_by) for s in sheets], [sheet.key for sheet in sheets]
            rows = {n: {"name": s.name, "sheet_key": key} for n, s, key in zip(names, sheets, keys, strict=True)}
            bodies = {key: records.encode(sheet) for key, sheet in zip(keys, sheets, strict=True)}
            starting = dict.fromkeys(names, records.encode(Carryover()))
            return names, rows, bodies, starting | {n: records.encode(k) for n, k in zip(names, kept, strict=False)}

        # Hashing thousands of sheets takes seconds.
        names, rows, bodies, starting = await asyncio.to_thread(encoded)
        theirs = (characters.c.guild_id == guild) & (character_owner == (owner or 0))

        def job(connection: Connection) -> tuple[list[Character], list[Character]]:
            before = connection.execute(select(characters.c.name_key, characters.c.id, characters.c.kept).where(theirs))
            known = {name: (key, state) for name, key, state in before.all() if name in rows}
            spoilt = {name for name, (_, state) in known.items() if readable(state, Carryover) is None}
            fixed = {"guild_id": guild, "owner_id": owner, "created_by": created_by}
            new = [{**row, **fixed, "name_key": n, "kept": starting[n]} for n, row in rows.items() if n not in known]
            _check_room(connection, guild, created_by, owner, len(new))
            save_bodies(connection, guild, bodies)
            ids = _new_ids(connection)
            insert_missing(connection, characters, [{**row, "id": next(ids)} for row in new])
            change = update(characters).where(characters.c.id == bindparam("known"))
            execute_for_each(connection, change, [{**rows[name], "known": key} for name, (key, _) in known.items()])
            execute_for_each(connection, change, [{"kept": starting[name], "known": known[name][0]} for name in spoilt])
            found = connection.execute(select(characters.c.name_key, *_COLUMNS).where(theirs))
            saved = {name: Character(*rest) for name, *rest in found.all()}
            return [saved[name] for name in names], [saved[name] for name in spoilt]

        saved, begun_afresh = await self._change(guild, job)
        left_out.forget(map(_as_left_out, saved))
        for character in begun_afresh:
            left_out.note(LeftOut("carryover", character.name))
        return saved

    async def rewrite(self, guild: int, character: Character, sheet: Sheet) -> None:
        """Give it a new sheet, which may rename it."""
        name = _name_key(sheet.name, character.owner_id, character.created_by)

        def job(connection: Connection) -> None:
            if _ids_by_name(connection, guild, character.owner_id).get(name, character.id) != character.id:
                raise _taken(sheet.name)
            save_sheets(connection, guild, {sheet.key: sheet})
            row = {"name": sheet.name, "name_key": name, "sheet_key": sheet.key}
            connection.execute(update(characters).where(_these(guild, [character.id])).values(row))

        await self._change(guild, job)

    async def move(self, guild: int, moved: Sequence[Character], *, owner: int | None, by: int) -> None:
        """Make them a player's characters or, with no owner, the monsters of `by`."""

        def job(connection: Connection) -> None:
            known, rows = _ids_by_name(connection, guild, owner), []
            for character in moved:
                name = _name_key(character.name, owner, by)
                if known.setdefault(name, character.id) != character.id:
                    raise _taken(character.name)
                rows.append({"known": character.id, "name_key": name, "owner_id": owner, "created_by": by})
            _check_room(
                connection, guild, by, owner, sum((bool(c.owner_id), c.created_by) != (bool(owner), by) for c in moved)
            )
            which = (characters.c.guild_id == guild) & (characters.c.id == bindparam("known"))
            connection.execute(update(characters).where(which), rows)

        if moved:
            await self._change(guild, job)

    async def listed(self, guild: int, *, monsters_of: Collection[int] | None = None) -> list[Character]:
        """Oldest first: every player's character, and the monsters that these GMs saved, or else all of them."""
        everyone = await self._listing(guild)
        return [c for c in everyone if c.owner_id or monsters_of is None or c.created_by in monsters_of]

    async def _listing(self, guild: int) -> list[Character]:
        """Remembered, as autocomplete needs it at every keystroke. The count notices rows erased by other code."""
        here, changes, known = characters.c.guild_id == guild, self._changes, self._listings.get(guild)

        def job(connection: Connection) -> list[Character]:
            if known is not None and len(known) == connection.scalar(select(func.count()).where(here)):
                return known
            rows = connection.execute(select(*_COLUMNS).where(here).order_by(characters.c.id))
            return list(map(Character._make, rows.all()))

        listing = await self._database.read(job)
        self._listings.pop(guild, None)
        if changes == self._changes and len(listing) >= _WORTH_REMEMBERING:
            self._listings[guild] = listing
            while sum(map(len, self._listings.values())) > _MOST_REMEMBERED:
                self._listings.popitem(last=False)
        return listing

    async def _change(self, guild: int, job: Job[T]) -> T:
        try:
            return await self._database.write(job)
        finally:
            self._changes += 1
            self._listings.pop(guild, None)

    async def load(self, guild: int, character: int) -> Saved | None:
        return (await self.load_all(guild, [character])).get(character)

    async def load_all(self, guild: int, ids: Collection[int]) -> dict[int, Saved]:
        """One that is damaged is not among them, and is noted in `left_out`."""

        def job(connection: Connection) -> dict[int, Saved]:
            rows = connection.execute(select(characters.c.kept, *_COLUMNS).where(_these(guild, ids))).all()
            bodies, found = load_bodies(connection, [guild], {row.sheet_key for row in rows}), {}
            for row in rows:
                character = Character(*row[1:])
                try:
                    (sheet,) = sheets_among(bodies, guild, [row.sheet_key]).values()
                    found[row.id] = Saved(character, sheet, decoded(row.kept, Carryover, row.name))
                except Damaged:
                    left_out.note(_as_left_out(character))
            return found

        return await self._database.read(job) if ids else {}

    async def keep_all(self, guild: int, kept: dict[int, Carryover]) -> None:
        """Stores the state of characters that no fight holds. The caller has the lock of `Custody`."""

        def job(connection: Connection) -> None:
            for character, state in kept.items():
                save_kept(connection, guild, character, state)

        await self._database.write(job)

    async def delete(self, guild: int, *ids: int) -> int:
        """Returns how many there were."""
        query = delete(characters).where(_these(guild, ids))
        return await self._change(guild, lambda connection: connection.execute(query).rowcount)
