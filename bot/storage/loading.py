"""Reading fights. One that is damaged is loaded as far as it can be, and harms no other."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, case, func, select

from bot.engine.lines import Line
from bot.engine.records import Record
from bot.engine.state import Fight, Table
from bot.refusal import Refusal
from bot.rulebook import rulebook
from bot.storage.batches import LARGEST_BATCH
from bot.storage.board import Shown, Slot
from bot.storage.codec import Snapshot, decode_fight, decoded, encode_fight
from bot.storage.deadlines import load_deadlines
from bot.storage.errors import Damaged, damaged
from bot.storage.fights import RECENT_INTERACTIONS, FightLocation, State
from bot.storage.sheets import load_bodies, sheets_among
from bot.storage.tables import checkpoints, deliveries, fights, revisions
from bot.views.board import Part

NO_GM = 0
"""The GM of a damaged fight in which nothing says who that was."""

_IDS = bindparam("ids", type_=fights.c.id.type, expanding=True)
_LOAD = (
    select(fights, deliveries.c.revision.label("shown_revision"), deliveries.c.shown)
    .join(deliveries)
    .where(fights.c.id.in_(_IDS))
)
_RECENT = (
    select(revisions.c.fight_id, revisions.c.interaction_id)
    .join(fights)
    .where(fights.c.id.in_(_IDS), revisions.c.revision > fights.c.revision - RECENT_INTERACTIONS)
    .order_by(revisions.c.revision.desc())
)
_IN_PROGRESS = func.max(case((fights.c.live_in.is_not(None), fights.c.id)))
_LATEST = (
    select(func.coalesce(_IN_PROGRESS, func.max(fights.c.id)))
    .where(fights.c.channel_id.in_(_IDS))
    .group_by(fights.c.channel_id)
)
_GAP_IN_THE_LOG = Line("Part of the log is damaged here. Whoever hosts the bot can bring it back with riposte restore.")


class Stored(NamedTuple):
    place: FightLocation
    state: State
    shown: Shown
    shown_revision: int


class _People(Record):
    """The one part of a snapshot that says who may end the fight."""

    table: Table


def load_latest(connection: Connection, channels: list[int]) -> list[Stored | None]:
    """Each channel's fight in progress, or else its last."""
    ids = list(connection.scalars(_LATEST, {"ids": channels}))
    found = {stored.place.channel: stored for stored in load_fights(connection, ids) if stored} if ids else {}
    return list(map(found.get, channels))


def load_fights(connection: Connection, ids: list[int]) -> list[Stored | None]:
    rows = connection.execute(_LOAD, {"ids": ids}).all()
    deadlines, found = load_deadlines(connection, ids), {row.id: _stored(row) for row in rows}
    for fight, interaction in connection.execute(_RECENT, {"ids": ids}):
        found[fight].state.recent += (interaction,)
    keys = {fight: _sheet_keys(connection, stored) for fight, stored in found.items()}
    bodies = load_bodies(connection, {row.guild_id for row in rows}, set[str]().union(*keys.values()))
    for fight, stored in found.items():
        stored.state.deadlines = deadlines[fight]
        try:
            stored.state.sheets = sheets_among(bodies, stored.place.guild, keys[fight])
        except Damaged as damage:
            _empty(connection, stored, damage)
    return list(map(found.get, ids))


def _stored(row: Row[*tuple[Any, ...]]) -> Stored:
    """The board and what Discord shows both follow from the snapshot, so damage to either is mended by delivery."""
    state = State(row.revision, Snapshot(row.format, row.snapshot), row.live_in is None)
    shown, shown_revision = Shown(), 0
    with suppress(Damaged):
        state.slots = decoded(row.board, list[Slot], "The board")
        shown, shown_revision = decoded(row.shown, Shown, "The board"), row.shown_revision
    return Stored(FightLocation(row.id, row.guild_id, row.channel_id), state, shown, shown_revision)


def _sheet_keys(connection: Connection, stored: Stored) -> set[str]:
    try:
        fight = decode_fight(stored.state.snapshot)
        rulebook(fight.settings)
    except (Refusal, LookupError) as error:
        _empty(connection, stored, error if isinstance(error, Damaged) else damaged("This encounter"))
        return set()
    return fight.sheet_keys()


def _empty(connection: Connection, stored: Stored, damage: Damaged) -> None:
    """Put in its place a fight with the same GM and nobody in it."""
    state = stored.state
    earlier = select(checkpoints.c.snapshot).where(checkpoints.c.fight_id == stored.place.id)
    table = Table(NO_GM)
    for snapshot in (*connection.scalars(earlier.order_by(checkpoints.c.revision)), state.snapshot.data):
        with suppress(Damaged):
            table = decoded(snapshot, _People, "The table").table
    state.snapshot, state.damage, state.outdated = encode_fight(Fight(table)), damage.text, Part.NONE


def unreadable_fights(connection: Connection) -> list[int]:
    """The channels of those in progress."""
    ids = list(connection.scalars(select(fights.c.id).where(fights.c.live_in.is_not(None))))
    batches = (load_fights(connection, ids[at : at + LARGEST_BATCH]) for at in range(0, len(ids), LARGEST_BATCH))
    return [stored.place.channel for batch in batches for stored in batch if stored and stored.state.damage]


def was_played(connection: Connection, fight: int, interaction: int) -> bool:
    which = (revisions.c.fight_id == fight) & (revisions.c.interaction_id == interaction)
    return connection.scalar(select(revisions.c.revision).where(which)) is not None


def load_events(connection: Connection, fight: int) -> Sequence[Row[int, bytes]]:
    query = select(revisions.c.revision, revisions.c.events).where(revisions.c.fight_id == fight)
    return connection.execute(query.order_by(revisions.c.revision)).all()


def log_of(stored: Iterable[Row[int, bytes]]) -> list[Line]:
    lines: list[Line] = []
    first_line: dict[int, int] = {}
    for revision, events in stored:
        first_line[revision] = len(lines)
        try:
            said = decoded(events, list[Line], "The log")
        except Damaged:
            said = [_GAP_IN_THE_LOG]
        for start in (first_line[line.undoes] for line in said if line.undoes in first_line):
            lines[start:] = map(Line.undone, lines[start:])
        lines += said
    return lines
