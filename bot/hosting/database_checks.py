"""Looks at a database before anything relies on it, and says what to do about one that will not serve."""

import os
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, Connection, inspect

from bot.hosting.damage import broken_structure, damage_refusal, unreadable_values
from bot.hosting.logs import without_secrets
from bot.refusal import Refusal
from bot.settings import HostSettings
from bot.storage.database import Database, Unavailable
from bot.storage.engines import sqlite_path
from bot.storage.errors import Damaged, cause_of, described
from bot.storage.loading import unreadable_fights
from bot.storage.migrate import SchemaState, schema_state
from bot.text import listed

_OUR_TABLES = {"alembic_version", "fights", "checkpoints"}
_POSTGRES_FIXES = {
    "28": "check the user and password in DATABASE_URL",
    "3D": "create that database, or correct its name in DATABASE_URL",
    "42": "connect as the user that owns Riposte's tables",
}
_RIGHT_TO_CREATE = """
    SELECT quote_ident(current_user), quote_ident(current_database()),
        quote_ident(coalesce(current_schema(), 'public')), has_schema_privilege(current_schema(), 'CREATE')
"""


def url_of(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    database = Database(url)
    try:
        yield database
    finally:
        await database.close()


async def state_of(database: Database, name: str) -> SchemaState:
    tables = set(await database.read(lambda connection: inspect(connection).get_table_names()))
    if tables & _OUR_TABLES and not tables >= _OUR_TABLES:
        raise Refusal(f"{name} holds another program's tables: give Riposte a database of its own.")
    return await schema_state(database)


async def examine(settings: HostSettings) -> SchemaState:
    """Creates nothing."""
    if file := settings.sqlite_file:
        _check_place(file)
        if damage := broken_structure(file):
            raise damage_refusal(file, damage)
        if not file.exists():
            return "empty"
    elif find_spec("asyncpg") is None:
        raise Refusal("PostgreSQL needs the postgres extra. In the project's folder, run: pip install '.[postgres]'")
    async with opened(settings.url) as database:
        try:
            state = await state_of(database, settings.database_name)
            if state == "empty" and not file:
                await database.read(_require_right_to_create)
            return state
        except Damaged as damaged:
            raise damage_refusal(settings.database_name, described(damaged.__cause__)) from None
        except Unavailable as outage:
            raise _explained(settings, outage.__cause__) from None
        except Refusal:
            raise
        except Exception as error:
            raise _explained(settings, error) from None


async def unreadable_in(url: str) -> str | None:
    """What cannot be read in a database whose structure is sound. The rest of it can still be played on."""
    found = [unreadable_values(file)] if (file := sqlite_path(url)) else []
    async with opened(url) as database:
        if await schema_state(database) == "current" and (channels := await database.read(unreadable_fights)):
            named = listed([str(channel) for channel in channels], most=10)
            found.append(f"an encounter in progress cannot be read in channel {named}, where /encounter end ends it")
    return "; ".join(filter(None, found)) or None


def refuse_newer(state: SchemaState, name: object) -> None:
    if state == "newer":
        raise Refusal(f"{name} was written by a newer release of Riposte: upgrade, or restore an older backup.")


def _require_right_to_create(connection: Connection) -> None:
    """Since PostgreSQL 15, only a database's owner has it from the start."""
    user, database, schema, may_create = connection.exec_driver_sql(_RIGHT_TO_CREATE).one()
    if not may_create:
        raise Refusal(
            f"The user {user} may not create Riposte's tables. Connect to the database {database} as its owner, "
            f"and run: GRANT USAGE, CREATE ON SCHEMA {schema} TO {user};"
        )


def _check_place(file: Path) -> None:
    if not file.parent.is_dir():
        raise Refusal(f"The folder {file.parent} does not exist: create it, or change DATABASE_URL.")
    if file.is_dir():
        raise Refusal(f"{file} is a folder: DATABASE_URL must name a file, such as {url_of(file / 'riposte.db')}.")
    for path in (file.parent, file):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise Refusal(f"Riposte may not write to {path}: give it to the bot's user, or change DATABASE_URL.")


def _explained(settings: HostSettings, error: BaseException | None) -> Refusal:
    cause = cause_of(error)
    if settings.sqlite_file:
        fix = "close any program that has it open, and check that its disk has room"
    elif isinstance(cause, ssl.SSLCertVerificationError) or "root certificate" in str(cause):
        fix = (
            "DATABASE_URL's sslmode or channel_binding asks for a checked server, so add sslrootcert= with the file "
            "of your provider's certificate, or sslrootcert=system if a public authority signed it"
        )
    elif isinstance(cause, FileNotFoundError | PermissionError | ssl.SSLError):
        fix = "check each file that DATABASE_URL names, such as in sslrootcert, sslcert and sslkey"
    else:
        code = str(getattr(cause, "sqlstate", ""))[:2]
        fix = _POSTGRES_FIXES.get(code, "check DATABASE_URL, and that PostgreSQL is running")
    reason = without_secrets(described(error), settings.secrets)
    return Refusal(f"{settings.database_name} cannot be opened ({reason}): {fix}.")
