"""Discord may send a suggestion's label in place of its value."""

import discord
import pytest
from discord import app_commands

from bot.refusal import Refusal
from bot.ui.labels import label_for, restore_values
from bot.views.markup import units
from tests.command_reference import slash_commands
from tests.ui.library.shelves import break_shield, save

KIND = discord.AppCommandOptionType
CONTEXT = {"who": "Vera", "attacker": "Vera", "target": "Vera", "character": "Vera", "encounter": "Ambush"}
CONTEXT |= {"rule": "roles"}


@pytest.mark.parametrize("value", ["Zap", "a, b [c] · d", "x" * 95, "x" * 100, "😀" * 50])
@pytest.mark.parametrize("detail", ["", "1d8 [fire], DC 12", "😀 long " * 40])
def test_a_label_fits_and_gives_back_its_value_alone_or_in_a_list(value, detail):
    label = label_for(value, detail)
    options = [{"value": label}, {"options": [{"value": f"{label}, {label}"}, {"value": 3}]}]
    restore_values(options)
    assert units(label) <= 100
    assert options == [{"value": value}, {"options": [{"value": f"{value}, {value}"}, {"value": 3}]}]


async def a_table_with_something_for_every_option(table):
    await save(table, "gm", "Vera", "monster")
    await table.run("prepare add", encounter="Ambush", monster="Vera", count=2)
    await table.start(roles="roles")
    await table.add("Vera", "ann", shield=2)
    await break_shield(table)
    await table.add("Orc", options={"count": 2, "group": True})
    await table.run("role sheet", who="Vera", roles="tank", primary=3, secondary=1)
    await table.run("spell add", name="Zap", damage="6d6 fire", save="Reflex", dc=30, who="Vera")
    await table.run("effect save", name="Ward", does="+2 sacred to AC and saves, 10 temp HP")
    await table.run("effect add", target="Vera", name="Ward")


async def test_every_command_is_handed_the_value_of_a_label(table):
    await a_table_with_something_for_every_option(table)
    handed, detailed = [], set()

    def stop_before_the_command(interaction):
        handed.append(dict(iter(interaction.namespace)))
        raise app_commands.CommandInvokeError(interaction.command, Refusal("Stopped."))

    for command in slash_commands(table.bot.tree):
        # The bots of one process share the list that add_check would append to.
        command.checks = [stop_before_the_command]
        names = {option.display_name for option in command.parameters if option.autocomplete}
        required = {
            o.display_name: o.choices[0].value if o.choices else "x" if o.type is KIND.string else 1
            for o in command.parameters
            if o.required
        }
        for name in names:
            filled = {key: value for key, value in CONTEXT.items() if key in names - {name}}
            by = "ann" if (command.name, name) in {("join", "character"), ("repair", "item")} else "gm"
            asked = (table.channel, command.qualified_name, name, "")
            choices = await table.users[by].autocomplete(*asked, **filled)
            unlike = sorted((c for c in choices if c["name"] != c["value"]), key=lambda c: len(c["name"]))
            restored = [{"value": choice["name"]} for choice in unlike]
            restore_values(restored)
            assert restored == [{"value": choice["value"]} for choice in unlike], asked
            for longest in unlike[-1:]:
                await table.run(command.qualified_name, **required | {name: longest["name"]})
                assert handed.pop()[name] == longest["value"], asked
                detailed.add(f"{command.qualified_name} {name}")
    assert {
        "cast spell",
        "wield weapon",
        "repair item",
        "prepare remove monster",
        "character show character",
    } < detailed


async def test_a_label_works_after_its_numbers_have_changed_and_guides_other_suggestions(table):
    await table.start()
    await table.add("Mage")
    await table.add("Orc")
    await table.begin()
    await table.run("spell add", name="Zap", damage="6d6 fire", save="Reflex", dc=30)
    (label,) = await table.suggest("cast", "spell", "Zap")
    assert "6d6" in label
    await table.run("spell add", name="Zap", damage="2d6 fire", save="Reflex", dc=30)
    await table.run("cast", spell=label, target="Orc")
    assert await table.stats("Orc", "hp") == 42

    (rule,) = await table.suggest("rules set", "rule", "wounds")
    assert await table.suggest("rules set", "value", rule=rule) == ["off", "on"]


AWKWARD = ("Bear, Dire", "Bear", "Dire Rat", "Tom and Jerry", "Tom")


async def among_awkward_names(table):
    await table.start()
    for name in ("Vera", *AWKWARD):
        await table.add(name, "ann" if name != "Vera" else None)


async def hurt(table):
    return {who["name"] for who in (await table.export())["combatants"] if who["hp"] < 50}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("vera,BEAR ,dire", {"Vera", "Bear, Dire"}),
        ("Bear, Dire Rat", {"Bear", "Dire Rat"}),
        ("Vera and Bear, Dire, and Tom and Jerry", {"Vera", "Bear, Dire", "Tom and Jerry"}),
        ("Tom and Vera", {"Tom", "Vera"}),
    ],
)
async def test_a_name_that_holds_a_separator_stays_whole_in_a_list(table, typed, meant):
    await among_awkward_names(table)
    await table.run("damage", target=typed, amount="1")
    assert await hurt(table) == meant


async def test_a_suggested_list_means_those_who_were_picked_in_a_fight_and_between_fights(table):
    await among_awkward_names(table)
    (first,) = await table.suggest("damage", "target", "Tom and")
    second = next(each for each in await table.suggest("damage", "target", f"{first}, bear") if each.endswith("Dire"))
    third = await table.suggest("damage", "target", f"{second}, ")
    assert f"{second}, Bear" in third and f"{second}, Bear, Dire" not in third
    assert (await table.suggest("damage", "target", "bear, di"))[:2] == ["Bear, Dire", "bear, Dire Rat"]
    await table.run("damage", target=second, amount="9")
    assert await hurt(table) == {"Tom and Jerry", "Bear, Dire"}
    await table.run("encounter end")
    healed = (await table.run("heal", target=second, amount="1")).public
    assert "Tom and Jerry" in healed and "Bear, Dire" in healed and "Rat" not in healed


async def test_a_group_is_sent_against_such_a_name_with_a_count(table):
    await among_awkward_names(table)
    await table.add("Orc", options={"count": 3, "group": True})
    await table.run("orders", "ann", who="all", policy="never")
    await table.begin()
    await table.run("gm turn", who="orcs")
    await table.run("group attack", targets="Bear, Dire x2, Tom")
    await table.wait_out()
    assert await hurt(table) == {"Bear, Dire", "Tom"}


async def test_text_that_is_past_the_limit_once_written_out_is_refused_wherever_it_is_typed(table):
    await among_awkward_names(table)
    fits, too_long = ("\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}" * count for count in (333, 334))
    assert "There is no combatant" in (await table.run("damage", target=fits, amount="1")).private
    assert "at most 6,000 characters" in (await table.run("damage", target=too_long, amount="1")).private
    assert await table.suggest("damage", "target", f"{too_long},") == []
    assert "at most 6,000 characters" in (await table.submit(await table.run("homebrew import"), text=too_long)).private
