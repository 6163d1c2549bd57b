"""What a question and a result show, and what lies under a finger that taps twice."""

from itertools import pairwise

import pytest

from bot.engine.commands.encounter import Begin
from bot.table.gm.amend import Amend
from bot.ui.layout import render
from bot.views.card import Button, Card, row
from bot.views.projection import story_of
from bot.views.public.result import entries, fitted
from bot.views.public.view import PublicLine
from tests.bench import Bench
from tests.scenarios.setups import duel, melee
from tests.table import BUTTON, MENU, labels_of, parts_of, stat_block, text_of

TWO_BLOWS = {"melee": "longsword +10/+5 (1d8+6)"}
ROW, TEXT = 1, 10


def answers_by_line(message):
    """From the foot of the card, whether each line can answer. Two lines of text are as tall as one of buttons."""
    lines = []
    for part in parts_of(message):
        if part["type"] == ROW:
            lines.append(any(c["type"] == BUTTON and c["label"] != "More" for c in part["components"]))
        elif part["type"] == TEXT:
            lines += [False] * (len(part["content"].splitlines()) // 2)
    return lines[::-1]


async def pass_on_everything(table, by):
    """Returns the lines of each question in turn."""
    seen = []
    while "Pass" in table.labels():
        card, _ = table.control(by, BUTTON, "label", "Pass")
        assert len(labels_of(card)) <= 6
        seen.append(answers_by_line(card))
        await table.click(by, "Pass")
    return seen


@pytest.mark.parametrize("setting", ["player", "map", "monster"])
async def test_a_second_tap_never_lands_on_an_answer(table, setting):
    await table.start(monsters="ask" if setting == "monster" else "never")
    await table.add("Ogre", **TWO_BLOWS)
    await table.add("Vera", "ann", **TWO_BLOWS)
    if setting == "map":
        await table.run("map new", width=8, height=8)
        await table.run("map place", who="Ogre", square="C3")
        await table.run("map place", who="Vera", square="D4")
    await table.begin()
    if setting == "monster":
        await table.next()
        await table.attack("Ogre", 15, 15, full=True, by="ann")
    else:
        await table.attack("Vera", 15, 15, full=True)
    seen = await pass_on_everything(table, "gm" if setting == "monster" else "ann")
    assert len(seen) == 4
    for before, after in pairwise(seen):
        assert not any(one and other for one, other in zip(before, after, strict=False))


async def test_a_result_leads_with_the_health_left_and_gives_each_attack_a_line(table):
    await duel(table, TWO_BLOWS)
    await table.attack("Vera", 15, 10, full=True)
    await table.click("ann", "Block")
    await table.click("ann", "Pass")
    await table.click("ann", "Dodge")
    assert text_of(table.card("Ogre attacks Vera")).splitlines() == [
        "**Ogre attacks Vera**",
        "Vera takes 7: 43/50 HP",
        "**Ogre hits Vera for 7**",
        "-# longsword · 25 (d20 15 + 10) against AC 15 · takes 7 (10 − 3 Block) · Vera blocks with longsword, DR 3",
        "**Ogre misses Vera** · Dodge turned a hit into a miss",
        "-# longsword · 15 (d20 10 + 5) against AC 18 (15 + 3 Dodge) · Vera dodges, +3",
    ]


async def test_a_timeout_says_who_did_not_answer_and_the_log_keeps_every_line(table):
    await melee(table)
    await table.attack("Vera", 2)
    await table.click("ann", "Dodge")
    await table.wait(30)
    assert "No answer in time from Tam." in text_of(table.card("**Ogre misses Vera** · Vera 50/50 HP"))
    log = (await (await table.run("encounter log")).file(".md")).decode()
    assert all(words in log for words in ("Ogre attacks Vera", "Vera dodges, +3", "Miss: 12 (d20 2 + 10)"))


async def test_a_result_against_a_monster_keeps_its_secrets(table):
    await duel(table, {"dr": "4/-", "ac": 13, "hp": 61})
    await table.next()
    assert "Vera 50/50 HP ●●" in text_of(table.card("Vera is up")) and "Status" in labels_of(table.card("Vera is up"))
    await table.attack("Ogre", 15, by="ann")
    assert text_of(table.card("Vera hits")).splitlines() == [
        "**Vera hits Ogre for 10** · Ogre hurt",
        "-# longsword · 25 (d20 15 + 10)",
    ]


async def test_a_monsters_aid_is_only_a_term_of_the_sums(table):
    await melee(table, "ask")
    await table.attack("Vera", 2)
    await table.click("gm", "Aid Attack")
    await table.click("gm", "More")
    await table.click("gm", "Roll now")
    assert text_of(table.card("Ogre misses")).splitlines()[1:] == [
        "-# longsword · 14 (d20 2 + 10 + 2 Orc) against AC 15"
    ]


async def test_a_save_for_several_tells_each_ones_health_once(table):
    await duel(table, {"hp": 61})
    await table.run("save", target="Ogre, Vera", save="Reflex", dc=15, damage="2d6 fire")
    card = text_of(table.card("Reflex"))
    assert card.splitlines()[-3:] == [
        "8 fire damage to Ogre: hurt.",
        "Vera fails, and takes 8 fire damage: 42/50 HP.",
        "-# 13 (d20 10 + 3)",
    ]
    assert card.count("42/50") == card.count("hurt") == card.count("d20") == 1
    await table.run("heal", target="Vera", amount="3")
    card = text_of(table.card("Vera regains"))
    assert "Vera regains 3: 45/50 HP." in card and card.count("45/50") == 1


async def test_a_save_that_no_damage_follows_says_that_it_is_one(table):
    await duel(table)
    await table.add("Odo", "bob")
    await table.run("save", target="Odo, Vera", save="Will", dc=15, effect="shaken")
    assert "Will save.\nOdo fails." in text_of(table.card("Will"))


async def test_follow_says_what_depends_on_it(table):
    await table.start(monsters="ask")
    await table.add("Vera", "ann", **TWO_BLOWS)
    await table.add("Ogre")
    await table.begin()
    await table.attack("Ogre", 15, full=True, by="ann")
    await table.click("gm", "Pass")
    await table.click("gm", "Give Ground")
    assert "Without it, Vera needs the turn's 5-ft step for 1 more attack." in table.public_text()


async def test_each_defender_of_a_group_has_a_part_whose_buttons_are_its_own(table):
    await table.start()
    await table.add("Orc", options={"count": 2, "group": True})
    await table.add("Vera", "ann")
    await table.add("Tam", "ann", bab=2)
    await table.begin()
    await table.run("group attack", targets="Vera, Tam")
    assert "Both ×1 · Tam" not in table.labels()
    assert not (await table.click("ann", "Block ×1 · Tam")).private
    assert not any(label.endswith("Tam") for label in table.labels())
    await table.click("ann", "Pass")
    assert [await table.stats(name, "hp") for name in ("Vera", "Tam")] == [40, 41]


async def test_a_move_on_a_map_shows_the_picture(table):
    await duel(table)
    await table.run("map new", width=8, height=8)
    await table.run("map place", who="Ogre", square="A1")
    await table.run("move", to="C3")
    (picture,) = (part["items"][0] for part in parts_of(table.card("Ogre moves")) if "items" in part)
    assert "Last move: A1 to C3" in picture["description"]


def test_lines_stored_as_whole_sentences_still_show():
    story = [PublicLine("Ogre attacks Vera · club", "title", 0), PublicLine("Hit: 20. 9 damage.", "result", 0)]
    lines, is_abridged = fitted(entries(story), 24)
    shown = ["".join(span if isinstance(span, str) else span.text for span in line.spans) for line in lines]
    assert shown == [line.words for line in story] and not is_abridged


def test_a_long_card_still_says_what_a_failed_save_did():
    block = stat_block("Fiend", melee="9 claws +10 (1d4 plus paralysis)\nSpecial Attacks paralysis (3 rounds, DC 30)")
    bench = Bench().add("Fiend", text=block)
    bench.add("Vera", "ann", hp=200).do(Begin())
    bench.attack("Vera", 10, 1, full=True)
    lines, is_abridged = fitted(entries(story_of(bench.fight.action.lines)), 10)
    assert is_abridged and any(line.spans == ("Vera is paralyzed for 3 rounds.",) for line in lines)
    bench.do(Amend(bench.fight.action.id, to_hit="+1"))
    lines, _ = fitted(entries(story_of(bench.fight.action.lines)), 10)
    assert any("Amended by the GM" in str(line.spans) for line in lines)


def test_labels_that_come_out_alike_are_numbered():
    (container,) = render(Card(live=(row(Button("Attack Orc…", "r", (1,)), Button("Attack Orc…", "r", (2,))),)), 1)
    assert [button["label"] for button in container["components"][0]["components"]] == [
        "Attack Orc…",
        "Attack Orc… (2)",
    ]


@pytest.mark.parametrize(("player", "full"), [("ann", False), ("ann", True), (None, True)])
async def test_by_post_one_attacker_s_question_has_six_buttons_and_the_rest_behind_more(table, player, full):
    await table.run("encounter start", pace="post", monsters="ask")
    await table.add("Ogre", **TWO_BLOWS)
    await table.add("Vera", player, shield=2, bab=11, options={"side": "party"})
    await table.begin()
    await table.attack("Vera", full=full)
    card, _ = table.control("eve", BUTTON, "label", "Pass")
    labels = labels_of(card)
    assert len(set(labels)) == len(labels) <= 6
    assert {"Dodge", "Block", "Give", "Pass", "More"} <= {label.split()[0] for label in labels}
    assert not player or not any("options" in part for part in parts_of(card))
    more = await table.click(player or "gm", "More", on=card)
    assert "no way to use" not in more.text
    _, menu = table.control(more.by, MENU, "placeholder", "Answer for Vera", more)
    answers = [option["label"] for option in menu["options"]]
    assert any(answer.startswith("Both") for answer in answers) and ("Ask each time" in answers) == full
    await table.choose(more.by, "Or several together", "Dodge", "Give Ground", on=more)
    assert table.offered() == {"Follow"} and await table.stats("Vera", "reactions") == 1


async def test_a_question_for_four_cuts_long_names_and_leaves_its_menu_to_more(table):
    await table.start()
    await table.add("Orc", options={"count": 4, "group": True})
    for player in ("ann", "bob", "cat", "eve"):
        await table.add(f"{player} Stormwarden of Kell", player)
    await table.begin()
    await table.run("group attack", targets="ann, bob, cat, eve")
    card = table.card("attack together")
    assert text_of(card).count("…** 50/50 HP") == 4 and not any("options" in part for part in parts_of(card))
    assert table.control("ann", MENU, "placeholder", "Or several together", await table.click("ann", "More"))


@pytest.mark.parametrize("is_paused", [False, True])
async def test_reactions_past_six_buttons_go_into_the_menu_and_work_there(table, is_paused):
    await table.start(monsters="ask")
    for name, player in (("Ogre", None), ("Orc", None), ("Vera", "ann"), ("Tam", "bob")):
        await table.add(name, player, bab=11)
    await table.begin()
    for who, target in (("Orc", "Vera"), ("Tam", "Ogre")):
        await table.run("engage", who=who, target=target)
    await table.attack("Vera")
    if is_paused:
        await table.run("window pause")
    card, _ = table.control("eve", BUTTON, "label", "Pass")
    assert len(labels_of(card)) == 6 and "Both" not in labels_of(card)
    await table.choose("ann", "Another way", "Both")
    assert await table.stats("Vera", "reactions") == 1


@pytest.mark.parametrize(("dr", "is_futile"), [("10/silver", True), ("25/-", True), ("9/silver", False)])
async def test_a_hit_that_dr_wholly_stops_says_so_with_no_number(table, dr, is_futile):
    await table.start()
    await table.add("Vera", "ann")
    await table.add("Golem", dr=dr)
    await table.begin()
    hit = await table.attack("Golem", by="ann")
    assert f"Vera hits Golem {'to no effect' if is_futile else 'for 10'}" in hit.public
    dealt = await table.run("damage", target="Golem", amount="10", type="slashing")
    assert ("has no effect on Golem" in dealt.public) == is_futile
    assert "DR" not in table.public_text()
