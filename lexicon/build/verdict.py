"""Fits the verdict's weights, and prints how well its probabilities hold on projects left out of the fit.

The positive examples are planted typos, and those that the projects had already. All the projects' other
unknown words are the negative ones.
"""

import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon.build.packages import DATA, Package
from lexicon.build.verdict_sources import PROJECTS
from lexicon.build.verdict_typos import copy_sources, plant
from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.spelling.detector import Spelling
from spellbayes.detectors.spelling.sightings import with_file_clues
from spellbayes.settings.snapshot import Settings
from spellbayes.workspace.index import open_index
from spellbayes.workspace.project import Project
from spellbayes.workspace.screening import reread
from spellbayes.workspace.workers import Workers
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.verdict import LONG_MISSPELLING, MOST_LIFT

TYPOS_PER_WORD = 1 / 1000
"""The prior: text as it is being written, before anyone has read it over."""

_REAL_TYPOS = frozenset(
    Path(__file__).with_name("verdict_real_typos.txt").read_text("utf-8").splitlines()[1:]
)
_MOST_VOTES = 5
"""However often a project uses a word, it weighs as this many places at most."""
_RIDGE = 1.0
_FOLDS = 5
_UNCAPPED_SHARE = 0.8
_Floats = NDArray[np.float64]


class Example(NamedTuple):
    is_typo: bool
    weight: float
    of_word: dict[str, float]
    of_place: dict[str, float]
    project: int


def build() -> None:
    examples = [
        example for number, package in enumerate(PROJECTS) for example in examples_of(number, package)
    ]
    names = sorted({name for example in examples for name in example.of_word | example.of_place})
    weights = fit(examples, names)
    rounded = {name: round(weight, 3) for name, weight in weights.items()}
    (DATA / "verdict.json").write_text(json.dumps(rounded, indent=1) + "\n", encoding="utf-8")
    print_calibration(examples, held_out(examples, names))


def examples_of(number: int, package: Package) -> Iterator[Example]:
    rng = random.Random(package.name)
    with tempfile.TemporaryDirectory() as scratch, Workers(processes=1) as workers:
        folder = Path(scratch)
        planted = plant(folder, copy_sources(package.unpacked(), folder, rng), rng)
        with open_index(Project(folder, Settings.load(None)), workers, use_cache=False) as index:
            texts = {path: reread(index.root + path, index.files[path].encoding) for path in index.paths}
    notes = (
        Document(text, Policy(), path).reading().notes.get(Spelling.name, ()) for path, text in texts.items()
    )
    readings = list(map(with_file_clues, notes))
    checker = Spelling(Policy(), index.evidence, {})
    judge, lexicon = checker.verdicts, Lexicon.shipped()
    places = Counter(sighting.word for reading in readings for _, sighting in reading)
    assessed = {word: judge.assess(word) for word in places}
    of_word = {w: judge.word_evidence(w, *assessed[w][1:]) | judge.spread_evidence(w) for w in places}
    for reading in readings:
        for _, sighting in reading:
            word = sighting.word
            # Short words on the list of misspellings are often abbreviations.
            is_real = word in _REAL_TYPOS or (len(word) >= LONG_MISSPELLING and lexicon.is_misspelling(word))
            is_typo = is_real or word in planted.typos
            weight = min(_MOST_VOTES / places[word], 1.0)
            weight *= TYPOS_PER_WORD * planted.checked_words / planted.places if is_typo else 1
            of_place = judge.place_evidence(
                assessed[word], sighting.left, sighting.right, checker.clues(sighting)
            )
            yield Example(is_typo, weight, of_word[word], of_place, number)


def fit(examples: Sequence[Example], names: Sequence[str]) -> dict[str, float]:
    """Logistic regression with a ridge penalty, by Newton's method."""
    of_word, of_place = _matrices(examples, names)
    evidence = of_word + of_place
    is_typo = np.array([example.is_typo for example in examples])
    votes = np.array([example.weight for example in examples])
    weights = np.zeros(len(names))
    for _ in range(25):
        predicted = _probabilities(evidence @ weights)
        slope = evidence.T @ (votes * (predicted - is_typo)) + _RIDGE * weights
        curvature = (evidence.T * (votes * predicted * (1 - predicted))) @ evidence + _RIDGE * np.eye(
            len(names)
        )
        weights -= np.linalg.solve(curvature, slope)
    most_lift = float(np.quantile((of_place @ weights)[is_typo], _UNCAPPED_SHARE))
    return dict(zip(names, weights.tolist(), strict=True)) | {MOST_LIFT: most_lift}


def held_out(examples: Sequence[Example], names: Sequence[str]) -> _Floats:
    """Each example's probability under weights that were fitted without its project."""
    folds = np.array([example.project % _FOLDS for example in examples])
    of_word, of_place = _matrices(examples, names)
    log_odds = np.zeros(len(examples))
    for fold in range(_FOLDS):
        fitted = fit([example for example in examples if example.project % _FOLDS != fold], names)
        weights = np.array([fitted[name] for name in names])
        log_odds[folds == fold] = (of_word @ weights + np.minimum(of_place @ weights, fitted[MOST_LIFT]))[
            folds == fold
        ]
    return _probabilities(log_odds)


def print_calibration(examples: Sequence[Example], predicted: _Floats) -> None:
    is_typo = np.array([example.is_typo for example in examples])
    votes = np.array([example.weight for example in examples])
    print("| Probability | Places | Mean predicted | Typos |\n|---|---|---|---|")
    for low, high in pairwise((0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1.0)):
        band = (predicted > low) & (predicted <= high)
        mean, share = (np.average(values[band], weights=votes[band]) for values in (predicted, is_typo))
        print(f"| {low:.0%} to {high:.0%} | {band.sum():,} | {mean:.1%} | {share:.1%} |")


def _matrices(examples: Sequence[Example], names: Sequence[str]) -> tuple[_Floats, _Floats]:
    column = {name: at for at, name in enumerate(names)}
    matrices = np.zeros((2, len(examples), len(names)))
    for row, example in enumerate(examples):
        for matrix, evidence in zip(matrices, (example.of_word, example.of_place), strict=True):
            matrix[row, [column[name] for name in evidence]] = list(evidence.values())
    return matrices[0], matrices[1]


def _probabilities(log_odds: _Floats) -> _Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
