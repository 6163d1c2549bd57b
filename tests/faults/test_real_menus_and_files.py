"""Menus, uploads and pictures, through discord.py's own HTTP and gateway code."""

import io
import tomllib

import pytest
from PIL import Image

from bot.playtest.limits import PlaytestLimits
from tests.faults.lasting_discord import words_of
from tests.faults.limits import too_many
from tests.psrd import entries
from tests.table import stat_block

TOKENS_EXPIRE = 16 * 60
RETRY_AFTER = 2.75
"""No other wait of the bot's is this long."""
SPELLS = "Wizard Spells Prepared (CL 5th; concentration +8)\n3rd-fireball, haste\n"


def picture_of(loopback, message):
    return Image.open(io.BytesIO(loopback.files_of(message)[0]), formats=("PNG", "JPEG", "WEBP")).convert("RGB")


async def on_a_map(loopback):
    await loopback.fighting()
    await loopback.do("gm", "map new", width=12, height=12)
    await loopback.do("gm", "map place", who="Ogre", square="F6")


async def test_a_homebrew_is_written_in_a_form_changed_and_exported(loopback):
    await loopback.do("gm", "encounter start")
    await loopback.submit(await loopback.do("gm", "homebrew new"), name="Duck", when=["You are hit"], effect="+2 AC")
    card = loopback.private
    assert "on you hits" in words_of(card) and "+2 AC" in words_of(card)

    await loopback.submit(await loopback.click("gm", card, "Change"), effect="+3 AC")
    assert loopback.private is card and "on you hits" in words_of(card) and "+3 AC" in words_of(card)
    assert "Kept." in (await loopback.click("gm", card, "Keep")).said

    await loopback.do("gm", "homebrew export")
    (exported,) = loopback.files_of(loopback.private)
    (ability,) = tomllib.loads(exported.decode())["ability"]
    assert (ability["name"], ability["outcomes"][0]["ac"]) == ("Duck", 3)
    assert "Duck" not in loopback.text


async def test_a_lookup_is_private_and_shows_a_creature_only_to_the_gm(loopback):
    await loopback.bot.bestiary.install(entries(), "1")
    await loopback.do("gm", "encounter start")
    assert "hp 42" in (await loopback.do("gm", "lookup", name="skulk")).said
    refused = (await loopback.do("ann", "lookup", name="skulk")).said
    assert "only to the GM" in refused and "hp 42" not in refused
    assert "skulk" not in loopback.text.lower()


async def test_an_uploaded_background_shows_in_the_tracker(loopback):
    def is_red():
        red, green, _ = picture_of(loopback, loopback.pinned).resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
        return red > green + 50

    upload = io.BytesIO()
    Image.new("RGB", (120, 120), "red").save(upload, "PNG")
    await on_a_map(loopback)
    assert not is_red()
    await loopback.do("gm", "map background", image=upload.getvalue())
    assert is_red()
    refused = await loopback.do("gm", "map background", image=b"Not a picture")
    assert "PNG" in refused.said and not refused.acknowledged and is_red()


async def test_without_attach_files_the_fight_goes_on_and_the_map_comes_back(loopback):
    await on_a_map(loopback)
    loopback.discord.place.permissions.attach_files = False
    assert "Attach Files" in (await loopback.do("gm", "map place", who="Vera", square="E5")).said
    assert "E5" in loopback.tracker and not loopback.files_of(loopback.pinned)

    await loopback.wait(TOKENS_EXPIRE)
    await loopback.attack()
    await loopback.do("ann", "Dodge")
    await loopback.do("gm", "damage", target="Vera", amount="7")
    assert "Vera dodges" in loopback.text and "893/900" in loopback.tracker

    loopback.discord.place.permissions.attach_files = True
    await loopback.do("gm", "encounter status")
    assert picture_of(loopback, loopback.pinned)


async def test_an_area_is_chosen_in_a_menu_and_a_nudge_redraws_its_preview(loopback):
    await on_a_map(loopback)
    mage = stat_block("Mage").replace("Str 18", SPELLS + "Str 18")
    await loopback.do("gm", "combatant add", file=mage.encode(), initiative=5, player="bob")
    await loopback.do("gm", "map place", who="Mage", square="A1")
    await loopback.do("gm", "gm turn", who="Mage")
    await loopback.do("bob", "Cast")
    card = loopback.private
    await loopback.choose("bob", card, "fireball")
    assert "Centred on E5:F6. Foes caught: Ogre." in words_of(card)

    first = picture_of(loopback, card)
    await loopback.click("bob", card, "←")
    assert "Centred on D5:E6" in words_of(card) and picture_of(loopback, card) != first
    await loopback.wait(TOKENS_EXPIRE)
    await loopback.click("bob", card, "→")
    assert "Centred on E5:F6" in words_of(card) and picture_of(loopback, card) == first
    assert "fireball" not in loopback.text


@pytest.mark.parametrize("refusals", [0, 3])
async def test_a_playtest_ends_with_its_chart_and_its_file_whole(loopback, refusals):
    def limit(call):
        if "playtest.txt" in call.files and len(refused) < refusals:
            refused.append(call)
            return too_many(RETRY_AFTER)
        return {}

    refused, loopback.discord.limit = [], limit
    # A playtest keeps real time, and by default gives way to every other process.
    loopback.bot.playtests.limits = PlaytestLimits(workers=1, seconds=3600, niceness=0)
    await loopback.do("gm", "encounter start")
    await loopback.do("gm", "combatant add", file=stat_block("Ogre", hp=10).encode())
    await loopback.do("gm", "combatant add", file=stat_block("Vera", hp=10).encode(), player="ann")
    asked = await loopback.send("gm", "playtest", fights=2, compare="none")
    for _ in range(refusals):
        await loopback.wake_after(RETRY_AFTER)
    await loopback.answered(asked)

    card = loopback.discord.place.messages[asked.original]
    assert "2 fights, seed 1" in words_of(card)
    _, report = loopback.files_of(card)
    assert len(refused) == refusals and picture_of(loopback, card) and b"Vera" in report
    assert card is loopback.private and "Playtest" not in loopback.text
