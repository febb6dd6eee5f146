"""Fits the verdict's weights on translated manuals, and prints how they do on each language when it is left out.

The positive examples are the manuals' own typos and planted ones. All their other rejected words are the negative.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon.build.hunspell.sources import (
    Manual,
    dictionary_of,
    gnome_help,
    handbook,
    installation_guide,
    real_typos,
)
from lexicon.build.hunspell.typos import Planter
from spellbayes.checker.document import Document
from spellbayes.detectors.hunspell.detector import Hunspell
from spellbayes.detectors.hunspell.reasons import REASONS
from spellbayes.detectors.hunspell.sightings import with_file_clues
from spellbayes.detectors.policy import FAIL_FROM, Policy
from spellbayes.text.raw import RawText
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.hunspell.speller import speller_of
from spellbayes_lexicon.words import TYPO_FROM, fold

TYPOS_PER_WORD = 1 / 400
"""The prior: text as it is being written. The manuals still have one typo in 1,000 words after years in print."""
MANUALS = (
    *map(handbook, ("ca", "de", "es", "fr", "it", "nl", "pt-BR", "ru")),
    *map(installation_guide, ("cs", "da", "de", "el", "es", "fr", "it", "nl", "ru", "sv")),
    *map(gnome_help, ("de", "el", "gl", "pl", "pt-BR", "ru", "uk")),
)
_MOST_WORDS = 60_000
_WORKSPACE_WORDS = 300, 1500, 300, 6000, 1500, 30_000, 6000
"""A manual is cut into workspaces of these sizes, so that the weights hold with little evidence and with much."""
_PAGE_WORDS = 1200
_MOST_VOTES = 5
"""However often a workspace uses a word, it weighs as this many places at most."""
_REAL_SHARE = 0.5
_RIDGE = 2.0
_Floats = NDArray[np.float64]


class LabelledPlace(NamedTuple):
    written: str
    sort: str
    """Either "real" or "planted" for a typo, and "term" for the rest."""
    votes: float
    strengths: dict[str, float]


class Sample(NamedTuple):
    """The rejected words of one manual."""

    tag: str
    words: int
    examples: list[LabelledPlace]


def fit() -> dict[str, float]:
    samples = list(map(sample_of, MANUALS))
    print_held_out(samples)
    return dict(zip(REASONS, fitted(samples).tolist(), strict=True))


def sample_of(manual: Manual) -> Sample:
    dictionary = dictionary_of(manual.tag)
    policy, planter = (
        Policy(dictionaries=(dictionary,)),
        Planter(speller_of(dictionary), random.Random(manual.glob)),
    )
    words, examples, real = 0, [], real_typos(manual.tag)
    for pages in workspaces(manual):
        texts, meant = planter.plant(pages)
        leads = Hunspell(policy, {}, {}).screen(list(map(RawText, texts)))
        evidence = Hunspell.gather({str(number): own for number, own in enumerate(leads)}, Usage({}, 0))
        judging = Hunspell(policy, {Hunspell.name: evidence}, {}).judging
        notes = (Document(text, policy, "page.md").reading().notes.get(Hunspell.name, ()) for text in texts)
        places = [sighting.occurrence for own in notes for _, sighting in with_file_clues(own)]
        counts = Counter(place.written for place in places)
        for place in places:
            strengths = judging.judges[manual.tag].strengths(
                place, judging.assess(manual.tag, fold(place.written))
            )
            votes = min(_MOST_VOTES / counts[place.written], 1.0)
            sort = "real" if place.written in real else "planted" if place.written in meant else "term"
            examples.append(LabelledPlace(place.written, sort, votes, strengths))
        words += sum(len(text.split()) for text in texts)
    return Sample(manual.tag, words, examples)


def workspaces(manual: Manual) -> Iterator[list[list[str]]]:
    """Pages of the paragraphs that have been translated."""
    sizes, words = cycle(_WORKSPACE_WORDS), 0
    pages: list[list[str]] = [[]]
    size, in_page, in_workspace = next(sizes), 0, 0
    for paragraph in manual.translated():
        count = len(paragraph.split())
        pages[-1].append(paragraph)
        words, in_page, in_workspace = words + count, in_page + count, in_workspace + count
        if in_workspace >= size or words >= _MOST_WORDS:
            yield pages
            if words >= _MOST_WORDS:
                return
            pages, size, in_page, in_workspace = [[]], next(sizes), 0, 0
        elif in_page >= _PAGE_WORDS:
            pages.append([])
            in_page = 0
    yield pages


def fitted(samples: Sequence[Sample]) -> _Floats:
    """Typos are weighed so that they are as common as the prior says, the real ones with their share."""
    examples = [example for sample in samples for example in sample.examples]
    sorts, votes = np.array([e.sort for e in examples]), np.array([e.votes for e in examples])
    typos = TYPOS_PER_WORD * sum(sample.words for sample in samples)
    for sort, share in (("real", _REAL_SHARE), ("planted", 1 - _REAL_SHARE)):
        votes[sorts == sort] *= typos * share / votes[sorts == sort].sum()
    strengths, is_typo = strengths_of(examples), sorts != "term"
    weights, ridge = np.zeros(len(REASONS)), _RIDGE * np.eye(len(REASONS))
    for _ in range(20):
        predicted = _probabilities(strengths @ weights)
        slope = strengths.T @ (votes * (predicted - is_typo)) + ridge @ weights
        weights -= np.linalg.solve(
            (strengths.T * (votes * predicted * (1 - predicted))) @ strengths + ridge, slope
        )
    return weights


def strengths_of(examples: Sequence[LabelledPlace]) -> _Floats:
    column = {name: at for at, name in enumerate(REASONS)}
    strengths = np.zeros((len(examples), len(column)))
    for row, example in enumerate(examples):
        strengths[row, [column[name] for name in example.strengths]] = list(example.strengths.values())
    return strengths


def print_held_out(samples: Sequence[Sample]) -> None:
    """By each probability from which a finding changes: real typos, planted ones, and terms in 10,000 words."""
    sorts, predicted = [], []
    for tag in sorted({sample.tag for sample in samples}):
        examples = [example for sample in samples if sample.tag == tag for example in sample.examples]
        weights = fitted([sample for sample in samples if sample.tag != tag])
        sorts += [example.sort for example in examples]
        predicted += _probabilities(strengths_of(examples) @ weights).tolist()
    words, totals = sum(sample.words for sample in samples), Counter(sorts)
    print(f"{words:,} words, {totals['real']:,} real typos, {totals['planted']:,} planted")
    print(
        "| From | Real typos caught | Planted | False typos in 10,000 words | Flags that are real |\n"
        + "|---" * 5
        + "|"
    )
    for least in (TYPO_FROM, FAIL_FROM):
        flags = Counter(
            sort for sort, probability in zip(sorts, predicted, strict=True) if probability >= least
        )
        caught = (f"{flags[sort] / totals[sort]:.1%}" for sort in ("real", "planted"))
        real = flags["real"] / (flags["real"] + flags["term"])
        print(f"| {least} | {' | '.join(caught)} | {1e4 * flags['term'] / words:.1f} | {real:.0%} |")


def _probabilities(log_odds: _Floats) -> _Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
