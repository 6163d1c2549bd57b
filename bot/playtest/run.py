"""A playtest in progress: its worker processes, each fed by a thread, and the results so far.

A process pool would not do: it cannot stop a fight in progress, outlives a parent that is killed, and runs the
program's main module again in each worker.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from typing import Self

from bot.playtest.plan import Plan
from bot.playtest.totals import Results
from bot.processes import start_module
from bot.refusal import Refusal

_BATCH_SECONDS = 0.25
"""Long enough that handing out fights costs nothing, and short enough for a progress bar."""


class WorkerError(Refusal):
    def __init__(self, status: int | None, output: str) -> None:
        cause = "was killed, perhaps for lack of memory" if status and status < 0 else "failed"
        super().__init__(f"The playtest stopped, as a worker process {cause}.")
        self.output = output


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Run:
    """Starts at once, and no method blocks but `wait` and `close`."""

    def __init__(self, plan: Plan, fights: int, workers: int, niceness: int) -> None:
        self._plan, self.fights, self._niceness = plan, fights, niceness
        self._results, self._early = Results.empty(len(plan.variants)), dict[int, tuple[int, Results]]()
        self._handed_out = self._counted = 0
        self._error: WorkerError | None = None
        self._lock, self._over = threading.Lock(), threading.Event()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads = [threading.Thread(target=self._keep_a_worker, daemon=True) for _ in range(min(workers, fights))]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def played(self) -> int:
        return self._counted

    def results(self) -> Results:
        """Of the first so many fights, with no gap, so that the same seed and count give the same again."""
        if self._error:
            raise self._error
        so_far = Results.empty(len(self._plan.variants))
        with self._lock:
            so_far.add(self._results)
        return so_far

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it is over."""
        return self._over.wait(seconds)

    def stop(self) -> None:
        with self._lock:
            self._over.set()
            for process in self._processes:
                process.kill()

    def close(self) -> None:
        """Returns once every worker is gone."""
        self.stop()
        for thread in self._threads:
            thread.join()

    def _keep_a_worker(self) -> None:
        try:
            process = start_module("bot.playtest.worker", str(self._niceness))
        except OSError as error:
            self._fail(WorkerError(None, str(error)))
            return
        with self._lock:
            self._processes.append(process)
        try:
            self._feed(process)
        except Exception as error:
            output = process.communicate()[1].decode(errors="replace")
            self._fail(WorkerError(process.returncode, output or repr(error)))
        else:
            process.kill()
            process.communicate()

    def _fail(self, error: WorkerError) -> None:
        """A worker that was stopped has not failed."""
        if not self._over.is_set():
            self._error = error
            self.stop()

    def _feed(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        pickle.dump(self._plan, process.stdin)
        size = 1
        while batch := self._next_batch(size):
            began = time.perf_counter()
            pickle.dump(batch, process.stdin)
            process.stdin.flush()
            self._count(batch, pickle.load(process.stdout))
            size = size * 2 if time.perf_counter() - began < _BATCH_SECONDS else max(size * 3 // 4, 1)

    def _next_batch(self, size: int) -> range:
        with self._lock:
            start = self._handed_out
            self._handed_out = start if self._over.is_set() else min(start + size, self.fights)
            return range(start, self._handed_out)

    def _count(self, batch: range, results: Results) -> None:
        with self._lock:
            self._early[batch.start] = batch.stop, results
            while self._counted in self._early:
                self._counted, in_turn = self._early.pop(self._counted)
                self._results.add(in_turn)
        if self._counted == self.fights:
            self.stop()
