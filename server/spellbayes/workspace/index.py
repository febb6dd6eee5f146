"""The words of every file of a project, and the evidence that they add up to."""

import os
import stat
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from spellbayes.checker.checker import Evidence
from spellbayes.checker.document import is_generated
from spellbayes.checker.rules import Rules
from spellbayes.checker.vocabulary import is_unusual
from spellbayes.syntax.generated import is_generated_name
from spellbayes.syntax.tokens import chinese_lines, split_lines, words_in
from spellbayes.workspace.cache import Cache, digest
from spellbayes.workspace.errors import WorkspaceError, cause
from spellbayes.workspace.files import Decoded, decode, read_bytes, walk
from spellbayes.workspace.project import Project
from spellbayes.workspace.workers import Workers
from spellbayes_lexicon.corrector import Usage

if TYPE_CHECKING:
    from spellbayes_lexicon.chinese.checker import Usage as ChineseUsage

_HEAD = 1 << 16


class Entry(NamedTuple):
    stamp: tuple[int, int, int]
    """The file's size and its times of change."""
    words: str = ""
    """Its distinct words, with spaces between them; one string loads far quicker than a set."""
    unusual: str = ""
    """Those of them that some dialect does not know."""
    chinese: str = ""
    """Its text with only the lines that hold Chinese, if any does."""
    encoding: str = "utf-8"
    error: str = ""


class Index:
    """Is up to date when made: files that the cache has as they are now are not read again."""

    def __init__(self, project: Project, workers: Workers, use_cache: bool = True) -> None:
        self.project = project
        self.workers = workers
        self.root = os.path.join(project.root, "")
        is_worth_keeping = use_cache and any(os.path.isdir(self.root + path) for path in project.scope)
        self.cache = Cache(repr((self.root, project.scope)) if is_worth_keeping else None)
        self._walk_errors: list[str] = []
        self.rules: dict[str, Rules] = {}
        self.paths = sorted({path for top in project.scope for path in self._list(top, self._walk_errors)})
        """The files that give the evidence."""

        kept: tuple[dict[str, Entry], Counter[str]] = self.cache.load("index") or ({}, Counter())
        old, files = kept
        self.entries: dict[str, Entry] = self._scan(self.paths, old)
        changed = [
            path for path in old.keys() | self.entries.keys() if old.get(path) is not self.entries.get(path)
        ]
        for path in changed:
            if path in self.entries:
                files.update(self.entries[path].words.split())
            if path in old:
                files.subtract(old[path].words.split())
        if changed:
            files = +files
            self.cache.save("index", (self.entries, files))
        self.usage = Usage(dict(files), files.total())

    def select(self, targets: Sequence[str]) -> tuple[list[str], list[str]]:
        """The readable files in or at the targets, in order, and a message for all that cannot be read."""
        found: list[str] = []
        errors: list[str] = []
        for target in targets:
            prefix = os.path.join(self.root + target, "").replace("/", os.sep)
            errors += [e for e in self._walk_errors if e.startswith((prefix, prefix[:-1] + ":"))]
            if not target:
                found += self.paths
            elif target in self.entries:
                found.append(target)
            elif below := self.paths[
                bisect_left(self.paths, target + "/") : bisect_left(self.paths, target + "0")
            ]:
                found += below
            else:  # What git ignores gives no evidence, but is checked when it is asked for by name.
                extra = self._list(target, errors)
                self.entries |= self._scan(extra, {})
                found += extra
        found = list(dict.fromkeys(found))
        errors += [self.entries[path].error for path in found if self.entries[path].error]
        return [path for path in found if not self.entries[path].error], list(dict.fromkeys(errors))

    def evidence(self) -> Evidence:
        return Evidence(self.usage, self.chinese_usage if self._chinese_texts else None)

    def size(self, paths: Iterable[str]) -> int:
        return sum(self.entries[path].stamp[0] for path in paths)

    @cached_property
    def chinese_digest(self) -> str:
        return digest(*self._chinese_texts)

    @cached_property
    def chinese_usage(self) -> "ChineseUsage":
        from spellbayes_lexicon.chinese.checker import Usage as ChineseUsage

        kept: tuple[str, ChineseUsage] | None = self.cache.load("chinese-usage")
        if not kept or kept[0] != self.chinese_digest:
            kept = self.chinese_digest, ChineseUsage.of(self._chinese_texts)
            self.cache.save("chinese-usage", kept)
        return kept[1]

    @cached_property
    def _chinese_texts(self) -> list[str]:
        return [
            text for path in self.paths if (text := self.entries[path].chinese) and self.rules[path].chinese
        ]

    def _list(self, top: str, errors: list[str]) -> list[str]:
        place = self.root + top
        if os.path.isdir(place):
            below, failures = walk(self.project.root / top)
            errors += failures
            paths = [f"{top}/{path}" for path in below] if top else below
        else:
            try:
                paths = [top] if stat.S_ISREG(os.stat(place).st_mode) else []
            except OSError as error:
                errors.append(f"{place}: {cause(error)}")
                return []
        rules_for = self.project.settings.rules_for
        listed = {path: rules for path in paths if not is_generated_name(path) and (rules := rules_for(path))}
        self.rules |= listed
        return list(listed)

    def _scan(self, paths: Sequence[str], old: dict[str, Entry]) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        stale = []
        for path in paths:
            try:
                stamp = _stamp(self.root + path)
            except OSError as error:
                entries[path] = Entry((0, 0, 0), error=f"{self.root + path}: {cause(error)}")
                continue
            if (entry := old.get(path)) and entry.stamp == stamp and not entry.error:
                entries[path] = entry
            else:
                stale.append((path, stamp))
        seconds = sum(stamp[0] for _, stamp in stale) / 30e6
        scanned = self.workers.map("Reading files", partial(_scan_files, self.root), stale, seconds)
        entries.update(zip([path for path, _ in stale], scanned, strict=True))
        return entries


@lru_cache(maxsize=64)
def rules_digest(rules: Rules) -> str:
    return digest(*(repr(sorted(part) if isinstance(part, frozenset) else part) for part in rules))


def read_source(path: str, size: int = 0) -> Decoded | None:
    """None for a binary file, however large."""
    with suppress(OSError):
        if (size or os.path.getsize(path)) > 16 * _HEAD:
            with open(path, "rb") as file:
                if decode(file.read(_HEAD)) is None:
                    return None
    return decode(read_bytes(path))


def reread(path: str, encoding: str) -> str:
    """An indexed file's text, without a second search for its encoding."""
    return read_bytes(path).decode(encoding, "replace")


def _stamp(path: str) -> tuple[int, int, int]:
    status = os.stat(path)
    # A file that changed within the clock's last tick can change again unseen, so its stamp must match no later one.
    tick = 2_000_000_000 if status.st_mtime_ns % 10_000_000 == 0 else 20_000_000
    now = time.time_ns()
    is_fresh = 0 <= now - status.st_mtime_ns < tick
    return status.st_size, -now if is_fresh else status.st_mtime_ns, status.st_ctime_ns


def _scan_files(root: str, files: Sequence[tuple[str, tuple[int, int, int]]]) -> list[Entry]:
    return [_scan_file(root, path, stamp) for path, stamp in files]


def _scan_file(root: str, path: str, stamp: tuple[int, int, int]) -> Entry:
    try:
        text, encoding = (stamp[0] and read_source(root + path, stamp[0])) or ("", "")
    except WorkspaceError as error:
        return Entry(stamp, error=str(error))
    if not text or is_generated(path, text):
        return Entry(stamp)
    words = words_in(text)
    lines = () if text.isascii() else split_lines(text)
    kept = {number: lines[number] for number in chinese_lines(lines)}
    chinese = "\n".join([kept.get(number, "") for number in range(max(kept, default=-1) + 1)])
    return Entry(stamp, " ".join(words), " ".join(filter(is_unusual, words)), chinese, encoding)
