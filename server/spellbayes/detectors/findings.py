"""What detectors report, in the same form for every language and kind of mistake."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from spellbayes.text.spans import Role
from spellbayes_lexicon.words import Suggestion


class Kind(StrEnum):
    """Whether a finding is likelier a mistake, or a name or term."""

    TYPO = "typo"
    UNKNOWN = "unknown"


class Rule(NamedTuple):
    """A sort of mistake. Its id is stable, since users' programs and code scanning rely on it."""

    id: str
    summary: str
    help: str
    """What to do about a finding."""
    needs_context: bool = True
    """Whether the same word may be right among other words. Then a sentence's unfinished end cannot be judged."""


class Advice(NamedTuple):
    """What to do about a finding. It costs more than the verdict, so it is worked out only when it is wanted."""

    message: str
    suggestions: Sequence[Suggestion] = ()
    """Best first. One may be several words, or empty."""
    is_safe: bool = False
    """Whether the first is certain enough to be applied with nobody watching, where the place allows it."""


class Finding(NamedTuple):
    """A stretch of one line that may be wrong. Lines and columns count from 0, columns in code points."""

    line: int
    start: int
    end: int
    word: str
    """The text to replace, as written."""
    role: Role
    rule: Rule
    probability: float
    """That it is a mistake."""
    kind: Kind
    fails: bool
    """True for a sure typo. A typo that does not fail is doubtful."""
    detector: str
    note: Any = None
    """What its detector needs in order to advise on it. Nothing else looks into this."""
    entry: str = ""
    """What to add to a word list to accept it; empty where no list would."""
    is_echo: bool = False
    """It only repeats a name that is defined elsewhere. That is worth reporting as a typo, but not as a hint."""
    is_english: bool = True
    """False where its detector has found the sentence to be in another language."""
    cell: int = 0
    """In a notebook, the number of its cell among all cells, from 1."""

    @property
    def place(self) -> tuple[int, int]:
        return self.line, self.start


class Explanation(NamedTuple):
    """Why a word is flagged or accepted, for a hover and for `explain`."""

    word: str
    headline: str
    reasons: Sequence[str] = ()
    suggestions: Sequence[Suggestion] = ()
    kind: Kind | None = None
    """None for a word that is not flagged."""
    probability: float = 0.0
    is_known: bool = False


def correction_message(word: str, suggestions: Sequence[Suggestion]) -> str:
    return f'"{word}" should be "{suggestions[0].word}"' if suggestions else f'"{word}" is misspelled'


def unknown_message(finding: Finding) -> str:
    """It names no fix, so a front end can show a hint without asking for advice."""
    return f'Unknown word "{finding.word}"'


def odds_headline(kind: Kind, probability: float) -> str:
    odds = f"{percent(probability)} likely to be a typo"
    return odds if kind is Kind.TYPO else f"in no dictionary, but only {odds}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(probability: float) -> str:
    """Never 0% or 100%, which no estimate is."""
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"
