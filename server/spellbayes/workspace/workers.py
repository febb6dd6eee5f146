"""Spreads batch work over the machine's cores, when there is enough of it to pay for starting them."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from spellbayes.disk.errors import WorkspaceError

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

Progress = Callable[[str, int, int], None]
"""Is told the step at hand, and how many of how many of its items are done."""

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_WORTH_STARTING = 0.15
_WORTH_SENDING = 0.02  # Running workers have loaded what this process would have to.
_BATCH_SECONDS, _LONGEST_BATCH_SECONDS, _LONGEST_HEAVY_BATCH_SECONDS = 0.03, 0.5, 2.0
_MOST_PROCESSES = 8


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
        seconds: float,
        batches: int | None = None,
    ) -> Iterator[_Result]:
        """One result for each item, in order.

        `seconds` is a rough guess at the whole work on one core. Work that carries much data to each of its
        batches can ask for fewer: so many `batches` a process.
        """
        longest = _LONGEST_HEAVY_BATCH_SECONDS if batches else _LONGEST_BATCH_SECONDS
        most = max((batches or 100) * max(self._processes, 1), int(seconds / longest))
        count = min(int(seconds / _BATCH_SECONDS) + 1, most)
        size = -(-len(items) // count) or 1
        parts = [items[start : start + size] for start in range(0, len(items), size)]
        is_worth_starting = self._processes > 1 and len(parts) > 1 and seconds > _WORTH_STARTING
        if not (seconds > _WORTH_SENDING if self._pool else is_worth_starting):
            return self._gather(step, map(work, parts), len(items))
        is_repeated = batches is not None and len(parts) > batches * self._processes
        return self._gather(
            step, self._spread(partial(_after_collecting, work) if is_repeated else work, parts), len(items)
        )

    def _gather(self, step: str, batches: Iterator[list[_Result]], total: int) -> Iterator[_Result]:
        done = 0
        for results in batches:
            done += len(results)
            if self._progress:
                self._progress(step, done, total)
            yield from results

    def _spread(
        self, work: Callable[[Sequence[_Item]], list[_Result]], parts: Sequence[Sequence[_Item]]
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


def _after_collecting(
    work: Callable[[Sequence[_Item]], list[_Result]], items: Sequence[_Item]
) -> list[_Result]:
    """Workers do not collect their garbage, and each batch may leave a copy of all the evidence behind."""
    gc.collect()
    return work(items)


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
