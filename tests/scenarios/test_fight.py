"""The main job, through commands and buttons."""

import discord
import pytest

from bot.engine.commands.answers import Answer
from bot.engine.game import Actor
from bot.engine.windows import open_window
from tests.scenarios.setups import duel, melee
from tests.table import text_of


async def test_one_card_goes_from_declaration_to_result(table):
    await duel(table)
    table.rolled.clear()
    attack = await table.attack("vE", 7)
    assert "**Vera** 50/50 HP ●● · AC 15\nAttack +10 · damage 1d8+6" in attack.public
    assert attack.labels[:4] == ["Pass", "Dodge · 65%", "Block DR 3", "Both"]
    assert table.rolled == []
    await table.click("ann", "Dodge")
    card = text_of(table.card("Ogre misses Vera"))
    assert "17 (d20 7 + 10) against AC 18 (15 + 3 Dodge)" in card
    assert "Dodge turned a hit into a miss" in card
    assert "Waiting" not in card
    assert table.offered() == set()
    assert "50/50 HP ●○" in table.tracker


async def test_both_spends_two_and_does_both(table):
    await duel(table, shield=2)
    await table.attack("Vera", 15)
    await table.click("ann", "Both")
    assert await table.stats("Vera", "hp", "reactions") == (45, 0)
    await table.attack("Vera", 15)
    assert await table.stats("Vera", "hp") == 35


async def test_a_window_waits_for_everyone_and_no_longer(table):
    await melee(table)
    await table.attack("Vera", 6)
    await table.click("ann", "Pass")
    assert table.offered() == {"Aid Defense"}
    await table.click("bob", "Aid Defense")
    assert "16 (d20 6 + 10) against AC 17 (15 + 2 Tam)" in table.public_text()


async def test_giving_ground_provokes_the_other_foes_and_can_be_followed(table):
    await melee(table, "ask")
    await table.attack("Vera", 10, 2)
    await table.run("window close")
    assert "Give Ground −3 (provokes 1)" in table.labels()
    await table.click("ann", "Give Ground")
    await table.click("gm", "Opportunity")
    await table.run("window close")
    assert await table.stats("Vera", "hp", "engaged") == (43, [])
    await table.click("gm", "Follow")
    assert await table.stats("Vera", "engaged") == ["Ogre"]
    assert [await table.stats(name, "reactions") for name in ("Ogre", "Orc", "Vera")] == [1, 1, 1]


async def test_a_step_cut_short_softens_nothing(table):
    await melee(table, "ask")
    await table.run("damage", target="Vera", amount="42")
    await table.attack("Vera", 10, 10)
    await table.run("window close")
    await table.click("ann", "Give Ground")
    await table.click("gm", "Opportunity")
    await table.run("window close")
    assert "the step fails" in table.public_text()
    assert await table.stats("Vera", "hp", "conditions", "reactions") == (-12, ["dead"], 1)
    assert table.offered() == set()


async def test_a_full_attack_asks_for_each_blow_and_steps_after_a_retreat(table):
    await duel(table, {"melee": "longsword +10/+5 (1d8+6)"})
    await table.attack("Vera", 10, 10, full=True)
    await table.click("ann", "Pass")
    await table.click("ann", "Give Ground")
    assert "Vera is out of reach, with 1 attack left" in table.public_text()
    await table.click("gm", "Attack Vera (5-ft step)")
    await table.click("ann", "Dodge")
    assert "15 (d20 10 + 5) against AC 18" in table.public_text()
    assert await table.stats("Vera", "hp", "reactions") == (43, 0)


@pytest.mark.parametrize("how", ["button", "command"])
async def test_a_full_attack_moves_on_from_a_fallen_foe(table, how):
    await table.start()
    await table.add("Vera", "ann", melee="longsword +10/+5 (1d8+6)")
    await table.add("Rat", hp=3)
    await table.add("Orc")
    await table.begin()
    await table.attack("Rat", 10, 10, by="ann", full=True)
    await (table.click("ann", "Attack Orc") if how == "button" else table.attack("Orc", by="ann"))
    assert await table.stats("Orc", "hp") == 40


@pytest.mark.parametrize("by", ["ann", "gm"])
async def test_ending_the_turn_stops_a_full_attack_whose_card_keeps_the_health_that_it_left(table, by):
    await table.start()
    await table.add("Vera", "ann", melee="longsword +10/+5 (1d8+6)")
    await table.add("Rat", hp=3)
    await table.add("Orc")
    await table.begin()
    await table.attack("Rat", 10, by="ann", full=True)
    table.d20s.append(20)
    await table.run("next", by)
    assert (await table.export())["turn"] == "Orc"
    assert "Rat stabilises" in table.public_text()
    assert "Rat dying" in text_of(table.card("Vera stops"))


async def test_only_those_newly_needed_are_pinged_and_the_ping_is_tidied_away(table):
    await melee(table)
    since = len(table.calls())
    await table.attack("Vera", 15)
    assert sorted(table.pinged(since)) == ["ann", "bob"]
    await table.click("ann", "Pass")
    since = len(table.calls())
    await table.click("bob", "Pass")
    assert table.pinged(since) == ["ann"]
    await table.click("ann", "Give Ground", on=table.card("Your call"))
    assert "Your call" not in table.public_text()
    assert await table.stats("Vera", "hp") == 43


async def test_the_turn_card_pings_whoever_is_up(table):
    await duel(table)
    since = len(table.calls())
    await table.click("gm", "End turn")
    assert table.pinged(since) == ["ann"]
    assert table.labels().count("End turn") == 1
    assert "▶ 38 · **Vera**" in table.tracker


async def test_the_gm_answers_for_a_player_only_through_the_picker(table):
    await duel(table)
    await table.attack("Vera", 7)
    picker = await table.click("gm", "Dodge")
    assert "absent player" in picker.private
    assert await table.stats("Vera", "reactions") == 2
    await table.click("gm", "Vera", on=picker)
    assert "answered by the GM" in table.public_text()
    assert await table.stats("Vera", "hp", "reactions") == (50, 1)


async def test_one_who_runs_several_is_asked_which(table):
    await table.start()
    for name, player in (("Ogre", None), ("Vera", "ann"), ("Hound", "ann")):
        await table.add(name, player)
    await table.begin()
    await table.run("engage", who="Hound", target="Ogre")
    await table.attack("Vera", 2)
    picker = await table.click("ann", "Pass")
    assert picker.labels == ["Vera", "Hound", "All of them"]
    await table.click("ann", "All of them", on=picker)
    assert "Ogre misses Vera" in table.public_text()


async def test_a_player_can_name_the_item_to_block_with(table):
    await duel(table, {"melee": "+1 mace +10 (1d8+6)"}, shield=2)
    await table.attack("Vera", 10)
    await table.choose("ann", "Answer for Vera", "Block DR 3 (longsword)", on=await table.click("ann", "More"))
    await table.wait_out()
    assert await table.stats("Vera", "wear", "ac") == ({"longsword": "broken"}, 15)
    await table.run("repair", who="Vera")
    assert await table.stats("Vera", "wear") == {}


async def test_while_a_window_is_open_the_gm_may_edit_and_choices_follow(table):
    await duel(table)
    await table.attack("Vera", 10)
    assert "A window is open" in (await table.attack("Vera")).private
    assert "A window is open" in (await table.run("next")).private
    await table.run("effect add", target="Vera", name="dazed")
    assert table.offered() == set()
    assert await table.stats("Vera", "hp") == 40


async def test_an_attacker_removed_in_mid_attack_gives_the_reactions_back(table):
    await melee(table)
    await table.attack("Vera", 10)
    await table.click("ann", "Dodge")
    await table.run("combatant remove", who="Ogre")
    assert await table.stats("Vera", "hp", "reactions") == (50, 2)
    assert (await table.export())["turn"] == "Vera"


async def test_a_fight_carries_on_after_a_restart_at_every_click(table):
    await melee(table, "ask")
    await table.attack("Vera", 10, 2)
    closing = (("gm", "More"), ("gm", "Roll now"))
    for by, label in (*closing, ("ann", "Give Ground"), ("gm", "Opportunity"), *closing):
        await table.restart()
        await table.click(by, label)
    await table.restart()
    await table.wait_out()
    assert await table.stats("Vera", "hp", "reactions") == (43, 1)


async def test_undo_takes_back_an_open_attack_and_its_buttons(table):
    await duel(table)
    await table.attack("Vera", 10)
    await table.click("ann", "Block")
    assert "Undone: Ogre's attack on Vera" in (await table.run("undo")).public
    assert table.offered() == set()
    assert await table.stats("Vera", "hp", "reactions", "engaged") == (50, 2, [])


async def test_the_card_offers_to_leave_old_foes_and_to_provoke_a_longer_reach(table):
    await table.start(monsters="ask")
    for name, player, size in (("Vera", "ann", "Medium"), ("Orc", None, "Medium"), ("Ogre", None, "Large")):
        await table.add(name, player, size=size)
    await table.begin()
    await table.run("engage", "ann", target="Orc")
    await table.attack("Ogre", 2, 2, by="ann")
    assert "Only the GM" in (await table.click("ann", "GM: closing provokes Ogre")).private
    await table.click("gm", "GM: closing provokes Ogre")
    await table.click("gm", "Opportunity")
    await table.wait_out()
    await table.click("ann", "Leave Orc")
    await table.click("gm", "Pass")
    assert await table.stats("Vera", "engaged") == ["Ogre"]
    assert await table.stats("Ogre", "reactions") == 1


async def test_a_flat_footed_foes_longer_reach_is_not_offered(table):
    await table.start()
    await table.add("Vera", "ann")
    await table.add("Ogre", size="Large")
    await table.run("encounter begin")
    await table.attack("Ogre", by="ann")
    assert not any(label.startswith("GM: closing") for label in table.labels())


async def test_the_tracker_lists_each_engagement_once_and_none_with_the_fallen(table):
    await melee(table)
    assert [line for line in table.tracker.splitlines() if "⚔" in line] == ["-# Vera ⚔ Ogre and Orc", "-# Tam ⚔ Ogre"]
    await table.run("damage", target="Ogre", amount="52")
    assert [line for line in table.tracker.splitlines() if "⚔" in line] == ["-# Vera ⚔ Orc"]


async def test_rules_show_uses_the_players_own_numbers(table):
    await duel(table, bab=11, shield=2)
    await table.run("rules set", rule="Armor as DR", value="ON")
    shown = (await table.run("rules show", "ann")).private
    for fact in (
        "3 reactions",
        "+5 to Defense",
        "heavy steel shield DR 7, bypassed by magic",
        "take 5 less",
        "armor_as_dr on",
        "except attacks of opportunity with Combat Reflexes",
        "/aid spends your whole turn",
    ):
        assert fact in shown


async def test_a_servers_default_rules_start_each_encounter(table):
    table.users["owner"] = table.guild.add_member(
        table.env.create_user("owner"),
        roles=[table.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))],
    )
    await table.run("rules set", "owner", rule="ruleset", value="trailblazer", server=True)
    await table.run("rules set", "owner", rule="give_ground", value="on", server=True)
    assert "Give Ground" in (await table.run("rules show", "ann")).private
    await table.run("encounter start")
    exported = await table.export()
    assert (exported["ruleset"], exported["rules"]) == ("trailblazer", {"give_ground": "on"})


async def test_why_not_lists_each_reaction_with_its_reason(table):
    await duel(table, {"size": "Huge"})
    reasons = (await table.click("ann", "Why not?", on=await table.click("ann", "Status"))).private
    assert "**Dodge:** ready" in reasons
    assert "too large to block" in reasons
    assert "Vera does not threaten Ogre" in reasons


async def test_a_notice_is_not_posted_again_after_a_click_that_overtook_its_bookkeeping(table):
    await duel(table)
    await table.attack("Vera", 7)
    await table.run("damage", target="Vera", amount="3")
    live = await table.bot.fights.cache.latest_in(table.channel.id)
    for posted in live.shown.posted.values():
        posted.finished = False
    window = open_window(table.bot.fights.look(live))
    await table.bot.fights.play(live, Actor(table.users["ann"].id), Answer(window.id, "dodge"))
    table.bot.delivery.messages(live).tidy()
    table.bot.delivery.show(live)
    await table.restart()
    await table.run("encounter status")
    assert table.public_text().count("Vera takes 3 damage") == 1


async def test_the_tracker_catches_up_with_a_click_that_was_stored_just_before_a_stop(table):
    await duel(table)
    await table.attack("Vera", 7)
    live = await table.bot.fights.cache.latest_in(table.channel.id)
    window = open_window(table.bot.fights.look(live))
    await table.bot.fights.play(live, Actor(table.users["ann"].id), Answer(window.id, "dodge"))
    assert "●○" not in table.tracker
    await table.restart()
    assert "50/50 HP ●○" in table.tracker
    assert table.card("Dodge turned a hit into a miss")
