"""The prior: how carefully a workspace is written, judged by its well-known misspellings."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from spellbayes.detectors.protocol import Leads
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.english.clues import USUAL_TYPO_RATE, FileClues
from spellbayes_lexicon.own_terms import ESTABLISHED_FILES
from spellbayes_lexicon.verdict import NO_USAGE

_SMOOTHING_WORDS = 3000
_SMOOTHING_FILE_WORDS = 60
_MOST_FILE_TYPOS = 4
_BITS_OF_TOTAL = 5

_TESTS = re.compile(
    r"(?<![a-z])(?:tests?|specs?|testing|testsuite|regress\w*|t|bench\w*|fuzz\w*)[/_.-]|[a-z]tests?[/.]"
)
_DATA = re.compile(
    r"(?<![a-z])(?:(?:test-?_?)?data|fixtures?|samples?|rsrc|res|resources?|corp(?:us|ora)|golden|snapshots?|expected)/"
    r"|\.(?:jsonl?|ya?ml|xml|csv|tsv|dat|out|log|in|golden|expected)$"
)
_HISTORY = re.compile(r"(?<![a-z])(?:change|news|history|release|relnote|whats-?new)")
_CREDITS = re.compile(
    r"(?<![a-z])(?:thanks|credits|authors|contributors|acknowledg|maintainers|copyright|licen[cs]e)"
)
_PROSE = re.compile(r"\.(?:md|mdx|rst|txt|adoc|html|tex|org)$")


class Tally(NamedTuple):
    """Counts of a file's distinct words."""

    words: int = 0
    unusual: int = 0
    misspellings: int = 0
    """The long, well-known ones. They come first among its leads."""


class Care(NamedTuple):
    """The evidence of the spelling detector."""

    usage: Usage = NO_USAGE
    tallies: Mapping[str, tuple[int, ...]] = {}
    """By path."""
    rate: float = USUAL_TYPO_RATE
    rates_by_kind: Mapping[int, float] = {}
    established: str = ""
    """The unusual words that several files hold, with spaces between them."""

    def of_file(self, path: str, in_prose_file: bool, is_misspelling: bool) -> FileClues:
        """The clues that do not depend on where a word stands in the file."""
        words, unusual, misspellings = self.tallies.get(path, Tally())
        others = max(misspellings - is_misspelling, 0)
        usual_unusual = FileClues().unusual_percent * _SMOOTHING_FILE_WORDS
        return path_clues(path)._replace(
            in_prose_file=in_prose_file,
            unusual_percent=(100 * unusual + usual_unusual) // (words + _SMOOTHING_FILE_WORDS),
            file_typos=min(others, _MOST_FILE_TYPOS),
            typo_rate=self.rate,
            typo_rate_of_kind=self.rates_by_kind.get(_kind(path), self.rate),
        )


def care_of(leads: Mapping[str, Leads], usage: Usage) -> Care:
    words, typos = [0, 0, 0], [0.0, 0.0, 0.0]
    for path, (unusual, _, (count, _, misspellings)) in leads.items():
        kind = _kind(path)
        words[kind] += count
        if misspellings:  # One that was copied into many files is still one mistake.
            typos[kind] += sum(1 / usage.files.get(word, 1) for word in unusual.split()[:misspellings])
    rate = _rate(sum(typos), sum(words), USUAL_TYPO_RATE)
    rates = {kind: _rate(typos[kind], words[kind], rate) for kind in range(len(words))}
    unknown = set(" ".join([own.words for own in leads.values()]).split())
    established = " ".join([word for word in unknown if usage.files.get(word, 0) >= ESTABLISHED_FILES])
    tallies = {path: own.tally for path, own in leads.items()}
    return Care(usage._replace(total=_rounded(usage.total)), tallies, rate, rates, established)


def _rounded(total: int) -> int:
    """To its first few bits, so that one edit seldom changes it."""
    dropped = max(total.bit_length() - _BITS_OF_TOTAL, 0)
    return total >> dropped << dropped


def _rate(typos: float, words: int, prior: float) -> float:
    """In half bits, so that one edit seldom changes it."""
    return round(2 * math.log2((typos + _SMOOTHING_WORDS * 2**prior) / (words + _SMOOTHING_WORDS))) / 2


def _kind(path: str) -> int:
    """0 for tests, 1 for prose and 2 for the rest."""
    folder, _, name = path.lower().rpartition("/")
    if _holds_tests(folder) or (("test" in name or "spec" in name) and _TESTS.search(name)):
        return 0
    return 1 if _PROSE.search(name, len(name) - 5) else 2


@lru_cache(maxsize=1 << 12)
def _holds_tests(folder: str) -> bool:
    return bool(_TESTS.search(f"{folder}/"))


@lru_cache(maxsize=256)
def path_clues(path: str) -> FileClues:
    path = path.lower()
    return FileClues(
        in_tests=_kind(path) == 0,
        in_data=bool(_DATA.search(path)),
        in_history=bool(_HISTORY.search(path)),
        in_credits=bool(_CREDITS.search(path)),
    )
