"""What the server and its worker send each other. The server needs none of the worker's code to start."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from spellbayes.detectors.protocol import Evidence

if TYPE_CHECKING:
    from spellbayes.workspace.reports import Report

FRAME_HEAD = 8
"""The bytes that give the size of each pickle from the worker."""


class Job(NamedTuple):
    """An order to index a workspace or a lone file, and perhaps to check it or discover its terms."""

    source: Path
    is_lone_file: bool
    editor_settings: Mapping[str, object]
    check: bool
    discover: bool


class Step(NamedTuple):
    """How far the worker is with one stage."""

    name: str
    done: int
    total: int


class Outcome(NamedTuple):
    """The result of a job. Paths are relative to its source."""

    evidence: Evidence
    evidence_version: str
    paths: frozenset[str]
    unreadable: Sequence[str]
    reports: Sequence["Report"]
    terms: Sequence[dict[str, Any]]
    """As `spellbayes terms --format json` prints them."""
    findings: int
    """With `coverage`, as `Discovery` has them."""
    coverage: str
