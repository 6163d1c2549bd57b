"""How long the largest requests keep the event loop, as multiples of an ordinary /attack's processor time."""

import asyncio
import gc
import tempfile
import threading
import time
from contextlib import asynccontextmanager, contextmanager
from itertools import product
from statistics import median
from unittest.mock import patch

import discord
from sqlalchemy import insert, select

from bot import limits
from bot.engine.commands.movement import Engage
from bot.engine.commands.roster import AddCombatants, Arrival
from bot.engine.game import Actor
from bot.engine.play import Together
from bot.grid.geometry import name_of
from bot.sandbox import sandbox
from bot.sheets.reader import read_text
from bot.storage.tables import revisions
from tests.benchmarks import stall_scenes_library as library
from tests.command_reference import slash_commands
from tests.table import Table, stat_block

LOGGED_ATTACKS = 5000
MANY = limits.COMBATANTS - 1
LONGEST_OPTION = limits.OPTION_LENGTH
ARMS = {"hp": 5000, "bab": 16, "melee": "longsword +20/+15/+10/+5 (1d8+6)", "ranged": "bow +9/+9/+4/+4 (1d8)"}
SPELLS = "Wizard Spells Prepared (CL 20th; concentration +30)\n5th-cone of cold\n3rd-fireball\n"
REACTION = """
[[ability]]
name = "NAME"
given_to = "everyone"
when = { kind = "reaction", at = "before roll", against = ["melee"] }
cost.reactions = 1
outcomes = [{ kind = "modify", ac = "1d6", type = "dodge" }]
"""
USUAL_WORDS = {"amount": "1", "value": "1", "area": "A1", "square": "A1", "to": "A1", "spell": "bless"}
LONG_TEXTS = ("ab c ", "v,", "all,", "core+", library.LIGATURE, library.ACCENTS[0] * 3000 + library.ACCENTS[1] * 3000)
"""Each is repeated to fill an option."""


@contextmanager
def stalls():
    """The processor time of each step of the event loop inside, and of each call in a thread that stops others."""
    lengths, run, is_over = [], asyncio.Handle._run, threading.Event()

    def timed(handle):
        began = time.thread_time()
        run(handle)
        lengths.append(time.thread_time() - began)

    def wake_often():
        while not is_over.is_set():
            began, cpu = time.perf_counter(), time.process_time()
            is_over.wait(0.002)
            # The lesser, so that another program's use of the machine does not count.
            lengths.append(min(time.perf_counter() - began, time.process_time() - cpu))

    (waker := threading.Thread(target=wake_often)).start()
    try:
        with patch.object(asyncio.Handle, "_run", timed):
            yield lengths
    finally:
        is_over.set()
        waker.join()


@asynccontextmanager
async def new_table():
    with tempfile.TemporaryDirectory() as folder:
        table = Table(f"sqlite:///{folder}/riposte.db")
        async with sandbox(table.database_url, roll=table.roll) as box:
            await table.sit(box)
            table.env.settle_timeout = 600
            yield table


async def fight(table, foes, *, on_a_map=False):
    """Ann's Vera, on `smart`, against a group of Orcs on `auto`. It is Vera's turn in round 2."""
    await table.start(monsters="auto")
    if on_a_map:
        await table.run("map new", width=limits.MAP_SIDE, height=limits.MAP_SIDE)
    await table.add("Vera", "ann", **ARMS)
    live, orc = await table.bot.fights.cache.latest_in(table.channel.id), stat_block("Orc", **ARMS)
    arrival = Arrival(read_text(orc)[0].complete(), count=foes, initiative=1, group=True)
    await table.bot.fights.play(live, Actor(table.users["gm"].id), AddCombatants((arrival,)))
    await table.run("orders", "ann", policy="smart")
    if on_a_map:
        await table.run("map place", who="Vera", square="AX50")
        await table.run("map place", who="orcs", square="AA35:AL42")
    await table.run("encounter begin")
    await table.next(2)


async def surround(table):
    live = await table.bot.fights.cache.latest_in(table.channel.id)
    everyone = Together(tuple(Engage("Vera", f"Orc {n + 1}") for n in range(MANY)))
    await table.bot.fights.play(live, Actor(table.users["gm"].id), everyone)


async def ordinary_attack():
    async with new_table() as table:
        await table.start()
        await table.add("Ogre", hp=5000)
        await table.add("Vera", "ann", hp=5000)
        await table.begin()
        times = []
        for _ in range(9):
            began = time.process_time()
            await table.attack("Vera")
            times.append(time.process_time() - began)
            await table.wait_out()
    return median(times)


async def a_crowd(table):
    await fight(table, MANY)
    yield "one_letter_names", table.run("damage", "eve", target="v," * (LONGEST_OPTION // 2), amount="1")
    names = ",".join(f"orc {n % MANY + 1}" for n in range(LONGEST_OPTION // 7))
    yield "many_names", table.run("damage", target=names, amount="1")
    yield "many_damage_parts", table.run("damage", target="all", amount="+".join(["1 fire"] * (LONGEST_OPTION // 7)))
    yield "most_dice_on_all", table.run("damage", target="all", amount=f"{limits.DICE}d2")
    yield "save_for_all", table.run("save", target="all", save="Reflex", dc=15, damage="10d6")
    await table.run("spell add", "ann", name="Blast", damage="10d6 fire", save="Reflex", dc=15)
    yield "cast_on_all", table.run("cast", "ann", spell="Blast", target="orcs")
    await surround(table)
    yield "provoke_all", table.run("provoke", who="Vera")
    yield "next_turn", table.run("next")
    yield "full_attack_with_aid", table.attack("Vera", full=True, attacker="Orc 1")
    await table.next(2)
    attackers = ",".join(f"orc {n + 1}" for n in range(limits.ATTACKS_ON_A_CARD))
    yield "group_attack_with_aid", table.run("group attack", targets="Vera", members=attackers)
    yield "amend", table.submit(await table.click("gm", "Amend"), to_hit="1")
    yield "undo", table.run("undo")
    yield "status", table.click("gm", "Status")
    yield "export", table.run("encounter export")
    yield "log", table.run("encounter log")


async def archers(table):
    await fight(table, limits.ATTACKS_ON_A_CARD, on_a_map=True)
    await table.run("orders", "ann", policy="ask")
    await table.next()
    yield "archers_question", table.run("group attack", targets="Vera", weapon="bow")
    yield "archers_answer", table.click("ann", "Dodge all")
    await table.next(2)
    yield "group_closes_in", table.choose("gm", "All close in", "Vera")


async def a_small_fight(table):
    """Too few combatants to count as large, with all the attacks that a card holds."""
    await fight(table, limits.ATTACKS_ON_A_CARD // 4, on_a_map=True)
    await table.next()
    yield "small_group_full_attack", table.run("group attack", targets="Vera", weapon="bow", full=True)
    await table.add("Hydra", melee=f"{limits.ATTACKS_ON_A_CARD} bites +9 ({limits.DICE}d{limits.DIE_SIDES}-790)")
    await table.run("map place", who="Hydra", square="AY50")
    yield "most_attacks_and_dice", table.attack("Vera", attacker="Hydra", full=True)
    yield "add_a_crowd", table.add("Rat", options={"count": limits.COMBATANTS - 17})
    squares = ",".join(name_of((x, y)) for x in range(limits.MAP_SIDE) for y in range(1, 25))
    yield (
        "long_terrain_list",
        table.run("map terrain", kind="difficult", area=squares[:LONGEST_OPTION].rpartition(",")[0]),
    )
    yield "long_move", table.run("move", who="Vera", to="A1", force=True)


async def effects(table):
    await fight(table, MANY)
    for number in range(limits.EFFECTS_ON_A_COMBATANT):
        request = table.run("effect add", target="all", name=f"Charm {number}", does="+1 attack, +1 ac, +2 con")
        if number < limits.EFFECTS_ON_A_COMBATANT - 1:
            await request
    yield "last_effect_on_all", request
    await surround(table)
    await table.next()
    await table.run("orders", "ann", policy="ask")
    yield "effects_full_attack", table.attack("Vera", full=True, attacker="Orc 1")
    yield "effects_more", table.click("gm", "More")
    yield "effects_answer", table.click("ann", "Dodge")
    await table.run("orders", "ann", policy="smart")
    yield "effects_next_turn", table.run("next")
    yield "effects_status", table.click("gm", "Status")
    yield "effects_why_not", table.click("ann", "Why not?", on=await table.click("ann", "Status"))
    yield "effects_suggestions", table.suggest("attack", "target", "o")
    yield "effects_provoke_all", table.run("provoke", who="Vera")


async def a_long_log(table):
    """One full attack's lines stand for each of many."""
    await fight(table, 1)
    await table.attack("Orc", full=True, by="ann")

    def lengthen(connection):
        last = connection.execute(select(revisions).order_by(revisions.c.revision.desc())).first()
        copies = [{"fight_id": last.fight_id, "revision": -n, "events": last.events} for n in range(1, LOGGED_ATTACKS)]
        connection.execute(insert(revisions), copies)

    await table.bot.database.write(lengthen)
    yield "long_log", table.run("encounter log", "eve")
    yield "long_export", table.run("encounter export")


async def switch_on_homebrew(table):
    names = [f"Step {first}{second}" for first, second in product("abcde", "abcdefghij")][: limits.DEFINITIONS]
    text = "format = 1\n" + "".join(REACTION.replace("NAME", name) for name in names)
    yield "homebrew_suggestions", table.suggest("homebrew edit", "name", "")
    yield "homebrew_import", table.run("homebrew import", file=("house.toml", text.encode()))
    yield "homebrew_keep", table.click("gm", "Keep")
    for name in names[: limits.DEFINITIONS_ON]:
        yield "homebrew_on", table.run("rules set", rule=f"homebrew: {name}", value="on")


async def areas(table):
    await fight(table, MANY - 1, on_a_map=True)
    await table.add("Mage", "bob", text=stat_block("Mage").replace("Str 18", f"{SPELLS}Str 18"))
    for who, square in (("orcs", "AA34:AL42"), ("Mage", "AF46")):
        await table.run("map place", who=who, square=square)
    await table.run("map terrain", kind="wall", area="Z30:Z33, AC28:AE28")
    await table.run("gm turn", who="Mage")
    menu = await table.click("bob", "Cast")
    for spell in ("cone of cold", "fireball"):
        yield "area_preview", table.choose("bob", "", spell, on=menu)
    yield "area_nudge", table.click("bob", "←", on=menu)
    yield "autoplay_a_caster", table.run("autoplay", "bob")


def _usual_value(table, option):
    kind = discord.AppCommandOptionType
    if option.choices:
        return option.choices[0].value
    usual = {kind.string: USUAL_WORDS.get(option.display_name, "Vera"), kind.integer: max(option.min_value or 1, 1)}
    return (usual | {kind.user: table.users["ann"], kind.attachment: ("empty.txt", b" ")}).get(option.type, True)


async def every_option(table):
    """The longest texts in each option of each command, and as it is typed, in a full fight with homebrew."""
    await fight(table, MANY, on_a_map=True)
    async for step in switch_on_homebrew(table):
        yield step
    gm, channel = table.users["gm"], table.channel
    for command in slash_commands(table.bot.tree):
        name = command.qualified_name
        usual = {option.display_name: _usual_value(table, option) for option in command.parameters if option.required}
        for option, words in product(command.parameters, LONG_TEXTS):
            if option.type is discord.AppCommandOptionType.string and not option.choices:
                typed = (words * LONGEST_OPTION)[: option.max_value or LONGEST_OPTION]
                yield "every_option", gm.slash(channel, name, **usual | {option.display_name: typed})
                if option.autocomplete:
                    yield "every_suggestion", gm.autocomplete(channel, name, option.display_name, typed)


async def longest_steps(scene):
    longest = {}
    async with new_table() as table:
        async for name, request in scene(table):
            with stalls() as steps:
                await request
                await asyncio.sleep(0)
            longest[name] = max(longest.get(name, 0), *steps)
    return longest


def measure(quick: bool) -> dict[str, float]:
    attack = asyncio.run(ordinary_attack())
    # As `riposte run` does once it has imported everything.
    gc.collect()
    gc.freeze()
    scenes = [a_crowd, archers]
    if not quick:
        scenes += [a_small_fight, effects, areas, a_long_log, every_option]
        scenes += [library.crafted_files, library.a_full_library, library.prepared_encounters]
    steps = {name: seconds for scene in scenes for name, seconds in asyncio.run(longest_steps(scene)).items()}
    gc.unfreeze()
    ratios = {f"stall_{name}": seconds / attack for name, seconds in steps.items()}
    return {"ordinary_attack_ms": attack * 1000, **ratios, "stall_worst": max(ratios.values())}
