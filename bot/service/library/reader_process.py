"""Reading creatures away from the event loop: in a thread if that is sure to be quick, or else in a process.

A thread is not enough for the rest: no other runs during a call into C, and a parser can take minutes over a few lines.
"""

import asyncio
import faulthandler
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import islice

from bot.processes import start_module
from bot.refusal import Refusal
from bot.sheets.reader import is_quick_to_read, iter_file, iter_text
from bot.sheets.result import Reading

Source = tuple[str, str | bytes]
"""A file's name and bytes, or a paste with no name."""
Take = Callable[[int], Awaitable[list[Reading]]]
"""Gives the next so many creatures, or as many as are left."""

SECONDS_FOR_A_CREATURE = 60
MOST_PROCESSES = 2


class Readers:
    def __init__(self) -> None:
        self._room = asyncio.Semaphore(MOST_PROCESSES)

    @asynccontextmanager
    async def reading(self, sources: Sequence[Source]) -> AsyncIterator[Take]:
        if all(is_quick_to_read(content) for _, content in sources):
            yield partial(_take, _read(sources))
            return
        async with self._room:
            process = start_module(__name__, str(SECONDS_FOR_A_CREATURE))
            try:
                yield partial(_take, _answers(process, sources))
            finally:
                process.kill()
                await asyncio.to_thread(_close, process)


async def _take(readings: Iterator[Reading], count: int) -> list[Reading]:
    return await asyncio.to_thread(list, islice(readings, count))


def _read(sources: Sequence[Source]) -> Iterator[Reading]:
    for name, content in sources:
        yield from iter_text(content) if isinstance(content, str) else iter_file(name, content)


def _answers(process: subprocess.Popen[bytes], sources: Sequence[Source]) -> Iterator[Reading]:
    assert process.stdin and process.stdout and process.stderr
    try:
        pickle.dump(sources, process.stdin)
        process.stdin.flush()
        while isinstance(answer := pickle.load(process.stdout), Reading):
            yield answer
    except (EOFError, OSError, pickle.UnpicklingError):
        output = process.stderr.read().decode(errors="replace")
        if process.wait() > 0 and "Timeout (" not in output:
            raise subprocess.SubprocessError(output) from None
        answer = Refusal("That takes too much time or memory to read. Copy the stat block out, and paste it as text.")
    if answer is not None:
        raise answer


def _close(process: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), process:
        process.wait()


def _serve(seconds: float) -> None:
    """Writes each reading, and then None or a refusal."""
    readings = _read(pickle.load(sys.stdin.buffer))
    while True:
        # Its timer runs even during a call into C.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            answer: Reading | Refusal | None = next(readings, None)
        except Refusal as refusal:
            answer = Refusal(refusal.text)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        if not isinstance(answer, Reading):
            return


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
