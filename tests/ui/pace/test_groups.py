"""Groups: one turn, one card, one question. An orc hits AC 15 on a 10, for 6."""

import re

import pytest

from tests.table import text_of

AXE = "axe +5 (1d8+2)"


async def ambush(table, count=4, ruleset="pathfinder", melee=AXE, **rules):
    await table.start(ruleset, **rules)
    await table.add("Orc", melee=melee, options={"count": count, "group": True})
    await table.add("Vera", "ann")
    await table.add("Tam", "bob")
    await table.begin()


async def both(table, key="hp"):
    return await table.stats("Vera", key), await table.stats("Tam", key)


async def turns(table, count):
    seen = []
    for _ in range(count):
        await table.next()
        seen += re.findall(r"\*\*(.+) up\*\*", text_of(table.card(" up**")))
    return seen


async def test_targets_are_assigned_in_one_pick_and_each_defender_answers_once(table):
    await ambush(table)
    panel, since = await table.click("gm", "Attack…"), len(table.calls())
    await table.choose("gm", "Attack…", "Vera", "Tam", on=panel)
    coming = "Orc 1 and 2 (attack +5, damage 1d8+2, 55% to hit)"
    assert f"**Vera** 50/50 HP ●●\n{coming}\n-# Dodge +3 (40% to hit) · Block DR 3" in table.public_text()
    await table.click("ann", "Dodge ×2")
    assert await both(table, "reactions") == (2, 2)
    await table.click("bob", "Block ×1")
    assert table.offered() == set()
    assert await both(table) == (50, 41)
    assert await both(table, "reactions") == (0, 1)
    assert sorted(table.pinged(since)) == ["ann", "bob"]
    assert len(re.findall(r"Orc \d (hits|misses) ", text_of(table.card("attack together")))) == 4


async def test_the_next_round_takes_one_tap(table):
    await ambush(table, 2)
    await table.run("group attack", targets="Tam, Vera")
    await table.click("gm", "Roll now")
    await table.next(3)
    await table.click("gm", "Attack Tam and Vera")
    await table.click("gm", "Roll now")
    assert await both(table) == (38, 38)


async def test_a_form_gives_each_its_own_target(table):
    await ambush(table, 3)
    await table.click("gm", "Attack…")
    form = await table.click("gm", "A target for each")
    tam = next(option["value"] for option in form.fields["target0"]["options"] if option["label"] == "Tam")
    await table.submit(form, target0=[tam], target2=[tam])
    await table.click("bob", "Pass")
    assert await both(table) == (50, 38)
    assert not re.search("Orc 2 (attacks|hits|misses)", table.public_text())


@pytest.mark.parametrize("typed", ["Vera x3, Tam", " vera ×3 ,TAM,", "3x Vera, Tam", "Ve, Ve, Tam, Ve"])
async def test_counts_can_be_typed(table, typed):
    await ambush(table)
    await table.run("group attack", targets=typed)
    await table.wait(30)
    assert table.offered() == set()
    assert await both(table) == (32, 44)


async def test_dodge_and_give_ground_if_hit_are_one_answer(table):
    await ambush(table, 2)
    await table.run("group attack", targets="Vera")
    await table.choose("ann", "Or several", "Dodge the first", "Give Ground if hit")
    assert table.offered() == set()
    assert await table.stats("Vera", "hp", "reactions") == (47, 0)


async def test_a_helper_answers_once_too(table):
    await ambush(table, 2)
    await table.run("engage", target="Orc 1", who="Tam")
    await table.run("engage", target="Orc 2", who="Tam")
    await table.run("group attack", targets="Vera")
    await table.click("bob", "Aid Defense all")
    await table.click("ann", "Pass")
    assert table.offered() == set()
    assert (await both(table), await both(table, "reactions")) == ((50, 50), (2, 0))


async def test_a_defender_may_ask_to_be_asked_each_time(table):
    await ambush(table, 2)
    await table.run("group attack", targets="Vera")
    await table.click("ann", "Ask each time")
    await table.click("ann", "Dodge · 40%")
    assert "Dodge" in table.offered()


async def test_those_on_orders_or_without_a_choice_are_not_asked(table):
    await ambush(table)
    for reaction, policy in (("dodge", "always"), ("block", "never"), ("give_ground", "never")):
        await table.run("orders", "ann", reaction=reaction, policy=policy)
    await table.run("effect add", target="Tam", name="dazed")
    await table.run("group attack", targets="party")
    assert table.offered() == set()
    assert await both(table) == (50, 38)


async def test_the_question_follows_the_gm_s_edits(table):
    await ambush(table)
    await table.run("group attack", targets="Vera, Tam")
    await table.click("ann", "Pass")
    await table.run("combatant remove", who="Tam")
    assert table.offered() == set()
    assert "Skipped Orc 3: Tam is gone" in table.public_text()


async def test_smart_stands_in_at_the_deadline(table):
    await ambush(table, 2, melee="axe +5 (1d8+20)")
    await table.run("preferences", "ann", smart_at_deadline=True)
    await table.run("group attack", targets="Vera")
    await table.wait(30)
    assert table.offered() == set()
    assert await table.stats("Vera", "reactions") < 2


async def test_those_whose_target_has_dropped_keep_their_attack(table):
    await ambush(table, 3, melee="axe +5 (1d8+48)")
    await table.run("group attack", targets="Vera")
    await table.click("ann", "Pass")
    assert "Skipped Orc 2: Vera is down" in table.public_text()
    await table.click("gm", "Attack Tam")
    assert "**Tam** 50/50 HP ●●\nOrc 2 and 3 (" in table.public_text()


async def test_it_survives_a_restart_and_is_one_undo(table):
    await ambush(table)
    await table.run("group attack", targets="Vera, Tam")
    await table.click("ann", "Dodge ×1")
    await table.restart()
    await table.click("bob", "Pass")
    assert await both(table) == (44, 38)
    await table.run("undo")
    assert (await both(table), await both(table, "reactions")) == ((50, 50), (2, 2))


async def test_parry_goes_by_its_own_name(table):
    await ambush(table, 2, "trailblazer-2008")
    await table.run("group attack", targets="Vera")
    assert table.offered() == {"Dodge", "Parry", "Both"}
    await table.click("ann", "Parry ×2")
    assert await table.stats("Vera", "hp") == 44


async def test_on_a_map_those_out_of_reach_are_skipped_and_named(table):
    await ambush(table, 3)
    await table.run("map new", width=10, height=10)
    for who, square in {"Vera": "B2", "Tam": "E2", "Orc 1": "E3", "Orc 2": "B3", "Orc 3": "J10"}.items():
        await table.run("map place", who=who, square=square)
    await table.run("group attack", targets="Vera, Tam")
    await table.click("gm", "Roll now")
    card = text_of(table.card("attack together"))
    assert "Skipped Orc 3: Tam is out of reach" in card and "Orc 1 hits Tam" in card
    assert await both(table) == (44, 44)
    assert "None of them can attack" in (await table.run("group attack", targets="Vera")).private


async def test_a_horde_ends_with_a_recap_and_too_many_are_refused(table):
    await ambush(table, 40, melee="axe +5/+0 (1d2-1)")
    assert "at most 60" in (await table.run("group attack", targets="party", full=True)).private
    await table.run("group attack", targets="party")
    await table.click("gm", "Roll now")
    assert "hit by 20 of 20 attacks, 30/50 HP" in table.public_text()


async def test_a_hidden_member_is_not_given_away(table):
    await ambush(table, 3)
    await table.run("hide", who="Orc 3")
    await table.run("group attack", targets="Vera")
    card = text_of(table.card("attack together"))
    assert "Orc 1 and 2 attack together" in card and "\nOrc 1 and 2 (" in card and "Orc 3" not in card


async def test_monsters_can_be_grouped_and_split_without_losing_a_turn(table):
    await table.start()
    for name, player in (("Orc", None), ("Vera", "ann"), ("Wolf", None), ("Tam", "bob"), ("Rat", None)):
        await table.add(name, player)
    await table.begin()
    await table.next()
    assert "Only the GM" in (await table.run("group form", "ann", members="Orc, Wolf")).private
    assert "one side" in (await table.run("group form", members="Orc, Vera")).private
    await table.run("group form", members="orc, wolf, rat", name="Pack")
    assert await turns(table, 4) == ["Wolf and Rat are", "Tam is", "Vera is", "Wolf, Rat and Orc are"]
    await table.next()
    await table.run("group split", members="Rat")
    assert await turns(table, 4) == ["Vera is", "Wolf and Orc are", "Rat is", "Tam is"]


async def test_a_split_keeps_the_rest_together_when_a_later_group_has_the_same_name(table):
    await table.start()
    await table.add("Vera", "ann")
    for count in (3, 2):
        await table.add("Orc", options={"count": count, "group": True})
    await table.begin()
    await table.run("group split", members="Orc 2")
    assert await turns(table, 3) == ["Orc 1 and 3 are", "Orc 2 is", "Orc 4 and 5 are"]


async def test_grouping_with_whoever_is_up_joins_that_turn(table):
    await table.start()
    for name, player in (("Orc", None), ("Vera", "ann"), ("Wolf", None)):
        await table.add(name, player)
    await table.begin()
    await table.run("group form", members="foes")
    await table.run("group attack")
    await table.click("ann", "Pass")
    assert await table.stats("Vera", "hp") == 30
    assert await turns(table, 2) == ["Vera is", "Orc and Wolf are"]


async def on_a_field(table, **squares):
    await ambush(table, 3)
    await table.run("map new", width=20, height=8)
    for who, square in ({"Vera": "B2", "Tam": "B7", "Orc 1": "F7", "Orc 2": "F2", "Orc 3": "T2"} | squares).items():
        await table.run("map place", who=who, square=square)


async def test_on_a_map_all_close_in_with_one_pick_and_attack_with_one_tap(table):
    await on_a_field(table)
    assert "not yours" in (await table.choose("ann", "All close in on", "Vera")).private
    await table.choose("gm", "All close in on", "Vera", "Tam")
    squares = [await table.stats(f"Orc {number}", "square") for number in (1, 2, 3)]
    assert [square[0] for square in squares] == ["C", "C", "N"]
    await table.click("gm", "Attack Tam and Vera")
    await table.click("gm", "Roll now")
    assert await both(table) == (44, 44)
    assert "Skipped Orc 3: Vera is out of reach" in table.public_text()


async def test_closing_in_stops_for_an_opportunity_and_is_one_undo(table):
    await on_a_field(table, Tam="G7")
    await table.choose("gm", "All close in on", "Vera")
    assert await table.stats("Orc 2", "square") == "F2"
    await table.restart()
    await table.click("bob", "Opportunity")
    assert await table.stats("Orc 1", "hp") == 40
    assert (await table.stats("Orc 2", "square"))[0] == "C"
    await table.run("undo")
    assert [await table.stats(name, "square", "hp") for name in ("Orc 1", "Orc 2")] == [("F7", 50), ("F2", 50)]


async def test_any_one_member_can_be_moved_by_tapping(table):
    await on_a_field(table)
    await table.click("gm", "Members…")
    card = await table.choose("gm", "One member alone", "Orc 2")
    await table.choose("gm", "Move", "Vera", on=card)
    assert ((await table.stats("Orc 2", "square"))[0], await table.stats("Orc 1", "square")) == ("C", "F7")
