"""Forms, files, private messages, countdowns and races, through discord.py's own HTTP and gateway code."""

import json

from bot.sandbox.discord_rules import shown_media
from tests.faults.limits import by_channel
from tests.table import stat_block

TOKENS_EXPIRE = 16 * 60


async def test_a_form_takes_a_paste_or_an_upload_and_is_answered_privately(loopback):
    await loopback.do("gm", "encounter start")
    for name, entered in (("Troll", {"text": stat_block("Troll")}), ("Wight", {"file": stat_block("Wight").encode()})):
        opened = await loopback.do("gm", "combatant add")
        sent = await loopback.submit(opened, **entered)
        assert name in loopback.tracker
        assert loopback.discord.place.messages[sent.original] not in loopback.discord.public()


async def test_an_export_arrives_whole_and_only_for_the_gm(loopback):
    await loopback.fighting()
    message = loopback.discord.place.messages[(await loopback.do("gm", "encounter export")).original]
    exported, log = loopback.files_of(message)
    assert [who["name"] for who in json.loads(exported)["combatants"]] == ["Ogre", "Vera"] and b"Ogre" in log
    assert message not in loopback.discord.public()


async def test_a_map_is_uploaded_only_when_it_changes_and_is_never_lost(loopback):
    def picture():
        (data,), (media,) = loopback.files_of(loopback.pinned), shown_media(loopback.pinned)
        assert data.startswith(b"\x89PNG")
        return media["url"]

    await loopback.fighting()
    await loopback.do("gm", "map new", width=8, height=8)
    await loopback.do("gm", "map place", who="Vera", square="B2")
    await loopback.do("gm", "damage", target="Vera", amount="1")
    first = picture()
    await loopback.wait(TOKENS_EXPIRE)
    await loopback.do("gm", "damage", target="Vera", amount="1")
    assert "898/900" in loopback.tracker and picture() == first
    await loopback.do("gm", "map place", who="Vera", square="E5")
    assert picture() != first


async def test_a_gm_who_cannot_be_told_in_the_channel_gets_one_direct_message(loopback):
    await loopback.fighting()
    await loopback.do("gm", "encounter settings", window="1h")
    await loopback.attack()
    loopback.discord.place.archived = loopback.discord.place.locked = True
    await loopback.wait(3600)
    calls = len(loopback.discord.received)
    await loopback.wait(24 * 3600)
    (told,) = loopback.discord.direct_messages
    assert "Unlock it" in told and not any(map(by_channel, loopback.discord.received[calls:]))


async def test_a_countdown_needs_no_edits_and_ends_when_it_says(loopback):
    await loopback.fighting()
    await loopback.attack()
    calls = len(loopback.discord.received)
    await loopback.wait(29)
    assert loopback.seconds_left == 1 and len(loopback.discord.received) == calls and not loopback.rolled
    await loopback.wait(1)
    assert loopback.seconds_left is None and loopback.rolled


async def test_two_taps_at_once_are_both_answered_and_count_once(loopback):
    await loopback.fighting()
    await loopback.attack()
    taps = [await loopback.send("ann", "Dodge") for _ in range(2)]
    await loopback.answered(*taps)
    assert loopback.text.count("Vera dodges") == 1 and not loopback.is_asking
    assert sorted(tap.acknowledged for tap in taps) == [False, True]


async def test_two_players_tapping_at_once_both_count(loopback):
    await loopback.fighting()
    await loopback.do("gm", "combatant add", file="Tam", initiative=10, player="bob")
    for _ in range(3):
        await loopback.do("gm", "next")
    await loopback.do("gm", "engage", who="Tam", target="Ogre")
    await loopback.attack()
    await loopback.answered(await loopback.send("ann", "Dodge"), await loopback.send("bob", "Aid"))
    assert "Vera dodges" in loopback.text and "Tam aids" in loopback.text and not loopback.is_asking
