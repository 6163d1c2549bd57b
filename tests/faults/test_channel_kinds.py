"""Places where the bot can answer a command but may not do all else. A fight works there, or the advice is right."""

import discord
import pytest

TOKENS_EXPIRE = 16 * 60


def told_to_gm(loopback):
    return "\n".join(d.said for d in loopback.discord.deliveries.values() if d.request.by == "gm").replace("\\", "")


async def test_a_server_that_has_the_commands_but_not_the_bot_cannot_start_a_fight(stopped_loopback, database_url):
    stopped_loopback.discord.guilds, stopped_loopback.discord.place.has_bot = [], False
    async with stopped_loopback.running(database_url) as loopback:
        assert "Invite me with the link" in (await loopback.do("gm", "encounter start")).said
        assert "no encounter" in (await loopback.do("gm", "encounter status")).said
        assert "1d20" in (await loopback.do("ann", "roll", dice="1d20")).said


async def test_a_fight_already_under_way_in_such_a_server_waits_for_the_invitation(loopback):
    await loopback.fighting()
    (guild,), loopback.discord.place.has_bot = loopback.discord.guilds, False
    await loopback.discord.send({"op": 0, "t": "GUILD_DELETE", "s": 2, "d": {"id": guild}})
    await loopback.attack()
    assert "invite me again" in told_to_gm(loopback)
    loopback.discord.place.has_bot = True
    await loopback.discord.send({"op": 0, "t": "GUILD_CREATE", "s": 3, "d": loopback.discord.server(guild)})
    await loopback.do("gm", "encounter status")
    assert loopback.seconds_left == 30
    await loopback.wait(30)
    assert loopback.rolled


async def test_a_private_thread_needs_the_bot_added_first(stopped_loopback, database_url):
    place = stopped_loopback.discord.place
    place.kind, place.has_bot = discord.ChannelType.private_thread, False
    async with stopped_loopback.running(database_url) as loopback:
        assert "Mention me in it" in (await loopback.do("gm", "encounter start")).said
        place.has_bot = True
        await loopback.fighting()
        await loopback.attack()
        await loopback.wait(30)
        assert loopback.rolled and not loopback.is_asking

        await loopback.wait(TOKENS_EXPIRE)
        place.has_bot = False
        assert "private thread, mention me" in (await loopback.do("gm", "attack", target="Vera")).said


async def test_a_voice_channels_chat_does_without_pins_and_says_so_once(stopped_loopback, database_url):
    place = stopped_loopback.discord.place
    place.kind = discord.ChannelType.voice
    async with stopped_loopback.running(database_url) as loopback:
        await loopback.fighting()
        await loopback.attack()
        await loopback.wait(30)
        assert loopback.rolled and not loopback.is_asking
        told = told_to_gm(loopback)
        assert told.count("has no pins") == 1 and "Pin Messages" not in told

        await loopback.wait(TOKENS_EXPIRE)
        place.permissions.connect = False
        assert "View Channel, Connect, Send Messages" in (await loopback.do("gm", "attack", target="Vera")).said


@pytest.mark.parametrize(
    ("permission", "advice"),
    [("pin_messages", "Give me Pin Messages"), ("send_messages", "Send Messages"), ("view_channel", "View Channel")],
)
async def test_a_missing_permission_is_named(loopback, permission, advice):
    loopback.discord.place.permissions.update(**{permission: False})
    await loopback.fighting()
    told = told_to_gm(loopback)
    assert advice in told and "thread" not in told.lower()


async def test_an_announcement_that_a_thread_refuses_names_the_permission_for_threads(stopped_loopback, database_url):
    place = stopped_loopback.discord.place
    place.kind = discord.ChannelType.public_thread
    async with stopped_loopback.running(database_url) as loopback:
        await loopback.fighting()
        await loopback.do("gm", "encounter end")
        place.permissions.send_messages_in_threads = False
        assert "Send Messages in Threads" in (await loopback.do("gm", "heal", target="party", amount="1")).said
