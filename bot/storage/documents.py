"""Small values that a server or a player saves under a name: defaults, effects, prepared encounters."""

from collections.abc import Mapping
from typing import TypeVar

from sqlalchemy import ColumnElement, Connection, LargeBinary, delete, func, insert, select

from bot.engine import records
from bot.storage import left_out
from bot.storage.codec import readable
from bot.storage.database import Database
from bot.storage.left_out import LeftOut
from bot.storage.tables import document_owner, documents

T = TypeVar("T")

GM_ROLE = LeftOut("server", "gm_role")


def _of_kind(guild: int, kind: str, owner: int | None) -> ColumnElement[bool]:
    return (documents.c.guild_id == guild) & (documents.c.kind == kind) & (document_owner == (owner or 0))


def _named(guild: int, kind: str, name: str, owner: int | None) -> ColumnElement[bool]:
    return _of_kind(guild, kind, owner) & (documents.c.name == name)


def _gm_roles(connection: Connection, guilds: list[int]) -> list[bytes | None]:
    which = (documents.c.guild_id.in_(guilds), documents.c.kind == "server", documents.c.name == "gm_role")
    rows = connection.execute(select(documents.c.guild_id, documents.c.body).where(*which))
    return list(map({row.guild_id: row.body for row in rows}.get, guilds))


def _read(body: bytes | None, shape: type[T], which: LeftOut) -> T | None:
    value = None if body is None else readable(body, shape)
    if value is None and body is not None:
        left_out.note(which)
    return value


class Documents:
    """One that is damaged is read as if it were not there, and noted in `left_out`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._gm_roles: dict[int, bytes | None] = {}
        self._changes = 0

    async def get(self, guild: int, kind: str, name: str, shape: type[T], owner: int | None = None) -> T | None:
        query = select(documents.c.body).where(_named(guild, kind, name, owner))
        body = await self._database.read(lambda connection: connection.scalar(query))
        return _read(body, shape, LeftOut(kind, name, owner))

    async def all(self, guild: int, kind: str, shape: type[T], owner: int | None = None) -> dict[str, T]:
        bodies = await self._by_name(documents.c.body, _of_kind(guild, kind, owner))
        values = {name: _read(body, shape, LeftOut(kind, name, owner)) for name, body in bodies.items()}
        return {name: value for name, value in values.items() if value is not None}

    async def beginnings(self, guild: int, kind: str, size: int, owner: int | None = None) -> dict[str, bytes]:
        """The first bytes of each, for a kind that is too large to read whole."""
        return await self._by_name(
            func.substr(documents.c.body, 1, size, type_=LargeBinary), _of_kind(guild, kind, owner)
        )

    async def _by_name(self, column: ColumnElement[bytes], which: ColumnElement[bool]) -> dict[str, bytes]:
        query = select(documents.c.name, column).where(which)
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return {name: body or b"" for name, body in sorted(rows)}

    async def put(self, guild: int, kind: str, name: str, value: object, owner: int | None = None) -> None:
        await self.put_all(guild, kind, {name: value}, owner)

    async def put_all(self, guild: int, kind: str, values: Mapping[str, object], owner: int | None = None) -> None:
        shared = {"guild_id": guild, "kind": kind, "owner_id": owner}
        rows = [{**shared, "name": name, "body": records.encode(value)} for name, value in values.items()]

        def job(connection: Connection) -> None:
            connection.execute(delete(documents).where(_of_kind(guild, kind, owner), documents.c.name.in_(values)))
            connection.execute(insert(documents), rows)

        await self._database.write(job)
        left_out.forget(LeftOut(kind, name, owner) for name in values)
        self.forget(guild)

    async def delete(self, guild: int, kind: str, name: str, owner: int | None = None) -> bool:
        query = delete(documents).where(_named(guild, kind, name, owner))
        deleted = await self._database.write(lambda connection: connection.execute(query).rowcount > 0)
        left_out.forget([LeftOut(kind, name, owner)])
        self.forget(guild)
        return deleted

    async def gm_role(self, guild: int) -> int | None:
        """Remembered, as every click needs it. Only one process serves a server, so no other changes it."""
        if guild in self._gm_roles:
            return _read(self._gm_roles[guild], int, GM_ROLE)
        changes = self._changes
        body = await self._database.read_together(_gm_roles, guild)
        if changes == self._changes:
            self._gm_roles[guild] = body
        return _read(body, int, GM_ROLE)

    def forget(self, guild: int) -> None:
        self._changes += 1
        self._gm_roles.pop(guild, None)
