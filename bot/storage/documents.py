"""Small values that a server or a player saves under a name: defaults, effects, prepared encounters."""

from collections.abc import Mapping
from typing import TypeVar

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from bot.engine import records
from bot.storage.codec import decoded
from bot.storage.database import Database
from bot.storage.errors import Damaged
from bot.storage.tables import document_owner, documents

T = TypeVar("T")

_WHAT = "Something that was saved for this server"


def _of_kind(guild: int, kind: str, owner: int | None) -> ColumnElement[bool]:
    return (documents.c.guild_id == guild) & (documents.c.kind == kind) & (document_owner == (owner or 0))


def _named(guild: int, kind: str, name: str, owner: int | None) -> ColumnElement[bool]:
    return _of_kind(guild, kind, owner) & (documents.c.name == name)


def _gm_roles(connection: Connection, guilds: list[int]) -> list[int | None]:
    which = (documents.c.guild_id.in_(guilds), documents.c.kind == "server", documents.c.name == "gm_role")
    rows = connection.execute(select(documents.c.guild_id, documents.c.body).where(*which))
    roles = {guild: decoded(body, int, "This server's GM role") for guild, body in rows}
    return list(map(roles.get, guilds))


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._gm_roles: dict[int, int | None] = {}
        self._changes = 0

    async def get(self, guild: int, kind: str, name: str, shape: type[T], owner: int | None = None) -> T | None:
        query = select(documents.c.body).where(_named(guild, kind, name, owner))
        body = await self._database.read(lambda connection: connection.scalar(query))
        return None if body is None else decoded(body, shape, _WHAT)

    async def all(
        self, guild: int, kind: str, shape: type[T], left_out: set[str], owner: int | None = None
    ) -> dict[str, T]:
        """One that is damaged harms no other: its name is added to `left_out`, for the caller to tell of."""
        query = select(documents.c.name, documents.c.body).where(_of_kind(guild, kind, owner))
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        found = {}
        for name, body in sorted(map(tuple, rows)):
            try:
                found[name] = decoded(body, shape, _WHAT)
            except Damaged:
                left_out.add(name)
        return found

    async def put(self, guild: int, kind: str, name: str, value: object, owner: int | None = None) -> None:
        await self.put_all(guild, kind, {name: value}, owner)

    async def put_all(self, guild: int, kind: str, values: Mapping[str, object], owner: int | None = None) -> None:
        shared = {"guild_id": guild, "kind": kind, "owner_id": owner}
        rows = [{**shared, "name": name, "body": records.encode(value)} for name, value in values.items()]

        def job(connection: Connection) -> None:
            connection.execute(delete(documents).where(_of_kind(guild, kind, owner), documents.c.name.in_(values)))
            connection.execute(insert(documents), rows)

        await self._database.write(job)
        self.forget(guild)

    async def delete(self, guild: int, kind: str, name: str, owner: int | None = None) -> bool:
        query = delete(documents).where(_named(guild, kind, name, owner))
        deleted = await self._database.write(lambda connection: connection.execute(query).rowcount > 0)
        self.forget(guild)
        return deleted

    async def gm_role(self, guild: int) -> int | None:
        """Remembered, as every click needs it. Only one process serves a server, so no other changes it."""
        if guild in self._gm_roles:
            return self._gm_roles[guild]
        changes = self._changes
        role = await self._database.read_together(_gm_roles, guild)
        if changes == self._changes:
            self._gm_roles[guild] = role
        return role

    def forget(self, guild: int) -> None:
        self._changes += 1
        self._gm_roles.pop(guild, None)
