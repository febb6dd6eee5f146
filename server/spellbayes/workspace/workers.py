"""Spreads batch work over the machine's cores, when there is enough of it to pay for starting them."""

import gc
import os
import pickle
import signal
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Self, TypeVar

from spellbayes.disk.errors import WorkspaceError

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

Progress = Callable[[str, int, int], None]
"""Is told the step at hand, and how many of how many of its items are done."""

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_WORTH_STARTING = 0.15
_WORTH_SENDING = 0.02  # Running workers have loaded what this process would have to.
_SHORTEST_BATCH_SECONDS, _LONGEST_BATCH_SECONDS = 0.01, 0.25
# The work is sent with each batch, which must last long enough to be worth that.
_BATCH_SECONDS_A_BYTE = 2e-8
_HEAVY_BYTES = 4_000_000
_MOST_PROCESSES = 8
_latest_work: dict[bytes, Callable[[Sequence[Any]], list[Any]]] = {}
"""In a worker, by its pickle. Work keeps what it has loaded and learned from one batch to the next."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """A pool of processes, which is started on first need and ends with the `with` block."""

    def __init__(self, processes: int | None = None, progress: Progress | None = None) -> None:
        self._processes = min(cores() if processes is None else processes, _MOST_PROCESSES)
        self._progress = progress
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(
        self,
        step: str,
        work: Callable[[Sequence[_Item]], list[_Result]],
        items: Sequence[_Item],
        seconds: Sequence[float],
    ) -> Iterator[_Result]:
        """One result for each item, in order. `seconds` has a rough guess at each item's time."""
        is_worth_starting = self._processes > 1 and len(items) > 1 and sum(seconds) > _WORTH_STARTING
        if not (sum(seconds) > _WORTH_SENDING if self._pool else is_worth_starting):
            parts = _batches(items, seconds, 1, _LONGEST_BATCH_SECONDS)
            return self._gather(step, map(work, parts), len(items))
        pickled = pickle.dumps(work, pickle.HIGHEST_PROTOCOL)
        shortest = _SHORTEST_BATCH_SECONDS + len(pickled) * _BATCH_SECONDS_A_BYTE
        parts = _batches(items, seconds, self._processes, shortest)
        return self._gather(step, self._spread(partial(_work_on, pickled), parts), len(items))

    def _gather(self, step: str, batches: Iterator[list[_Result]], total: int) -> Iterator[_Result]:
        done = 0
        for results in batches:
            done += len(results)
            if self._progress:
                self._progress(step, done, total)
            yield from results

    def _spread(
        self, work: Callable[[Sequence[_Item]], list[_Result]], parts: Iterator[Sequence[_Item]]
    ) -> Iterator[list[_Result]]:
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

        try:
            with _away_from_workspace() as here:
                self._pool = self._pool or ProcessPoolExecutor(self._processes, None, _start_worker, (here,))
                results = self._pool.map(work, parts)  # This is what starts the processes.
            yield from results
        except BrokenProcessPool as error:
            raise WorkspaceError(
                "a worker process was killed or crashed, perhaps for want of memory"
            ) from error


def _batches(
    items: Sequence[_Item], seconds: Sequence[float], processes: int, shortest: float
) -> Iterator[Sequence[_Item]]:
    """Long ones first, since bulk is cheaper, and ever shorter ones, so that the processes end together."""
    start, begun = 0, [0.0, *accumulate(seconds)]
    while start < len(items):
        share = (begun[-1] - begun[start]) / (3 * processes)
        end = bisect_left(begun, begun[start] + max(min(share, _LONGEST_BATCH_SECONDS), shortest), start + 1)
        yield items[start:end]
        start = end


def _work_on(pickled: bytes, items: Sequence[Any]) -> list[Any]:
    if pickled not in _latest_work:
        _latest_work.clear()
        if len(pickled) > _HEAVY_BYTES:
            gc.collect()  # Workers do not collect their garbage, and earlier work may have been as heavy.
        _latest_work[pickled] = pickle.loads(pickled)
    return _latest_work[pickled](items)


@contextmanager
def _away_from_workspace() -> Iterator[str]:
    """A spawned Python looks for modules in its working directory first, and would run a workspace's signal.py.

    PYTHONSAFEPATH would not do: pipx starts us with -E, which workers inherit.
    """
    here = os.getcwd()
    with chdir(os.path.dirname(signal.__file__)):
        yield here


def _start_worker(folder: str) -> None:
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    os.chdir(folder)  # By now it has its parent's module path.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.disable()
