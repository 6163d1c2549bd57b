"""The servers that the fuzzer plays in, each set up for one kind of fight, and what the database holds of them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import discord
from sqlalchemy import select

from bot.engine.game import Game
from bot.rulebook import rulebook
from bot.rules import registry
from bot.storage import tables
from bot.storage.codec import Snapshot, decode_fight
from bot.storage.sheets import load_sheets
from tests.table import stat_block

PARTS = ("gm", "ann", "bob", "cat", "eve", "manager")
"""`eve` has nobody in the fight until she joins it, and `manager` has Manage Server."""
HIDDEN_NAME = "Zyxthrul"


def _figures(pattern):
    return rf"(?<![\d,.#:])(?:{pattern})(?!,?\d| XP)"


# No other number in play has four digits like these, so they stay unmistakable after damage, dice and modifiers.
SECRETS = {
    "hit points": re.compile(_figures(r"7,?[0-6]\d\d")),
    "saves": re.compile(_figures(r"6,?2\d\d")),
    "DR": re.compile(_figures(r"5,?4\d\d")),
    "AC": re.compile(_figures(r"8,?4\d\d|4,?2\d\d")),
    "CMD": re.compile(_figures(r"9,?3\d\d")),
    "feats": re.compile("quillwrought", re.IGNORECASE),
    "reactions left": re.compile(r"(?:Warden|Bulwark)\W* [●○]|^\W*\d*\W*(?:Warden|Bulwark)\W* · .*[●○]", re.MULTILINE),
    "hidden name": re.compile(HIDDEN_NAME[:5], re.IGNORECASE),
}
_WARDEN = stat_block(
    "Warden", hp=7654, dr="5432/slashing", feats="Quillwrought Poise, Combat Reflexes", dex=14, shield=2
).replace("Fort +4, Ref +3, Will +1", "Fort +6240, Ref +6230, Will +6220")
_BULWARK = (
    stat_block("Bulwark", size="Large", melee="2 slams +9 (1d8+4)")
    .replace(
        "AC 15, touch 9, flat-footed 15 (+6 armor,",
        "AC 8459, touch 4239, flat-footed 8459 (+4220 armor, +4230 deflection,",
    )
    .replace("CMD 20", "CMD 9350")
)
_HEROES = {
    "ann": stat_block(
        "Vera", hp=70, ac=19, shield=2, feats="Power Attack, Combat Expertise", melee="longsword +11/+6 (1d8+6/19-20)"
    ),
    "bob": stat_block(
        "Tam", dex=18, feats="Combat Reflexes, Rapid Shot, Deadly Aim", ranged="longbow +10/+5 (1d8+2/x3)"
    ),
    "cat": stat_block("Odo", size="Small", melee="longspear +8 (1d6+3/x3) or dagger +8 (1d3+2/19-20)"),
}


class Scene(NamedTuple):
    ruleset: str
    on_map: bool
    roles: str

    @staticmethod
    def count_all():
        return len(registry.rulesets) * 2 * len(registry.house_rules["roles"].values)

    @classmethod
    def numbered(cls, number):
        """The first few have each ruleset, with and without a map, and every combination comes round in turn."""
        rulesets, roles = list(registry.rulesets), registry.house_rules["roles"].values
        lap, place = divmod(number, len(rulesets))
        return cls(rulesets[place], (place + lap) % 2 == 1, roles[(place + lap // 2) % len(roles)])


@dataclass(eq=False)
class Server:
    guild: object
    members: dict
    """By part. The same people play different parts in each server."""
    channel: object
    side_channel: object
    backstage: object
    """Only the GM and the bot can read it."""
    role: object
    """`manager` has it. It makes GMs only once /gm role says so."""
    word: str
    """In the names of things here, and so never to be seen in another server."""
    scene: Scene
    given_away: set = field(default_factory=set)
    """Secrets that a GM has chosen to show."""
    keepers: set = field(default_factory=set)
    """Those who, as a GM, saved something to their own library."""

    def member(self, user):
        return next((member for member in self.members.values() if member.id == user), self.members["gm"])


async def found_server(env, people, number, scene):
    guild = env.create_guild()
    role = guild.create_role("Keepers **of** @everyone", permissions=discord.Permissions(manage_guild=True))
    members = {
        part: guild.add_member(people[(place + number) % len(people)], roles=[role] if part == "manager" else [])
        for place, part in enumerate(PARTS)
    }
    await env.settle()
    cached, readable = env.bot.get_guild(guild.id), discord.PermissionOverwrite(view_channel=True)
    closed = {cached.default_role: discord.PermissionOverwrite(view_channel=False)}
    backstage = guild.create_text_channel("gm", overwrites=closed | {members["gm"]: readable, cached.me: readable})
    channels = guild.create_text_channel("game"), guild.create_text_channel("other"), backstage
    await env.settle()
    return Server(guild, members, *channels, role, f"Realm{number}of", scene)


def opening(server, rng):
    """The (part, command, options) that set up the server's fight and begin it."""
    scene, word = server.scene, server.word
    monsters = rng.choice(["ask", "auto"])
    yield "gm", "encounter start", {"name": f"{word} Keep", "ruleset": scene.ruleset, "monsters": monsters}
    others = {name: rule.values for name, rule in registry.house_rules.items() if rng.random() < 0.2}
    for rule, values in (others | {"roles": [scene.roles]}).items():
        yield "gm", "rules set", {"rule": rule, "value": rng.choice(values)}
    for part, block in _HEROES.items():
        yield "gm", "combatant add", {"file": ("hero.txt", block.encode()), "player": server.members[part]}
    for block, options in (
        (_WARDEN, {}),
        (_BULWARK, {}),
        (stat_block(f"Raider {word}", hp=14, ac=13, bab=2, melee="axe +7 (1d8+2/x3)"), {"count": 2, "group": True}),
        (stat_block(HIDDEN_NAME), {"hidden": True}),
    ):
        yield "gm", "combatant add", {"file": ("monster.txt", block.encode()), **options}
    yield "cat", "spell add", {"name": "burst", "damage": "2d6 fire", "save": "reflex", "dc": 14}
    if scene.roles != "off":
        for who, roles in (("Vera", "tank, slayer"), ("Tam", "slayer, healer"), ("Warden", "tank")):
            yield "gm", "role sheet", {"who": who, "roles": roles, "primary": 4, "secondary": 3}
    if scene.on_map:
        yield "gm", "map new", {"width": 8, "height": 8}
        yield "gm", "map place", {"who": "party", "square": "C3:F3"}
        yield "gm", "map place", {"who": "foes", "square": "C4:G6"}
    if rng.random() < 0.8:
        yield "gm", "encounter begin", {}


class Stored(NamedTuple):
    """One server's rows."""

    fights: dict
    characters: dict
    documents: dict
    sheets: dict

    def latest_in(self, channel):
        return max((row for row in self.fights.values() if row.channel_id == channel), default=None, key=lambda r: r.id)

    def game(self, row):
        return Game(fight_of(row), self.sheets, rulebook)

    def is_gm(self, server, user, row):
        role = self.documents.get(("server", "gm_role", None))
        table = row and fight_of(row).table
        has_role = role is not None and (int(role) == server.guild.id or user == server.members["manager"].id)
        return has_role or bool(table and user in (table.gm, *table.co_gms))


@lru_cache(maxsize=16)
def fight_of(row):
    return decode_fight(Snapshot(row.format, row.snapshot))


def read_server(connection, guild):
    def rows(table, *columns):
        return connection.execute(select(*[table.c[name] for name in columns] or [table]).filter_by(guild_id=guild))

    fights = {row.id: row for row in rows(tables.fights, "id", "channel_id", "format", "snapshot")}
    characters = {row.id: row for row in rows(tables.characters)}
    documents = {(row.kind, row.name, row.owner_id): row.body for row in rows(tables.documents)}
    keys = {row.sheet_key for row in characters.values()}.union(
        *(fight_of(row).sheet_keys() for row in fights.values())
    )
    return Stored(fights, characters, documents, load_sheets(connection, guild, keys))
