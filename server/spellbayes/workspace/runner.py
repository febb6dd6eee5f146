"""Runs the batch stages. It alone decides what comes from the cache and what runs on which core, and times it."""

import os
import sys
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from spellbayes.workspace.cache import Cache
from spellbayes.workspace.workers import Workers

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_RECENT, _MOST_RECENT = "-recent", 0.1
_TIMING_VARIABLE = "SPELLBAYES_TIMINGS"


class Stage(NamedTuple, Generic[_Task, _Result]):
    """A plain function from tasks to their results, with what the runner needs to know of it."""

    title: str
    """What a progress bar says."""
    work: Callable[[Sequence[_Task]], list[_Result]]
    """It must be picklable, unless its tasks are said to take no time."""
    seconds: Callable[[_Task], float]
    """A rough guess at one task's time."""
    section: str = ""
    """Where the cache keeps its results; empty if it does not."""
    is_lasting: Callable[[_Result], bool] = lambda _: True
    """A result that depends on luck, such as a read error, is not kept."""
    still_holds: Callable[[str, _Result], bool] = lambda _key, _result: True
    """For a result that depends on more than its source can name beforehand."""


class Runner:
    """Runs stages for one project."""

    def __init__(self, workers: Workers, cache: Cache) -> None:
        self._workers = workers
        self._cache = cache
        self._sections: dict[str, Any] = {}
        self._recent: dict[str, Any] = {}
        """The entries that are newer than their section's main file. They have a small file of their own."""
        self._unsaved: dict[str, Callable[[str], bool]] = {}

    @property
    def has_cache(self) -> bool:
        return self._cache.prefix is not None

    def run(
        self,
        stage: Stage[_Task, _Result],
        sources: Mapping[str, Hashable],
        task: Callable[[str], _Task],
        still_exists: Callable[[str], bool] | None = None,
    ) -> dict[str, _Result]:
        """The result for each key of `sources`, whose values name all that a result depends on.

        The cache also holds on to the results of other keys for which `still_exists` is true.
        """
        with _timed(stage.title):
            kept = self.kept(stage.section)
            stale = [
                key
                for key, source in sources.items()
                if key not in kept or kept[key][0] != source or not stage.still_holds(key, kept[key][1])
            ]
            tasks = list(map(task, stale))
            done = self._workers.map(stage.title, stage.work, tasks, list(map(stage.seconds, tasks)))
            fresh = dict(zip(stale, done, strict=True))
            results = {key: fresh[key] if key in fresh else kept[key][1] for key in sources}
            if stage.section and (fresh or (still_exists is None and len(kept) > len(sources))):
                lasting = {
                    key: (sources[key], value) for key, value in fresh.items() if stage.is_lasting(value)
                }
                self._sections[stage.section].update(lasting)
                self._recent[stage.section].update(lasting)
                self._unsaved[stage.section] = still_exists or sources.__contains__
            return results

    def kept(self, section: str) -> Mapping[str, tuple[Any, Any]]:
        """What a section holds from earlier runs: for each key its source and its result."""
        if section not in self._sections:
            older, recent = (section and self._cache.load(name) for name in (section, section + _RECENT))
            self._recent[section] = recent or {}
            self._sections[section] = (older or {}) | self._recent[section]
        kept: Mapping[str, tuple[Any, Any]] = self._sections[section]
        return kept

    def remember(self, section: str, source: Hashable, work: Callable[[], _Result]) -> _Result:
        """One value for the whole project, worked out in this process unless the cache has it."""
        with _timed(section):
            if (pair := self.kept(section).get("")) is None or pair[0] != source:
                pair = source, work()
                self._sections[section][""] = self._recent[section][""] = pair
                self._unsaved[section] = lambda _: True
            value: _Result = pair[1]
            return value

    def save(self) -> None:
        """Writes each section that has changed, once however often its stage has run."""
        with _timed("Saving the cache"):
            for section, exists in self._unsaved.items():
                whole, recent = self.kept(section), self._recent[section]
                if len(recent) <= _MOST_RECENT * len(whole) and all(map(exists, whole)):
                    self._cache.save(section + _RECENT, recent)
                else:
                    self._cache.remove(section + _RECENT)
                    self._cache.save(section, {key: pair for key, pair in whole.items() if exists(key)})


@contextmanager
def _timed(title: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    if os.environ.get(_TIMING_VARIABLE):
        print(f"{time.perf_counter() - began:7.3f} s  {title}", file=sys.stderr)
