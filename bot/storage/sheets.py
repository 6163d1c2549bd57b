"""Sheets, stored once for each server under the key of their content."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from sqlalchemy import Connection, bindparam, select

from bot.engine import records
from bot.sheets.sheet import Sheet
from bot.storage.codec import decoded
from bot.storage.statements import insert_or_replace
from bot.storage.tables import sheets

Bodies = Mapping[tuple[int, str], bytes]
"""Stored sheets, by server and key."""

_BY_KEYS = select(sheets).where(
    sheets.c.guild_id.in_(bindparam("guilds", expanding=True)), sheets.c.key.in_(bindparam("keys", expanding=True))
)


@lru_cache(maxsize=512)
def _sheet(body: bytes) -> Sheet:
    return decoded(body, Sheet, "A character's sheet")


def load_bodies(connection: Connection, guilds: Collection[int], keys: Collection[str]) -> Bodies:
    rows = connection.execute(_BY_KEYS, {"guilds": list(guilds), "keys": list(keys)}) if keys else ()
    return {(guild, key): body for guild, key, body in rows}


def sheets_among(bodies: Bodies, guild: int, keys: Collection[str]) -> dict[str, Sheet]:
    """One that is missing counts as damaged."""
    return {key: _sheet(bodies.get((guild, key), b"")) for key in keys}


def load_sheets(connection: Connection, guild: int, keys: Collection[str]) -> dict[str, Sheet]:
    return sheets_among(load_bodies(connection, [guild], keys), guild, keys)


def save_sheets(connection: Connection, guild: int, new: Mapping[str, Sheet]) -> None:
    save_bodies(connection, guild, {key: records.encode(sheet) for key, sheet in new.items()})


def save_bodies(connection: Connection, guild: int, new: Mapping[str, bytes]) -> None:
    """Importing a sheet again mends a damaged copy of it."""
    insert_or_replace(connection, sheets, [{"guild_id": guild, "key": key, "body": body} for key, body in new.items()])
