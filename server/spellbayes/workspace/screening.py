"""The first stage of a batch: reads each file once, for its words and for every detector's leads."""

import os
import stat
import time
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from spellbayes.checker.checker import readers_for
from spellbayes.checker.document import why_passed_over
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Leads
from spellbayes.detectors.registry import DETECTORS
from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import Decoded, decode, read_bytes
from spellbayes.settings.names import GIT
from spellbayes.syntax.lookup import file_type_of, is_test_data
from spellbayes.syntax.readers import fault_in, without_bulk
from spellbayes.text.foreign import SAMPLE
from spellbayes.text.raw import RawText
from spellbayes.workspace.cache import digest
from spellbayes.workspace.runner import Runner, Stage

FILES_SECTION = "files"
NESTED_REPOSITORY = "it is a repository of its own"
_NOT_FILES = {stat.S_IFLNK: "it is a symbolic link", stat.S_IFDIR: NESTED_REPOSITORY}
_HEAD = 1 << 16
_BYTES_A_SECOND = 20e6


class Stamp(NamedTuple):
    """What changes whenever a file does."""

    size: int = 0
    modified: int = 0
    changed: int = 0

    def still_holds(self, path: str) -> bool:
        """Whether the file shows no sign of a change. One within the same tick of the clock can hide."""
        try:
            status = os.stat(path)
        except OSError:
            return False
        is_as_old = self.modified < 0 or self.modified == status.st_mtime_ns
        return is_as_old and (self.size, self.changed) == (status.st_size, status.st_ctime_ns)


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
    skipped: str = ""
    """Why its content is not checked, if it is not, as a clause."""
    fault: str = ""
    """Why it is malformed. It is then read even without a lead, for the message."""
    is_excused: bool = False
    """Whether that is no error unless the file is named: it is checked all the same, or is a test's."""
    screens: str = ""
    """Names those that ran."""


class _ScreenTask(NamedTuple):
    path: str
    stamp: Stamp
    policy: Policy


def screen_files(
    runner: Runner,
    root: str,
    policies: Mapping[str, Policy],
    named: Container[str],
    is_cached: bool,
    words_only: bool,
) -> tuple[dict[str, Screened], dict[str, str]]:
    """The regular files among these paths, and what each of the others is. Only a named link is followed."""
    sources, failed, others = {}, {}, {}
    distinct = {id(policy): policy for policy in policies.values()}  # An identity is far quicker to hash.
    # What was screened for every detector will do for some of them.
    enough = {key: {_screen_keys(own, False), _screen_keys(own, words_only)} for key, own in distinct.items()}
    seconds_a_byte = {key: _seconds_a_byte(own, words_only) for key, own in distinct.items()}
    for path in policies:
        try:
            status = os.stat(root + path) if path in named else os.lstat(root + path)
        except (FileNotFoundError, NotADirectoryError):  # Git lists a deleted file until that is committed.
            continue
        except OSError as error:
            failed[path] = Screened(Stamp(), error=f"{root + path}: {cause(error)}")
            continue
        if stat.S_ISREG(status.st_mode):
            sources[path] = _stamp_of(status)
        elif not stat.S_ISDIR(status.st_mode) or os.path.lexists(f"{root}{path}/{GIT}"):
            others[path] = _NOT_FILES.get(
                stat.S_IFMT(status.st_mode), "it is not a regular file; - reads standard input"
            )
    stage = Stage(
        "Reading files",
        partial(_screen, root, words_only),
        lambda task: task.stamp.size * seconds_a_byte[id(task.policy)],
        FILES_SECTION * is_cached,
        is_lasting=lambda screened: not screened.error,
        still_holds=lambda path, screened: screened.screens in enough[id(policies[path])],
    )
    files = runner.run(stage, sources, lambda path: _ScreenTask(path, Stamp(*sources[path]), policies[path]))
    return files | failed, others


def _stamp_of(status: os.stat_result) -> tuple[int, int, int]:
    """The fields of a `Stamp`: a plain tuple is far quicker to make and to load."""
    # A file that changed within the clock's last tick can change again unseen, so its stamp must match no later one.
    tick = 2_000_000_000 if status.st_mtime_ns % 10_000_000 == 0 else 20_000_000
    now = time.time_ns()
    is_fresh = 0 <= now - status.st_mtime_ns < tick
    return status.st_size, -now if is_fresh else status.st_mtime_ns, status.st_ctime_ns


def reread(path: str, encoding: str) -> str:
    """An indexed file's text, without a second search for its encoding."""
    return read_bytes(path).decode(encoding, "replace")


@lru_cache(maxsize=64)
def _screen_keys(policy: Policy, words_only: bool) -> str:
    return "\n".join(kind.screen_key(policy) * (kind.judges_words or not words_only) for kind in DETECTORS)


def _seconds_a_byte(policy: Policy, words_only: bool) -> float:
    kinds = (kind for kind in DETECTORS if kind.screen_key(policy) and (kind.judges_words or not words_only))
    return 1 / _BYTES_A_SECOND + sum(1 / kind.screens_a_second for kind in kinds)


def _screen(root: str, words_only: bool, tasks: Sequence[_ScreenTask]) -> list[Screened]:
    return [
        screened
        for policy, group in groupby(tasks, lambda task: task.policy)
        for screened in _screen_together(root, list(group), policy, words_only)
    ]


def _screen_together(
    root: str, tasks: Sequence[_ScreenTask], policy: Policy, words_only: bool
) -> list[Screened]:
    results: dict[str, Screened] = {}
    texts: dict[str, RawText] = {}
    screens = _screen_keys(policy, words_only)
    for path, stamp, _ in tasks:
        try:
            decoded = _read_source(root + path, stamp.size, policy) if stamp.size else None
        except WorkspaceError as error:
            results[path] = Screened(stamp, error=str(error))
            continue
        if not decoded:
            results[path] = Screened(stamp, skipped="it is binary" if stamp.size else "", screens=screens)
        elif reason := why_passed_over(path, decoded.text):
            results[path] = Screened(stamp, skipped=reason, screens=screens)
        else:
            file_type = file_type_of(path, head=decoded.text[:SAMPLE])
            texts[path] = raw = RawText(without_bulk(file_type, decoded.text))
            words = "" if file_type.is_copy else " ".join(raw.words)
            fault = fault_in(file_type, decoded.text)
            is_excused = bool(fault and (file_type.tokenizer or is_test_data(path)))
            version = digest(path, repr(tuple(stamp)), screens)
            results[path] = Screened(
                stamp,
                version,
                words,
                {},
                decoded.encoding,
                fault=fault,
                is_excused=is_excused,
                screens=screens,
            )
    leads = {
        name: detector.screen([*texts.values()])
        for name, detector in readers_for(policy).items()
        if detector.judges_words or not words_only
    }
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
