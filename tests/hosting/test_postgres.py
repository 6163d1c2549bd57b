"""URLs as providers of PostgreSQL print them, and connections that go silent."""

import asyncio
import ssl
import subprocess
import uuid

import pytest
from sqlalchemy import make_url, text

from bot.hosting.claims import Taken, claim
from bot.hosting.database_checks import examine, opened
from bot.refusal import Refusal
from bot.settings import HostSettings
from bot.storage import engines
from bot.storage.errors import Unavailable, Unconfirmed
from bot.storage.postgres_url import for_asyncpg
from tests.conftest import POSTGRES
from tests.hosting.conftest import PATIENCE_SECONDS
from tests.hosting.postgres_proxy import proxied
from tests.hosting.stand_in import TOKEN
from tests.hosting.test_run import health_becomes
from tests.service.test_fights import ANN, begin, service, stored
from tests.ui.toy import Do

on_postgres = pytest.mark.skipif(not POSTGRES, reason="needs RIPOSTE_TEST_DATABASE_URL")


def certificate(folder, name, address):
    """Signed by itself. Returns a server's context that presents it."""
    key, file = folder / f"{name}.key", folder / f"{name}.crt"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ("-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}")
    subprocess.run([*request.split(), *names, "-keyout", key, "-out", file], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, key)
    return context


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(engines, "ANSWER_SECONDS", 3)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("pgbouncer=true&schema=public", "take out pgbouncer, schema"),
        ("require_auth=scram-sha-256", "take out require_auth"),
        ("gssencmode=require", "gssencmode: it can be only disable or prefer"),
        ("sslmode=required", "sslmode: it can be only"),
        ("connect_timeout=soon", "whole number of seconds"),
        ("sslmode=disable&channel_binding=require", "take out sslmode=disable"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(query, reason):
    with pytest.raises(Refusal, match=reason):
        HostSettings(database_url=f"postgresql://me:secret@localhost/riposte?{query}")


def test_the_timeout_is_the_urls_and_a_keys_password_is_a_secret():
    settings = HostSettings(database_url="postgres://me@localhost/riposte?connect_timeout=25&sslpassword=hunter2")
    assert for_asyncpg(make_url(settings.url))[1]["timeout"] == 25
    assert "hunter2" in settings.secrets and "hunter2" not in settings.database_name


@on_postgres
async def test_a_providers_parameters_reach_the_server(database_url):
    query = (
        "application_name=my%20bot&options=-c%20work_mem%3D5MB&connect_timeout=30&channel_binding=prefer"
        "&gssencmode=disable&keepalives=1&keepalives_idle=30&client_encoding=UTF8&target_session_attrs=read-write"
    )
    asking = text("SELECT current_setting('application_name'), current_setting('work_mem')")
    async with opened(HostSettings(database_url=f"{database_url}?{query}").url) as database:
        assert await database.read(lambda connection: connection.execute(asking).one()) == ("my bot", "5MB")


@on_postgres
@pytest.mark.parametrize(
    ("presented", "query", "refusal"),
    [
        ("own", "sslmode=require", None),
        ("own", "ssl=true", None),
        (None, "sslmode=require", "rejected SSL"),
        (None, "sslmode=disable&ssl=require", "rejected SSL"),
        (None, "channel_binding=require", "rejected SSL"),
        ("own", "sslmode=verify-full&sslrootcert=own.crt", None),
        ("public", "sslmode=require&sslrootcert=own.crt", "asks for a checked server"),
        ("misnamed", "sslmode=verify-ca&sslrootcert=misnamed.crt", None),
        ("misnamed", "sslmode=verify-full&sslrootcert=misnamed.crt", "asks for a checked server"),
        ("own", "sslmode=verify-full", "add sslrootcert="),
        ("own", "sslmode=verify-full&sslrootcert=missing.crt", "check each file"),
        ("public", "sslrootcert=system", None),
        ("public", "sslmode=require&channel_binding=require", None),
        ("own", "sslmode=require&channel_binding=require", "asks for a checked server"),
        ("misnamed", "sslmode=require&channel_binding=require", "asks for a checked server"),
        ("own", "channel_binding=require&sslrootcert=own.crt", None),
    ],
)
async def test_encryption_is_never_weaker_than_asked(database_url, home, monkeypatch, presented, query, refusal):
    addresses = {"own": "127.0.0.1", "public": "127.0.0.1", "misnamed": "127.0.0.2"}
    contexts = {name: certificate(home, name, address) for name, address in addresses.items()}
    (home / "trusted.crt").write_text((home / "public.crt").read_text() + (home / "misnamed.crt").read_text())
    monkeypatch.setenv("SSL_CERT_FILE", str(home / "trusted.crt"))
    monkeypatch.setenv("HOME", str(home))
    async with proxied(database_url, contexts.get(presented)) as proxy:
        settings = HostSettings(database_url=proxy.url(query))
        if refusal:
            with pytest.raises(Refusal, match=refusal):
                await examine(settings)
        else:
            async with claim(settings):
                assert await examine(settings) == "current"
            assert proxy.encrypted == [True, True]


@on_postgres
@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("lost_after", [None, b"INSERT INTO revisions"])
async def test_a_silent_connection_is_replaced_and_the_command_counts_once(database_url, lost_after):
    async with proxied(database_url) as proxy, opened(proxy.url()) as database:
        fights = service(database)
        live = await begin(fights)
        if lost_after:
            # A new connection, on which the statement has yet to be prepared and so is sent as text.
            await database.close()
            proxy.lose_after = lost_after
        else:
            proxy.lose_all()
        await fights.play(live, ANN, Do("count"), 1)
        assert proxy.lost and (await stored(database)).round == 1 and database.trouble is None


@on_postgres
@pytest.mark.usefixtures("impatient")
async def test_a_commit_that_is_cut_off_is_not_called_undone_and_is_found_again(database_url):
    async with proxied(database_url) as proxy, opened(proxy.url()) as database:
        fights = service(database)
        live = await begin(fights)
        proxy.lose_after = b"COMMIT;"
        with pytest.raises(Unconfirmed, match="cannot tell whether that counted"):
            await fights.play(live, ANN, Do("count"), 1)
        await fights.refresh(live)
        assert fights.look(live).fight.round == 1


@on_postgres
@pytest.mark.usefixtures("impatient")
async def test_a_silent_server_is_a_refusal_until_it_is_back(database_url):
    async with proxied(database_url) as proxy, opened(proxy.url("connect_timeout=3")) as database:
        fights = service(database)
        live = await begin(fights)
        proxy.is_down = True
        proxy.lose_all()
        with pytest.raises(Unavailable, match="nothing was changed"):
            await fights.play(live, ANN, Do("count"), 1)
        assert "did not answer in time" in database.trouble
        proxy.is_down = False
        await database.probe()
        assert database.trouble is None
        assert (await fights.play(live, ANN, Do("count"), 1)).fight.round == 1


@on_postgres
@pytest.mark.usefixtures("impatient")
async def test_a_claim_is_taken_back_from_its_own_silent_session(database_url):
    async with proxied(database_url) as proxy, claim(HostSettings(database_url=proxy.url())) as renew:
        proxy.lose_all()
        await renew()
        await renew()
        assert len(proxy.encrypted) == 2
        with pytest.raises(Taken):
            async with claim(HostSettings(database_url=database_url)):
                pass


@on_postgres
async def test_health_fails_while_the_database_is_silent(start, discord, riposte, database_url, monkeypatch):
    async with proxied(database_url) as proxy:
        monkeypatch.setenv("DATABASE_URL", proxy.url("connect_timeout=5&application_name=test"))
        bot = await start()
        assert await health_becomes(riposte, "connected and keeping time") == 0
        proxy.is_down = True
        proxy.lose_all()
        assert await health_becomes(riposte, "cannot use its database") == 1
        await bot.says("did not answer in time")
        proxy.is_down = False
        assert await health_becomes(riposte, "connected and keeping time") == 0
        await discord.start_encounter()
        await asyncio.wait_for(discord.responding.wait(), PATIENCE_SECONDS)
        bot.process.terminate()
        assert await bot.ends() == 0 and "Traceback" not in bot.log, bot.log
    async with opened(database_url) as database:
        assert await database.read(lambda connection: connection.scalar(text("SELECT count(*) FROM fights"))) == 1


@on_postgres
async def test_a_user_who_may_not_create_tables_is_given_the_grant(empty_postgres, start, riposte, monkeypatch):
    user = f"Riposte-{uuid.uuid4().hex}"

    async def as_the_owner(statement):
        async with opened(empty_postgres) as database:
            await database.write(lambda connection: connection.exec_driver_sql(statement).close())

    await as_the_owner(f"CREATE ROLE \"{user}\" LOGIN PASSWORD 'only-for-tests'")
    try:
        await as_the_owner("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        url = make_url(empty_postgres).set(username=user, password="only-for-tests")
        monkeypatch.setenv("DATABASE_URL", url.render_as_string(hide_password=False))
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        grant = f'GRANT USAGE, CREATE ON SCHEMA public TO "{user}";'
        status, said = await riposte("doctor")
        assert status == 1 and grant in " ".join(said.split())
        bot = await start()
        assert await bot.ends() != 0 and grant in bot.log and "Traceback" not in bot.log
        await as_the_owner(grant)
        bot = await start()
        await bot.says("Ready as")
        bot.process.terminate()
        await bot.ends()
    finally:
        await as_the_owner(f'DROP OWNED BY "{user}"')
        await as_the_owner(f'DROP ROLE "{user}"')
