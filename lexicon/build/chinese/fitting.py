"""Fits a logistic regression on named signs, and writes its weights."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.regression import SignColumns
from spellbayes_lexicon.discovery.ngrams import Flags, Floats
from spellbayes_lexicon.packing import replace_file

from ..packages import DATA

_RIDGE = 0.1
_ROUNDS = 20


class Lesson(NamedTuple):
    """Some cases to learn from. A sign that is left out is 0."""

    signs: SignColumns
    is_true: Flags
    votes: Floats


def fit_signs(lessons: Sequence[Lesson], fixed: Mapping[str, float]) -> dict[str, float]:
    """By Newton's method with a ridge penalty. The weights in `fixed` stay as they are."""
    names = list(dict.fromkeys(name for lesson in lessons for name in lesson.signs))
    signs = np.vstack(
        [np.column_stack([each.signs.get(name, 0 * each.votes) for name in names]) for each in lessons]
    )
    is_true = np.concatenate([lesson.is_true for lesson in lessons])
    votes = np.concatenate([lesson.votes for lesson in lessons])
    weights = np.array([fixed.get(name, 0.0) for name in names])
    is_free = np.array([name not in fixed for name in names])
    free = signs[:, is_free]
    for _ in range(_ROUNDS):
        predicted = 0.5 + 0.5 * np.tanh(signs @ weights / 2)
        slope = free.T @ (votes * (predicted - is_true)) + _RIDGE * weights[is_free]
        curvature = (free.T * (votes * predicted * (1 - predicted))) @ free + _RIDGE * np.eye(len(slope))
        weights[is_free] -= np.linalg.solve(curvature, slope)
    return dict(zip(names, weights.tolist(), strict=True))


def save_weights(model: str, weights: Mapping[str, float]) -> None:
    rounded = {name: round(weight, 3) for name, weight in sorted(weights.items())}
    replace_file(DATA / f"{model}.json", (json.dumps(rounded, indent=1) + "\n").encode())
