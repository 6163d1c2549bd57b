"""Playing a command: work it out on a fresh copy, commit all that follows from it, and only then believe it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import replace
from functools import partial

from msgspec import structs

from bot.dice import Roll
from bot.engine.command import Command
from bot.engine.commands.answers import Answer
from bot.engine.commands.encounter import End
from bot.engine.game import CLOCK, Actor, Game
from bot.engine.lines import Line
from bot.engine.play import Rewind
from bot.engine.state import Fight
from bot.engine.timers import Expire, timers
from bot.refusal import Refusal
from bot.rulebook import rulebook
from bot.service.alarms import Clock
from bot.service.cache import FightCache, LiveFight
from bot.service.custody import Custody, Kept
from bot.service.long_work import play_out, work_on
from bot.service.slots import marked_undone, next_slots, unfinished
from bot.sheets.sheet import Sheet
from bot.storage import fights as stored
from bot.storage.checkpoints import Checkpoint, top_checkpoint
from bot.storage.codec import Snapshot, decode_fight, encode_fight
from bot.storage.database import Database
from bot.storage.deadlines import Deadline, clear_deadlines
from bot.storage.errors import Damaged, Unconfirmed, damaged
from bot.storage.fights import Conflict, FightChange, FightLocation, State
from bot.storage.loading import NO_GM, load_events, load_fights, log_of, was_played
from bot.storage.sheets import load_sheets
from bot.table.custody import held_by
from bot.table.hidden_turns import without_hidden
from bot.views.board import Part, is_same_turn, is_under_way, redrawn
from bot.views.card import Card

BoardBuilder = Callable[[Game, Mapping[str, int]], Mapping[str, Card]]

AT_ONCE = 16
"""Commands in progress. More would keep the event loop from reading, answering and deferring on time."""

NO_ENCOUNTER = "There is no encounter in this channel. Start one with /encounter start."
GONE = "That encounter no longer exists."
_TAKEN = "This channel already has an encounter. End it with /encounter end, or start another in a thread."
_END_IT = "Its GM can end it with /encounter end, and then try /undo to go back to before its last action."


class Repeated(Exception):
    """This interaction has been played already."""


class Fights:
    def __init__(self, database: Database, board: BoardBuilder, roll: Roll, clock: Clock) -> None:
        self._database, self._board, self._roll, self._clock = database, board, roll, clock
        self.cache, self.custody = FightCache(database), Custody(database)
        self.on_change: Callable[[LiveFight], None] = lambda live: None
        self._queue = asyncio.Semaphore(AT_ONCE)

    async def give_way(self) -> None:
        """Wait behind the commands that are queued now, as somebody is waiting for each of those."""
        async with self._queue:
            pass

    def look(self, live: LiveFight, actor: Actor = CLOCK) -> Game:
        """A copy of the fight. A player's has no hidden combatant in it."""
        _require_readable(live)
        state = live.state
        game = Game(decode_fight(state.snapshot), state.sheets, rulebook, actor=actor)
        return game if actor is CLOCK or game.is_gm else without_hidden(game)

    async def read(self, live: LiveFight, actor: Actor = CLOCK) -> Game:
        """The same, without keeping the event loop while a long snapshot is decoded."""
        return await work_on(live.state.snapshot, partial(self.look, live, actor))

    async def finish_board(self, live: LiveFight, parts: Part = Part.ALL) -> None:
        """Work out the cards that were left for later. They follow from the snapshot, so this needs no commit."""
        while outdated := parts & (state := live.state).outdated:
            game = await self.read(live)
            board = await self._draw(live, outdated, game, state.snapshot, state.deadlines)
            # If a command has overtaken this, its board is the one to finish.
            if live.state is state:
                # Finished cards stay listed, as the stored board lists them, or a restart would post them again.
                slots = next_slots(state.slots, board, (), state.revision)
                live.state = replace(state, slots=slots, outdated=state.outdated & ~outdated)

    async def history(self, live: LiveFight) -> list[Line]:
        stored_events = await self._database.read(lambda connection: load_events(connection, live.place.id))
        return await asyncio.to_thread(log_of, stored_events)

    async def start(self, place: FightLocation, fight: Fight, actor: Actor, command: Command) -> tuple[LiveFight, Game]:
        """`place.id` is the id of the interaction that asks."""
        last = await self.cache.latest_in(place.channel)
        if last and last.place.id == place.id:
            raise Repeated
        if last and not last.state.ended:
            _require_readable(last)
            raise Refusal(_TAKEN)
        live = LiveFight(place, State(0, encode_fight(fight), outdated=Part.NONE))
        try:
            game = await self._play(live, actor, command, place.id)
        except Conflict:
            raise Refusal(_TAKEN) from None
        except Unconfirmed:
            if last:
                self.cache.forget(last.place.id)
            raise
        self.cache.add(live)
        return live, game

    async def play(self, live: LiveFight, actor: Actor, command: Command, interaction: int | None = None) -> Game:
        return await self._in_turn(live, interaction, lambda: self._play(live, actor, command, interaction))

    async def undo(self, live: LiveFight, actor: Actor, interaction: int | None = None) -> Game:
        async def attempt() -> Game:
            now = await self.read(live, actor)
            top = await self._database.read(lambda connection: top_checkpoint(connection, live.place.id))
            if top is None:
                raise Refusal("There is nothing to undo.")
            _check_undo(now, top)
            try:
                earlier = await _decoded(top.snapshot)
            except Damaged:
                raise damaged("What /undo would go back to") from None
            missing = earlier.sheet_keys() - live.state.sheets.keys()
            sheets = await self._database.read(lambda connection: load_sheets(connection, live.place.guild, missing))
            game = await self._game(live, actor, live.state.sheets | sheets)
            await play_out(game, Rewind(earlier, top.label, top.revision))
            async with self.custody.after_undo(live.place, game, now.fight) as kept:
                await self._commit(live, game, interaction, kept=kept, undone=top, sheets=sheets)
            return game

        return await self._in_turn(live, interaction, attempt)

    async def expire(self, live: LiveFight) -> None:
        """Play the earliest deadline, if it is due: an answer or more time may have got in first."""

        async def attempt() -> Game:
            game = await self._game(live, CLOCK, live.state.sheets)
            running = live.state.deadlines
            key = min(running, key=lambda key: running[key].due_ms, default=None)
            if key is not None and running[key].due_ms <= self._clock():
                held = held_by(game.fight)
                if key in timers(game):
                    await play_out(game, Expire(key))
                async with self.custody.after_command(live.place, game, held) as kept:
                    await self._commit(live, game, None, kept=kept, expired=[key])
            return game

        await (self.hold_deadlines(live) if live.state.damage else self._in_turn(live, None, attempt))

    async def refresh(self, live: LiveFight, *, reopen_overdue: bool = False) -> None:
        """Work the board out again, as a restart may have moved a deadline.

        With `reopen_overdue`, every wait that has run out gets its full length again.
        """

        async def attempt() -> Game:
            game, now = await self._game(live, CLOCK, live.state.sheets), self._clock()
            overdue = [key for key, deadline in live.state.deadlines.items() if deadline.due_ms <= now]
            await self._commit(live, game, None, expired=overdue if reopen_overdue else ())
            return game

        await (self.hold_deadlines(live) if live.state.damage else self._in_turn(live, None, attempt))

    async def hold_deadlines(self, live: LiveFight) -> None:
        """Stop the clock for a table that cannot see its cards. The next command starts each wait afresh."""
        async with live.lock:
            if live.state.deadlines:
                await self._database.write(lambda connection: clear_deadlines(connection, live.place.id))
                self._adopt(live, replace(live.state, deadlines={}))

    async def erase_server(self, guild: int) -> None:
        await self._database.write(lambda connection: stored.erase_server(connection, guild))
        for live in self.cache.drop(guild):
            self._adopt(live, replace(live.state, slots=[], deadlines={}, outdated=Part.NONE))

    async def _in_turn(self, live: LiveFight, interaction: int | None, attempt: Callable[[], Awaitable[Game]]) -> Game:
        async with live.lock, self._queue:
            if live.unconfirmed:
                await self._reload(live, None)
            for _ in range(3):
                if interaction is not None and interaction in live.state.recent:
                    raise Repeated
                try:
                    return await attempt()
                except Conflict:
                    await self._reload(live, interaction)
                except Unconfirmed:
                    live.unconfirmed = True
                    raise
        raise Refusal("The encounter changed while that was being saved, so it did not count. Try again.")

    async def _reload(self, live: LiveFight, interaction: int | None) -> None:
        fight = live.place.id
        found = await self._database.read_together(load_fights, fight)
        if found is None:
            raise Refusal(GONE)
        live.unconfirmed = False
        self._adopt(live, found.state)
        if interaction and await self._database.read(lambda c: was_played(c, fight, interaction)):
            raise Repeated

    async def _game(self, live: LiveFight, actor: Actor, sheets: Mapping[str, Sheet]) -> Game:
        state = live.state
        fight = await _decoded(state.snapshot)
        return Game(fight, sheets, rulebook, actor=actor, roll=self._roll, revision=state.revision + 1)

    async def _play(self, live: LiveFight, actor: Actor, command: Command, interaction: int | None) -> Game:
        game = await self._game(live, actor, live.state.sheets)
        if not isinstance(command, End):
            _require_readable(live)
        elif game.fight.table.gm == NO_GM:
            game.fight.table.gm = actor.id
        is_gm, held = game.is_gm, held_by(game.fight)
        try:
            await play_out(game, command)
        except Refusal as refusal:
            blind = None if is_gm else await _refusal_for_a_player(live, actor, command)
            refusal.text = refusal.gm_text = refusal.gm_text if is_gm else blind or refusal.text
            raise
        async with self.custody.after_command(live.place, game, held) as kept:
            await self._commit(live, game, interaction, kept=kept, command=command)
        return game

    async def _commit(
        self,
        live: LiveFight,
        game: Game,
        interaction: int | None,
        *,
        kept: Kept | None = None,
        undone: Checkpoint | None = None,
        sheets: Mapping[str, Sheet] | None = None,
        expired: Collection[str] = (),
        command: Command | None = None,
    ) -> None:
        same_turn = is_same_turn(game, _standing(live))
        is_answer = same_turn and isinstance(command, Answer)
        is_quiet = live.state.revision and not (game.events or kept or game.action_label or undone)
        # The cards of the last state are needed only to retire a turn's card, or to see that nothing has changed.
        if not same_turn or (is_quiet and not is_answer):
            await self.finish_board(live)
        before, snapshot = live.state, encode_fight(game.fight)
        deadlines = self._deadlines(game, {key: d for key, d in before.deadlines.items() if key not in expired})
        parts = _awaited_parts(game, command, _standing(live))
        board = await self._draw(live, parts, game, snapshot, deadlines)
        carried = unfinished(before.slots, live.shown)
        slots = next_slots(carried, board, game.notice, game.revision)
        if undone:
            slots = marked_undone(slots, live.shown, undone.revision)
        # Equal fights can differ in their bytes, as a default value is not always left out.
        if (
            is_quiet
            and (deadlines, slots) == (before.deadlines, carried)
            and game.fight == await _decoded(before.snapshot)
        ):
            return
        known = {**before.sheets, **(sheets or {}), **game.new_sheets}
        needed = {key: known[key] for key in game.fight.sheet_keys()}
        recent = (interaction, *before.recent[: stored.RECENT_INTERACTIONS - 1])
        after = State(game.revision, snapshot, game.fight.ended, slots, deadlines, needed, recent, ~parts)
        change = FightChange(
            live.place, before, after, _logged(game), game.new_sheets, kept or {}, game.rolled, undone=undone
        )
        # With no checkpoint for the end of a damaged fight, /undo goes back to before its last action.
        if game.action_label and before.revision and not before.damage:
            change.checkpoint = Checkpoint(
                game.revision, game.actor.id, game.rolled, game.action_label, before.snapshot
            )
        after.marked_rolled = game.rolled or (before.marked_rolled and not (change.checkpoint or undone))
        await self._database.write_together(stored.save_changes, change)
        self._database.damage.pop(live.place.id, None)
        live.reminders += (line for line in game.events if line.kind == "reminder")
        self._adopt(live, after)

    async def _draw(
        self, live: LiveFight, parts: Part, game: Game, snapshot: Snapshot, deadlines: Mapping[str, Deadline]
    ) -> Mapping[str, Card]:
        draw = self._board if parts is Part.ALL else partial(redrawn, _standing(live), parts)
        return await work_on(snapshot, partial(draw, game, _due(deadlines)))

    def _deadlines(self, game: Game, running: Mapping[str, Deadline]) -> dict[str, Deadline]:
        started, now = {key: d.due_ms - d.length_ms for key, d in running.items()}, self._clock()
        return {key: Deadline(s * 1000, started.get(key, now) + s * 1000) for key, s in timers(game).items()}

    def _adopt(self, live: LiveFight, state: State) -> None:
        live.state = state
        self.on_change(live)


async def _decoded(snapshot: Snapshot) -> Fight:
    return await work_on(snapshot, partial(decode_fight, snapshot))


def _awaited_parts(game: Game, command: Command | None, standing: Mapping[str, Card]) -> Part:
    """The cards that whoever gave the command is waiting for. The delivery works out the rest."""
    if command is None or not is_under_way(game, standing):
        return Part.ALL
    is_about_an_action = isinstance(command, Answer) or game.fight.action.id == game.revision
    return Part.ACTION if is_about_an_action and is_same_turn(game, standing) else Part.ACTION | Part.TURN


def _logged(game: Game) -> list[Line]:
    """What is announced of no action, such as a new GM, is not taken back with one."""
    apart = [] if game.action_label else game.notice
    return [structs.replace(line, survives_undo=True) if line in apart else line for line in game.events]


def _require_readable(live: LiveFight) -> None:
    if damage := live.state.damage:
        raise Damaged(damage if live.state.ended else f"{damage} {_END_IT}")


async def _refusal_for_a_player(live: LiveFight, actor: Actor, command: Command) -> str | None:
    """If anyone is hidden: why the command would be refused if nobody were."""
    state = live.state
    game = Game(await _decoded(state.snapshot), state.sheets, rulebook)
    if (known := without_hidden(game)) is not game:
        try:
            await play_out(Game(known.fight, state.sheets, rulebook, actor=actor, roll=lambda sides: 1), command)
        except Refusal as refusal:
            return refusal.text
    return None


def _standing(live: LiveFight) -> dict[str, Card]:
    return {slot.key: slot.card for slot in live.state.slots if not slot.gone}


def _due(deadlines: Mapping[str, Deadline]) -> dict[str, int]:
    return {key: deadline.due_ms // 1000 for key, deadline in deadlines.items()}


def _check_undo(game: Game, top: Checkpoint) -> None:
    if game.is_gm:
        return
    if top.actor != game.actor.id or game.fight.ended:
        raise Refusal("The last action was not yours, so only the GM can undo it.")
    if top.rolled:
        raise Refusal("Dice have been rolled for that action, so only the GM can undo it.")
