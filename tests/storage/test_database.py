import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import event, insert, inspect, select

from bot.engine.combatant import Carryover
from bot.engine.state import Fight, Table
from bot.refusal import Refusal
from bot.sheets.sheet import Sheet
from bot.storage import codec, migrate, tables
from bot.storage.blobs import Blobs
from bot.storage.characters import Characters
from bot.storage.database import Database
from bot.storage.documents import Documents

GUILD = 2**62 + 5


def put_blob(key, data=b""):
    return lambda connection: connection.execute(
        insert(tables.blobs), {"guild_id": 1, "key": key, "data": data}
    ).close()


def blob_keys(connection):
    return set(connection.scalars(select(tables.blobs.c.key)))


@pytest.fixture
async def sqlite(tmp_path, template_database):
    path = shutil.copy(template_database, tmp_path / "own.db")
    opened = Database(f"sqlite:///{path}")
    yield opened, path
    await opened.close()


@pytest.mark.filterwarnings("ignore:.*expression-based index")
async def test_the_migrations_build_the_declared_schema(database):
    assert await database.read(lambda c: compare_metadata(MigrationContext.configure(c), tables.metadata)) == []


async def test_waiting_writes_share_a_commit(database):
    commits = []
    await database.write(lambda connection: event.listen(connection.engine, "commit", commits.append))
    await database.write(lambda connection: None)
    commits.clear()
    await asyncio.gather(*(database.write(put_blob(str(n))) for n in range(100)))
    assert (len(await database.read(blob_keys)), len(commits)) == (100, 1)


async def test_a_failing_write_spoils_only_itself(database):
    def fails(connection):
        put_blob("half")(connection)
        raise ValueError

    jobs = [put_blob("a"), fails, put_blob("b")]
    results = await asyncio.gather(*map(database.write, jobs), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), ValueError, type(None)]
    assert await database.read(blob_keys) == {"a", "b"}


async def test_a_full_disk_is_a_refusal(sqlite):
    database, _ = sqlite
    await database.write(lambda connection: connection.exec_driver_sql("PRAGMA max_page_count=1").close())
    with pytest.raises(Refusal, match="disk is full"):
        await database.write(put_blob("big", bytes(100_000)))
    await database.write(put_blob("small"))
    assert await database.read(blob_keys) == {"small"}


async def test_a_locked_database_is_a_refusal_and_can_still_be_read(sqlite):
    database, path = sqlite
    await database.write(lambda connection: connection.exec_driver_sql("PRAGMA busy_timeout=10").close())
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="locked"):
            await database.write(put_blob("a"))
        assert await database.read(blob_keys) == set()
    await database.write(put_blob("a"))


async def test_a_newer_database_is_refused(database):
    await database.write(lambda c: c.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'").close())
    with pytest.raises(Refusal, match="newer release"):
        await migrate.migrate(database)


async def test_an_upgrade_follows_its_backup_and_rolls_back_whole(database, tmp_path, monkeypatch):
    scripts, backups = shutil.copytree(migrate.SCRIPTS, tmp_path / "scripts"), []
    await migrate.migrate(database, lambda: backups.append("not needed"))
    known = migrate._known_revisions()
    (scripts / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', {known[0]!r}\n"
        "def upgrade():\n    op.execute('CREATE TABLE half (a INTEGER)')\n    raise ValueError\n"
    )
    monkeypatch.setattr(migrate, "SCRIPTS", scripts)
    monkeypatch.setattr(migrate, "_known_revisions", lambda: ["next", *known])
    with pytest.raises(ValueError):
        await migrate.migrate(database, lambda: backups.append("taken"))
    assert (backups, await migrate.schema_state(database)) == (["taken"], "older")
    assert not await database.read(lambda connection: inspect(connection).has_table("half"))


def test_the_scripts_are_named_in_the_order_in_which_alembic_runs_them():
    assert migrate._known_revisions() == [each.revision for each in ScriptDirectory(migrate.SCRIPTS).walk_revisions()]


def test_snapshots_are_upgraded_and_newer_ones_refused(monkeypatch):
    old = codec.encode_fight(Fight(table=Table(gm=1), name="Old"))
    with pytest.raises(Refusal, match="newer release"):
        codec.decode_fight(old._replace(format=old.format + 1))
    monkeypatch.setattr(codec, "UPGRADES", [*codec.UPGRADES, lambda plain: plain.update(name=plain["name"] + "er")])
    assert codec.decode_fight(codec.encode_fight(codec.decode_fight(old))).name == "Older"


async def test_documents_are_kept_apart_by_server_and_owner(database):
    documents = Documents(database)
    for guild, owner, value in ((GUILD, None, 0), (GUILD, None, 1), (GUILD, 7, 2), (3, None, 3)):
        await documents.put(guild, "kind", "name", value, owner)
    assert await documents.all(GUILD, "kind", int) == {"name": 1}
    assert await documents.delete(GUILD, "kind", "name")
    assert not await documents.delete(GUILD, "kind", "name")
    assert await documents.get(GUILD, "kind", "name", int, owner=7) == 2


async def test_saving_a_character_again_keeps_its_id_and_wear(database):
    characters, stats = Characters(database), {"ac": 10, "touch": 10, "flat_footed": 10, "bab": 0}
    (first,) = await characters.save(GUILD, [Sheet("Vera", 5, **stats)], owner=None, created_by=1)
    await characters.keep_all(GUILD, {first.id: Carryover(hp_lost=2)})
    await characters.save(GUILD, [Sheet("VERA", 9, **stats)], owner=None, created_by=1)
    saved, sheet, kept = await characters.load(GUILD, first.id)
    assert (saved.name, sheet.hp, kept.hp_lost) == ("VERA", 9, 2)
    assert await characters.load(3, first.id) is None
    assert await characters.delete(GUILD, first.id)
    (second,) = await characters.save(GUILD, [Sheet("Vera", 5, **stats)], owner=7, created_by=7)
    assert second.id != first.id


async def test_a_blob_belongs_to_its_server(database):
    blobs = Blobs(database)
    key = await blobs.put(GUILD, b"\x00picture")
    assert (await blobs.get(GUILD, key), await blobs.get(3, key)) == (b"\x00picture", None)
