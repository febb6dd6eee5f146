"""The first stage of a batch: reads each file once, for its words and for every detector's leads."""

import os
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from spellbayes.checker.checker import readers_for
from spellbayes.checker.document import checked_text, why_passed_over
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Leads
from spellbayes.detectors.registry import DETECTORS
from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import Decoded, decode, read_bytes
from spellbayes.text.raw import RawText
from spellbayes.workspace.cache import digest
from spellbayes.workspace.runner import Runner, Stage

SECTION = "files"
_HEAD = 1 << 16
_BYTES_A_SECOND = 30e6


class Stamp(NamedTuple):
    """What changes whenever a file does."""

    size: int = 0
    modified: int = 0
    changed: int = 0


class Screened(NamedTuple):
    """What the index keeps of one file."""

    stamp: Stamp
    version: str = ""
    """Names the file, its stamp and the screens that ran. Empty if it gives no evidence."""
    words: str = ""
    """Its distinct words, with spaces between them."""
    leads: Mapping[str, Leads] = {}
    """By detector."""
    encoding: str = "utf-8"
    error: str = ""


class _Task(NamedTuple):
    path: str
    stamp: Stamp
    policy: Policy


def screen_files(
    runner: Runner, root: str, policies: Mapping[str, Policy], is_cached: bool = True
) -> dict[str, Screened]:
    sources, failed = {}, {}
    for path, policy in policies.items():
        try:
            sources[path] = stamp_of(root + path), _screen_keys(policy)
        except OSError as error:
            failed[path] = Screened(Stamp(), error=f"{root + path}: {cause(error)}")
    stage = Stage(
        "Reading files",
        partial(_screen, root),
        lambda task: task.stamp.size / _BYTES_A_SECOND,
        SECTION * is_cached,
        is_lasting=lambda screened: not screened.error,
    )
    return runner.run(stage, sources, lambda path: _Task(path, sources[path][0], policies[path])) | failed


def stamp_of(path: str) -> Stamp:
    status = os.stat(path)
    # A file that changed within the clock's last tick can change again unseen, so its stamp must match no later one.
    tick = 2_000_000_000 if status.st_mtime_ns % 10_000_000 == 0 else 20_000_000
    now = time.time_ns()
    is_fresh = 0 <= now - status.st_mtime_ns < tick
    return Stamp(status.st_size, -now if is_fresh else status.st_mtime_ns, status.st_ctime_ns)


def reread(path: str, encoding: str) -> str:
    """An indexed file's text, without a second search for its encoding."""
    return read_bytes(path).decode(encoding, "replace")


@lru_cache(maxsize=64)
def _screen_keys(policy: Policy) -> str:
    return "\n".join(kind.screen_key(policy) for kind in DETECTORS)


def _screen(root: str, tasks: Sequence[_Task]) -> list[Screened]:
    return [
        screened
        for policy, group in groupby(tasks, lambda task: task.policy)
        for screened in _screen_together(root, list(group), policy)
    ]


def _screen_together(root: str, tasks: Sequence[_Task], policy: Policy) -> list[Screened]:
    results: dict[str, Screened] = {}
    texts: dict[str, RawText] = {}
    for path, stamp, _ in tasks:
        results[path] = Screened(stamp)
        try:
            decoded = _read_source(root + path, stamp.size, policy) if stamp.size else None
        except WorkspaceError as error:
            results[path] = Screened(stamp, error=str(error))
            continue
        if decoded and not why_passed_over(path, decoded.text):
            texts[path] = raw = RawText(checked_text(path, decoded.text))
            version = digest(path, repr(tuple(stamp)), _screen_keys(policy))
            results[path] = Screened(stamp, version, " ".join(raw.words), {}, decoded.encoding)
    leads = {name: detector.screen([*texts.values()]) for name, detector in readers_for(policy).items()}
    for at, path in enumerate(texts):
        results[path] = results[path]._replace(
            leads={name: own[at] for name, own in leads.items() if own[at]}
        )
    return list(results.values())


def _read_source(path: str, size: int, policy: Policy) -> Decoded | None:
    """None for a binary file, however large."""
    if size > 16 * _HEAD:
        with suppress(OSError), open(path, "rb") as file:
            if decode(file.read(_HEAD)) is None:
                return None
    return decode(read_bytes(path), policy.other_languages)
