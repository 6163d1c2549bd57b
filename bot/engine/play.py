"""The one way in: a fight, a command and dice give a changed fight and its events, or a refusal."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import hooks
from bot.engine.command import Command
from bot.engine.game import Game
from bot.engine.lines import Line, concealed, line, revealed, secret
from bot.engine.shortlists import handlers_in_play
from bot.engine.state import Fight
from bot.engine.windows import Window, open_window
from bot.refusal import Refusal
from bot.text import listed


@dataclass(frozen=True)
class Rewind(Command):
    """Go back to an earlier snapshot. The service knows which, and who may ask for it."""

    earlier: Fight
    label: Line
    since: int = 0
    """The revision at which the action began."""
    interrupts = True

    def run(self, game: Game) -> None:
        now, fight = game.fight, self.earlier
        fight.table, fight.settings.panel_channel = now.table, now.settings.panel_channel
        if fight.action.id != now.action.id:
            fight.action.id = game.revision if fight.stack else 0
        for step in fight.stack:
            if isinstance(step, Window):
                step.withdraw()
        for who in fight.combatants:
            if current := game.maybe(who.id):
                who.keep_preferences_of(current)
        game.load(fight)
        public = self.label.public and f"Undone: {self.label.public}."
        said = replace(line(secret(f"Undone: {self.label.text(secrets=True)}.", public)), undoes=self.since)
        game.events.append(said)
        game.notice.append(said)


@dataclass(frozen=True)
class Together(Command):
    """Several commands as one action, allowed whenever all of them are."""

    commands: tuple[Command, ...]
    interrupts = True

    def run(self, game: Game) -> None:
        for command in self.commands:
            if not command.interrupts:
                require_no_window(game)
            command.run(game)


def play(game: Game, command: Command) -> None:
    finish(play_in_steps(game, command))


def finish(steps: Iterator[None]) -> None:
    for _ in steps:
        pass


def play_in_steps(game: Game, command: Command) -> Iterator[None]:
    """Pauses before each step, so that the caller can move a long command elsewhere."""
    try:
        _check_timing(game, command)
        game.fire(hooks.COMMAND_BEGINS)
        command.run(game)
        game.fire(hooks.STEP_DONE)
        yield from run_steps(game)
        game.fire(hooks.SETTLED)
    except Refusal as refusal:
        refusal.text, refusal.gm_text = concealed(refusal.text), revealed(refusal.gm_text)
        refusal.args = (refusal.text,)
        raise
    game.whispers[:] = map(revealed if game.is_gm else concealed, game.whispers)


def require_no_window(game: Game) -> None:
    if window := open_window(game):
        names = list(dict.fromkeys(str(offer.who) for offer in window.offers(game)))
        raise Refusal(f"A window is open, waiting for {listed(names)}. The GM can close it with Roll now.")


def _check_timing(game: Game, command: Command) -> None:
    if game.fight.ended and not isinstance(command, Rewind):
        raise Refusal("This encounter is over. Start another with /encounter start.")
    if not command.interrupts:
        require_no_window(game)


def run_steps(game: Game) -> Iterator[None]:
    game.in_steps, has_listeners = True, True
    while game.fight.stack:
        yield
        game.page = game.fight.action.lines
        step = game.fight.stack[-1]
        if step.waits(game):
            break
        game.fight.stack.pop()
        step.run(game)
        # Finding the handlers means going through everyone. If there were none, an idle step has brought none.
        if has_listeners or not step.was_idle(game):
            listeners = handlers_in_play(game, hooks.STEP_DONE)
            for listener in listeners:
                listener(game)
            has_listeners = bool(listeners)
    game.in_steps = False
    if window := open_window(game):
        window.show(game)
        for buried in game.fight.stack[:-1]:
            if isinstance(buried, Window) and buried.id:
                buried.withdraw()
