"""Statements that write any number of rows, none included, on SQLite and PostgreSQL alike."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module

from sqlalchemy import Connection, Executable, Table
from sqlalchemy.dialects.sqlite import Insert

Rows = Sequence[Mapping[str, object]]
_ROWS_AT_ONCE = 500
"""A statement's rows are prepared on the event loop, which is free again between statements."""


def execute_for_each(connection: Connection, statement: Executable, rows: Rows) -> None:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        connection.execute(statement, rows[start : start + _ROWS_AT_ONCE])


def insert_missing(connection: Connection, table: Table, rows: Rows) -> None:
    execute_for_each(connection, _insert(connection.dialect.name, table, replace=False), rows)


def insert_or_replace(connection: Connection, table: Table, rows: Rows) -> None:
    execute_for_each(connection, _insert(connection.dialect.name, table, replace=True), rows)


@cache
def _insert(dialect: str, table: Table, *, replace: bool) -> Executable:
    # The two dialects spell this alike, and only the one in use is imported.
    insert: Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    if not replace:
        return insert.on_conflict_do_nothing()
    values = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)
