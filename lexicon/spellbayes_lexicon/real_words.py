"""Finds the mistakes in English that leave only real words behind: `larger then`, `a error`, `the the`.

Every word may be a slip for a neighbour, and the context decides. `english.context` holds the model.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.english.context import slips
from spellbayes_lexicon.english.context.inspector import Inspector
from spellbayes_lexicon.english.context.model import ContextModel
from spellbayes_lexicon.english.context.prose_lines import prose_stretches
from spellbayes_lexicon.english.context.reading import TokenizedText, read
from spellbayes_lexicon.english.context.restraint import is_worth_saying, strongest
from spellbayes_lexicon.english.context.suspicion import Suspicion
from spellbayes_lexicon.english.context.wording import Wording
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.mistakes import Mistake, MistakeKind
from spellbayes_lexicon.words import Suggestion

_CHARACTERS_AT_ONCE = 400_000
_OTHER_FIXES_ALLOWANCE, _STEP = 2.0, 1 / 128  # in log odds
_REMEMBERED_BYTES, _BYTES_AN_ENTRY = 2_000_000, 250
_SELDOM_WANTED = -0.5
"""In log odds. Weaker suspects are most of all, so only `check` takes the time to sift them."""


_KINDS = {
    slips.NEAR_WORD: MistakeKind.WRONG_WORD,
    slips.OTHER_WORD: MistakeKind.WRONG_WORD,
    slips.FORM: MistakeKind.WRONG_FORM,
    slips.ARTICLE: MistakeKind.WRONG_ARTICLE,
    slips.DOUBLED: MistakeKind.DOUBLED_WORD,
    slips.MISSING: MistakeKind.MISSING_WORD,
    slips.EXTRA: MistakeKind.EXTRA_WORD,
    slips.JOINED: MistakeKind.WRONG_SPACE,
    slips.SPLIT: MistakeKind.WRONG_SPACE,
    slips.MISPLACED_SPACE: MistakeKind.WRONG_SPACE,
}


class Suspect(NamedTuple):
    """A line of a raw file that may hold a mistake. Once its syntax is known, it may look better or worse."""

    line: int
    """From 0. Only a line feed ends a line."""
    probability: float
    phrase: str
    """The place and its neighbours, by which a copy of the mistake can be told."""


class Screening(NamedTuple):
    """A file's suspects in order, and how many words of prose it has."""

    suspects: list[Suspect]
    words: int


class RealWordChecker:
    """Reports the mistakes whose probability is at least `least_probability`."""

    def __init__(self, least_probability: float = 0.5) -> None:
        if not 0 < least_probability < 1:
            raise ValueError(f"least_probability must be between 0 and 1, not {least_probability}")
        self._least_log_odds = log(least_probability / (1 - least_probability))
        # Licences, docstrings and the source strings of translations are copied from file to file.
        self._screened: dict[str, Screening] = {}
        self._remembered = 0

    def check(self, text: str, above: str = "", below: str = "") -> list[Mistake]:
        """The mistakes in some prose, in order. `above` and `below` are lines of its paragraph, for context only.

        The text may have line ends, comment marks and inline markup. A blank line ends a paragraph.
        """
        return self.check_all([(text, above, below)])[0]

    def check_all(self, passages: Sequence[tuple[str, str, str]]) -> list[list[Mistake]]:
        """`check` for each text, line above and line below. Many at once take a third of the time."""
        parts = [f"{above}\n{text}\n{below}\n\n" for text, above, below in passages]
        starts, whole = [0, *accumulate(map(len, parts))], "".join(parts)
        reading = read(whole, ContextModel.shipped().fillers)
        wording = Wording(whole, reading)
        mistakes: list[list[Mistake]] = [[] for _ in passages]
        for group in self._suspicions(reading, self._least_log_odds - _OTHER_FIXES_ALLOWANCE):
            best = group[0]
            if best.log_odds < self._least_log_odds or not (first := wording.replacement(best)):
                continue
            number = bisect_right(starts, first.start) - 1
            text, above, _ = passages[number]
            start = first.start - starts[number] - len(above) - 1
            if 0 <= start < len(text):
                apostrophe = "’" if "’" in parts[number] else "'"
                edits = [(wording.replacement(other), exp(other.log_odds - best.log_odds)) for other in group]
                odds = [(edit.text, share) for edit, share in edits if edit and edit[:2] == first[:2]]
                total = sum(share for _, share in odds)
                fixes = tuple(Suggestion(fix.replace("'", apostrophe), share / total) for fix, share in odds)
                verdict = _probability(best), _KINDS[best.kind], wording.reason(best)
                mistakes[number].append(Mistake(start, start + first.end - first.start, fixes, *verdict))
        return mistakes

    def screen(self, texts: Sequence[str]) -> list[Screening]:
        """Finds the lines of whole files, in any syntax, that are worth a `check`.

        It is far quicker than checking each line, and quickest on many texts at once.
        """
        suspects: list[list[Suspect]] = [[] for _ in texts]
        words = [0] * len(texts)
        for stretches, owners, first_lines in _batches(texts):
            screened = self._with_screened(stretches)
            for stretch, owner, first in zip(stretches, owners, first_lines, strict=True):
                found, count = screened[stretch]
                words[owner] += count
                for line, probability, phrase in found:
                    suspects[owner].append(Suspect(first + line, probability, phrase))
        return [Screening(sorted(own), count) for own, count in zip(suspects, words, strict=True)]

    def _with_screened(self, stretches: Sequence[str]) -> Mapping[str, Screening]:
        if self._remembered > _REMEMBERED_BYTES:
            self._screened, self._remembered = {}, 0
        screened = self._screened  # Another thread may replace it.
        if new := [stretch for stretch in dict.fromkeys(stretches) if stretch not in screened]:
            screened.update(zip(new, self._screen_stretches(new), strict=True))
            self._remembered += sum(map(len, new)) + _BYTES_AN_ENTRY * len(new)
        return screened

    def _screen_stretches(self, stretches: Sequence[str]) -> Iterator[Screening]:
        reading = read("\n".join(stretches), ContextModel.shipped().fillers)
        starts = np.array([0, *accumulate(stretch.count("\n") + 1 for stretch in stretches[:-1])])
        found = self._inspector.suspicions(reading, self._least_log_odds)
        found = [s for s in found if s.log_odds < _SELDOM_WANTED or is_worth_saying(s, reading)]
        # A missing word is a fix of either neighbour.
        rows = reading.lines_of(np.array([(s.start, s.end - 1) for s in found], int).reshape(-1, 2))
        owners = starts.searchsorted(rows, "right") - 1
        suspects: list[list[Suspect]] = [[] for _ in stretches]
        for suspicion, *ends in zip(found, owners.tolist(), (rows - starts[owners]).tolist(), strict=True):
            phrase = " ".join(map(reading.piece, range(suspicion.start - 1, suspicion.end + 1)))
            for owner, line in set(zip(*ends, strict=True)):
                suspects[owner].append(Suspect(line, _probability(suspicion), phrase))
        return map(Screening, suspects, np.add.reduceat(reading.words_by_line(), starts).tolist())

    def _suspicions(self, reading: TokenizedText, least_log_odds: float) -> list[list[Suspicion]]:
        found = self._inspector.suspicions(reading, least_log_odds)
        # The last bits of a product of matrices depend on how many rows it has.
        found = [suspicion._replace(log_odds=suspicion.log_odds // _STEP * _STEP) for suspicion in found]
        return strongest(self._with_right_article(s, reading) for s in found if is_worth_saying(s, reading))

    def _with_right_article(self, suspicion: Suspicion, reading: TokenizedText) -> Suspicion:
        """The network cannot hear which article a name in code takes."""
        if suspicion.fix in ("a", "an") and suspicion.kind != slips.ARTICLE:
            article = self._inspector.article_before(reading.piece(suspicion.end))
            return suspicion if article == "either" else suspicion._replace(fix=article)
        return suspicion

    @cached_property
    def _inspector(self) -> Inspector:
        return Inspector(ContextModel.shipped(), Lexicon.shipped())


def _probability(suspicion: Suspicion) -> float:
    return 1 / (1 + exp(-suspicion.log_odds))


def _batches(texts: Sequence[str]) -> Iterator[tuple[list[str], list[int], list[int]]]:
    """Stretches that look like prose, with the text that each comes from, and the number of its first line there."""
    first = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= _CHARACTERS_AT_ONCE or end == len(texts):
            # The space that ends a word says nothing new, and so costs nothing.
            stretches, numbers = prose_stretches("\n\n\n".join([*texts[first:end], ""]).replace(" \n", "\n"))
            starts = np.array([0, *accumulate(text.count("\n") + 3 for text in texts[first : end - 1])])
            owners = starts.searchsorted(numbers, "right") - 1
            yield stretches, (first + owners).tolist(), (numbers - starts[owners]).tolist()
            first, size = end, 0
