"""/homebrew, as a GM and their players meet it."""

import json

import discord
import pytest

from bot import limits
from tests.releases.scenes import a_house_reaction
from tests.rules.definitions.tables import in_the_manual
from tests.table import raw_text

ZAP = """format = 1

# A remark of the GM's.
[[ability]]
name = "Zap"
given_to = "party"
level = 1
outcomes = [{ kind = "damage", amount = "1d6+3 electricity" }]
"""


async def promote(table, name="gm"):
    role = table.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    table.users[name] = table.guild.add_member(table.users[name].user, roles=[role])
    await table.env.settle()


async def pasted(table, text, by="gm"):
    return await table.submit(await table.run("homebrew import", by), text=text)


async def keep(table, text, button="Keep and switch on"):
    return await table.click("gm", button, on=await pasted(table, text))


async def duel(table):
    await table.start()
    await table.add("Vera", "ann")
    await table.add("Ogre")
    await table.begin()


async def zap(table):
    """The damage that it deals."""
    before = await table.stats("Ogre", "hp")
    await table.run("cast", "ann", spell="zap", target="Ogre")
    return before - await table.stats("Ogre", "hp")


async def test_a_spell_from_the_short_form_is_shown_kept_and_cast_from_the_turn_card(table):
    await duel(table)
    assert "Cast" not in table.labels()
    form = await table.run("homebrew new", kind="spell")
    entered = {"name": "Frost Lance", "when": ["2"], "who": "Vera", "cost": "2/day"}
    preview = await table.submit(form, **entered, effect="2d6 cold, Fort DC 30 half, slowed for 2 rounds")
    assert "2d6 cold" in preview.private and "that is Vera" in preview.private and "Not kept yet" in preview.private
    assert "There is none yet" in (await table.run("homebrew list")).private
    assert "On in this encounter" in (await table.click("gm", "Keep and switch on", on=preview)).private
    await table.click("ann", "Cast")
    await table.choose("ann", "", "Ogre")
    assert await table.stats("Ogre", "hp") == 42
    assert "Vera casts Frost Lance" in table.public_text() and "Ogre has slow" in table.public_text()


async def test_a_refused_form_comes_back_as_it_was_filled_in(table):
    await table.start()
    form = await table.run("homebrew new", kind="ability")
    refused = await table.submit(form, name="Roar", when=["action"], cost="3/day", effect="shakn for 2 rounds")
    assert "Did you mean shaken?" in refused.private
    await table.restart()
    again = await table.click("gm", "Fix it", on=refused)
    assert [again.fields[key]["value"] for key in ("name", "cost", "effect")] == ["Roar", "3/day", "shakn for 2 rounds"]
    preview = await table.submit(again, when=["action"], effect="shaken for 2 rounds")
    as_toml = await table.click("gm", "As TOML", on=preview)
    assert '{ kind = "effect", name = "shaken", rounds = 2 }' in as_toml.fields["text"]["value"]


async def test_control_characters_in_a_file_do_not_reach_the_form_that_fixes_it(table):
    await table.start()
    refused = await table.run("homebrew import", file=("zap.toml", ZAP.replace("level", "le\x03v\x04el").encode()))
    form = await table.click("gm", "Fix it", on=refused)
    assert form.fields["text"]["value"] == ZAP
    assert "Keep" in (await table.submit(form)).labels


async def test_a_file_with_a_mistake_is_named_by_its_line_and_can_be_fixed_in_a_form(table):
    await table.start()
    refused = await table.run("homebrew import", file=("zap.toml", ZAP.replace("level", "levle").encode()))
    assert "Line 7: levle = 1" in refused.private and "Did you mean level?" in refused.private
    assert (await table.click("gm", "Fix it", on=refused)).fields["text"]["value"] == ZAP.replace("level", "levle")
    too_large = await table.run("homebrew import", file=("zap.toml", b"#" * (limits.DEFINITION_FILE_BYTES + 1)))
    assert "at most 250 kB" in too_large.private
    assert "not UTF-8" in (await table.run("homebrew import", file=("zap.toml", ZAP.encode("utf-16")))).private


async def test_a_fight_keeps_its_version_through_an_edit_a_deletion_a_restart_and_an_undo(table):
    await duel(table)
    await keep(table, ZAP)
    edited = await keep(table, ZAP.replace("+3", "+9"), "Keep")
    assert "earlier version is on in this encounter" in edited.private
    assert await zap(table) == 7
    await table.click("gm", "Use this version here", on=edited)
    assert await zap(table) == 13
    await table.run("undo")
    await table.run("undo")
    deleted = await table.click("gm", "Delete", on=edited)
    await table.restart()
    assert await zap(table) == 7
    assert "1d6+3 electricity" in (await table.run("lookup", "ann", name="zap")).private
    assert (await table.export())["homebrew"] == ["Zap"]
    await table.run("rules set", rule="zap", value="off")
    assert "has not saved a spell" in (await table.run("cast", "ann", spell="zap", target="Ogre")).private
    assert "1d6+9" in (await table.click("gm", "Bring it back", on=deleted)).private


async def test_on_for_the_server_it_reaches_new_and_prepared_encounters_and_no_other_server(table):
    await promote(table)
    await table.click("gm", "On for the server", on=await keep(table, ZAP, "Keep"))
    assert "**Homebrew.** Zap." in (await table.run("rules show", "ann")).private
    await table.run("prepare settings", encounter="Plain", rule="Zap", value="off")
    await table.run("prepare start", encounter="Plain")
    assert (await table.export())["homebrew"] == []
    await table.run("encounter end")
    await duel(table)
    assert await zap(table) == 7
    elsewhere = table.env.create_guild()
    stranger, channel = elsewhere.add_member(table.env.create_user("far")), elsewhere.create_text_channel("far")
    table.users["far"] = stranger
    await table.env.settle()
    await table.run("encounter start", "far", where=channel)
    assert "There is none yet" in (await table.run("homebrew list", "far", where=channel)).private
    assert "Zap" not in (await table.run("rules show", "far", where=channel)).private


async def test_only_a_gm_defines_and_a_mere_fights_gm_cannot_change_the_servers_rules(table):
    await promote(table, "cat")
    await duel(table)
    for command in ("homebrew new", "homebrew import", "homebrew list", "homebrew export"):
        assert "Homebrew is for the GM" in (await table.run(command, "ann")).private
    assert await table.suggest("homebrew edit", "name", by="ann") == []
    card = await keep(table, ZAP)
    assert "Only the GM" in (await table.run("rules set", "ann", rule="zap", value="off")).private
    assert "Manage Server" in (await table.run("rules set", rule="zap", value="on", server=True)).private
    await table.run("rules set", "cat", rule="homebrew: Zap", value="yes", server=True)
    assert "on for the whole server" in (await table.click("gm", "Delete", on=card)).private
    assert "on for the whole server" in (await keep(table, ZAP.replace("+3", "+99"))).private


async def test_what_only_monsters_have_is_their_secret(table):
    await duel(table)
    await keep(table, ZAP.replace('"party"', '["Ogre"]'))
    await table.run("undo")
    await table.run("rules set", rule="zap", value="on")
    told = [(await table.run(command, "ann", **given)).private for command, given in (("rules show", {}),)]
    told += [
        *await table.suggest("lookup", "name", "za", by="ann"),
        *await table.suggest("rules set", "rule", by="ann"),
    ]
    told += [*await table.suggest("cast", "spell", "za", by="ann"), table.public_text()]
    assert not any("Zap" in each for each in told)
    assert "electricity" not in (await table.run("lookup", "ann", name="zap")).private
    shown = await table.run("rules show")
    assert "that is Ogre" in (await table.choose("gm", "Read one", "Zap", on=shown)).private


async def test_a_built_in_one_is_edited_in_a_form_and_all_export_as_one_file(table):
    await duel(table)
    form = await table.run("homebrew edit", name="magic missile")
    preview = await table.submit(form, text=form.fields["text"]["value"].replace("1d4+1", "1d4+5"))
    assert "The built-in spell of this name. It differs in outcomes." in preview.private
    await table.click("gm", "Keep and switch on", on=preview)
    await table.run("cast", "ann", spell="magic missile", target="Ogre")
    assert "1d4+5" in table.public_text()
    assert "magic missile (built-in)" in " ".join(await table.suggest("homebrew export", "name", "magic mis"))
    await keep(table, ZAP, "Keep")
    whole = await (await table.run("homebrew export")).file(".toml")
    assert b"# A remark of the GM's." in whole
    preview = await table.run("homebrew import", file=("all.toml", whole))
    assert "2 definitions. It takes the place of the saved magic missile and Zap." in preview.private
    assert "Kept 2." in (await table.click("gm", "Keep", on=preview)).private
    assert "Did you mean fireball" in (await table.run("homebrew edit", name="firebal l")).private


async def change(table, name, old, new):
    form = await table.run("homebrew edit", name=name)
    preview = await table.submit(form, text=form.fields["text"]["value"].replace(old, new))
    await table.click("gm", "Keep and switch on", on=preview)


async def test_a_changed_dodge_and_block_have_their_odds_prices_and_answers_to_a_group(table):
    await table.start()
    await table.add("Orc", melee="axe +5 (1d8+2)", options={"count": 4, "group": True})
    await table.add("Vera", "ann", bab=12, shield=2)
    await table.begin()
    await change(table, "Dodge", "per = 2", "per = 3")
    await change(table, "Block", "reactions = 1", "reactions = 2")
    await table.run("group attack", targets="Vera")
    assert "Dodge +4 AC (35% to hit) · Block DR 8 (costs 2)" in table.public_text()
    assert [label for label in table.labels() if label.startswith(("Block", "Both"))] == ["Block ×1", "Both ×1"]
    await table.click("ann", "Ask each time")
    assert "Block costs 2 reactions." in table.public_text()
    await table.run("undo")
    await table.run("group attack", targets="Vera")
    await table.click("ann", "Dodge ×2")
    assert await table.stats("Vera", "hp", "reactions") == (38, 1)
    await table.attack("Vera", force=True)
    assert "Dodge · 35%" in table.labels() and table.offered() == {"Dodge"}


async def test_it_has_a_standing_order_under_its_own_name(table):
    await duel(table)
    await table.add("Tam", "bob")
    for name, when in (("Mage's Ward 盾", "attacked"), ("Shout", "ally attacking")):
        preview = await table.submit(await table.run("homebrew new"), name=name, when=[when], effect="+1d4 to hit")
        await table.click("gm", "Keep and switch on", on=preview)
    assert "Mage's Ward 盾" in await table.suggest("orders", "reaction", by="ann")
    assert "only for Tam" in (await table.run("orders", "ann", reaction="shout", allies="Tam")).private
    panel = await table.click("ann", "Ask when attacked", on=await table.run("orders", "ann"))
    assert "**Mage's Ward 盾:** ask" in panel.private and "**Shout:** smart" in panel.private
    await table.run("orders", "ann", reaction="Mage's Ward 盾", policy="always")
    await table.next()
    await table.attack("Vera")
    assert "Vera uses Mage's Ward 盾" in table.public_text()


async def test_a_fight_paused_in_its_window_goes_on_after_a_deletion_and_a_restart(table):
    await a_house_reaction(table)
    await table.click(
        "gm", "Delete", on=await table.choose("gm", "Read", "Sidestep", on=await table.run("homebrew list"))
    )
    await table.restart()
    table.faces.append(6)
    await table.click("ann", "Sidestep")
    assert "against AC 23" in table.public_text()


async def test_forgetting_its_author_leaves_it_and_erasing_the_server_does_not(table):
    await promote(table)
    await keep(table, ZAP, "Keep")
    draft = await pasted(table, ZAP.replace("Zap", "Zip"))
    await table.click("gm", "Forget me", on=await table.run("privacy forget-me"))
    assert "too old" in (await table.click("gm", "Keep", on=draft)).private
    assert "Zap" in (await table.run("homebrew list")).private
    await table.click("gm", "Erase everything", on=await table.run("privacy erase-server"))
    assert "There is none yet" in (await table.run("homebrew list")).private
    await table.restart()
    assert "There is none yet" in (await table.run("homebrew list")).private


async def test_help_leads_a_gm_to_it(table):
    await table.start()
    assert "/homebrew new" in (await table.run("help")).private


NAMES = ["@everyone **big** <@1> `x`", "# [a](https://b.example) ||c||"]
LIVE = ("@everyone", "**big**", "<@1>", "[a](", "||c||", "\x02")


@pytest.mark.parametrize("name", NAMES)
async def test_a_reactions_name_stays_text_on_its_question_and_its_result(table, name):
    await duel(table)
    await table.run("rules set", rule="ruleset", value="core")
    await keep(table, in_the_manual("Searing Rebuke").replace('"Searing Rebuke"', json.dumps(name)))
    await table.next()
    attack = await table.attack("Vera")
    raw = list(map(raw_text, attack.messages))
    await table.click("ann", name)
    assert f"Vera uses {name}" in table.public_text()
    assert not any(live in text for live in LIVE for text in (*raw, *map(raw_text, table.messages())))
    log = (await (await table.run("encounter log")).file()).decode()
    assert name not in log and name in log.replace("\\", "").replace("\u200b", "")


@pytest.mark.parametrize("name", NAMES)
async def test_its_text_stays_text(table, name):
    await duel(table)
    text = ZAP.replace('"Zap"', json.dumps(name)) + f"left_to_table = {json.dumps(name + chr(2))}\n"
    answers = [await keep(table, text), await table.run("cast", "ann", spell=name, target="Ogre")]
    answers += [await table.run("rules show", "ann"), await table.run("homebrew list")]
    answers += [await pasted(table, text.replace("level = 1", f"level = {json.dumps(name)}"))]
    for answer in answers:
        assert name in answer.text.replace("\u200b", "")
        raw = "\n".join(map(raw_text, answer.messages))
        assert not any(live in raw for live in LIVE)


GAZE = """format = 1
[[ability]]
name = "Baleful Gaze"
save = { kind = "will", dc = "23" }
outcomes = [{ kind = "damage", amount = "6d6 cold" }]
"""


async def test_what_only_a_monsters_sheet_names_is_secret_until_a_players_does(table):
    await table.start()
    await table.add("Vera", "ann")
    await table.add("Mayor", feats="Baleful Gaze")
    await keep(table, GAZE)
    assert "Gaze" not in table.public_text() + (await table.run("rules show", "ann")).text
    assert "6d6" not in (await table.run("lookup", "ann", name="Baleful")).text
    assert "6d6" in (await table.run("lookup", name="Baleful")).private
    await table.add("Tam", "bob", feats="Baleful Gaze")
    assert "6d6" in (await table.run("lookup", "ann", name="Baleful")).private


async def test_a_spell_that_anyone_may_cast_by_name_is_public(table):
    await duel(table)
    await keep(table, ZAP.replace('given_to = "party"', ""))
    assert "Zap is now on" in table.public_text()


async def test_a_key_of_very_many_parts_is_refused_unread(table):
    await table.start()
    answer = await table.run("homebrew import", file=("a.toml", (ZAP + "a." * 200 + "a = 1").encode()))
    assert "Line 9" in answer.private and "at most 100 full stops" in answer.private
