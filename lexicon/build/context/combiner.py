"""Fits the combiner, which turns the evidence for a fix into the probability that the fix is needed.

Known mistakes, planted and real, are set against the proposals in the projects' current text, which is
mostly sound. That ranks the proposals. The labels alone say what a rank is
worth, since the number of planted mistakes is arbitrary.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexicon.build.context.labels import place_name, verdicts
from lexicon.build.context.perceptrons import exported, minimise, perceptron
from lexicon.build.context.planting import plant
from lexicon.build.context.revisions import changes
from lexicon.build.context.sources import FITTED, Revision
from lexicon.build.context.unseen import Mended, as_mended, current_texts
from spellbayes_lexicon.english.context.combiner import combiner_input
from spellbayes_lexicon.english.context.model import ContextModel
from spellbayes_lexicon.english.context.proposals import PLAIN_EVIDENCE
from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.screen import Holes
from spellbayes_lexicon.english.context.slips import SLIP_KINDS
from spellbayes_lexicon.tables import Arrays

_HIDDEN = 48, 24
_STEPS = 3000
_BATCH = 512
# Beside the current text's weight of 1.
_PLANTED_WEIGHT, _REAL_WEIGHT, _LABELS_WEIGHT = 0.2, 0.005, 0.15
_WORTH = {"wrong": 1.0, "other": 0.35, "sound": 0.0}  # a real mistake with the wrong fix is of some use
_FOLDS = 3
_SHRINKAGE = 1e-3
# In log odds. The labels are of earlier models' likeliest proposals, so they flatter the rest. Of model-labelled
# findings in five other projects, a third were real between 0.5 and 0.7, and two thirds between 0.7 and 0.9.
_CAUTION = 0.45
_NOISE = 0.7  # in standard deviations of each input, since real and labelled examples are few


class Examples(NamedTuple):
    """Rows of the combiner's input, each followed by the kind of its slip."""

    current: np.ndarray
    names: list[str]  # of the rows in `current`, as `labels.tsv` has them
    planted: np.ndarray
    real: np.ndarray


def fit_combiner(model: ContextModel) -> Arrays:
    return fit(gather(model, FITTED))


def gather(model: ContextModel, revisions: Sequence[Revision]) -> Examples:
    random = np.random.default_rng(1)
    current, names, planted = [], [], []
    for reading, is_fresh in current_texts(revisions, model.fillers):
        if found := _proposed(model, reading):
            holes, fixes, rows = found
            fresh = np.flatnonzero(is_fresh[holes.starts])
            current.append(rows[fresh])
            names += [
                place_name(reading, holes.starts[at], holes.ends[at], model.fillers.texts.at(fixes[at]))
                for at in fresh
            ]
            planted += _mending(model, plant(reading, model.fillers, model.slips, random))
    made = [change for revision in revisions for change in changes(revision, model.fillers)]
    real = _mending(model, as_mended(made, model.fillers))
    return Examples(np.concatenate(current), names, np.concatenate(planted), np.concatenate(real))


def fit(examples: Examples) -> Arrays:
    """The perceptron is too sure of itself on new text, and makes too little of the channel.

    So each label is judged by a perceptron that was fitted without it, and a logistic regression on those
    judgements and on the first columns of the evidence has the last word.
    """
    by_place = verdicts()
    said = np.array([by_place.get(name, "") for name in examples.names])
    is_labelled = said != ""
    folds = np.random.default_rng(0).integers(_FOLDS, size=len(said))
    judgements = np.zeros(len(said), np.float32)
    for is_kept_back in (is_labelled & (folds == fold) for fold in range(_FOLDS)):
        layers, means, scales = _fitted(examples, np.where(is_kept_back, "", said))
        inputs = torch.from_numpy((examples.current[is_kept_back, :-1] - means) / scales)
        judgements[is_kept_back] = layers(inputs).detach().numpy()[:, 0]
    rows = torch.from_numpy(np.c_[judgements, examples.current[:, :PLAIN_EVIDENCE]][is_labelled])
    labels = _worth(said[is_labelled])[:, None]
    line = torch.nn.Linear(rows.shape[1], 1)

    def surprise() -> Tensor:
        result: Tensor = functional.binary_cross_entropy_with_logits(line(rows), labels)
        return result

    minimise(lambda: surprise() + _SHRINKAGE * line.weight.square().sum(), line.parameters(), 6000, decay=0)
    weights, shift = line.weight.detach().numpy()[0], float(line.bias.detach())
    print(f"{len(labels):,} labels, loss {surprise().detach():.3f}: weights {weights.round(2)}, {shift:+.2f}")
    arrays = exported("combiner", *_fitted(examples, said), float(weights[0]), shift - _CAUTION)
    return {**arrays, "plain_weights": weights[1:].copy().data}


def _fitted(examples: Examples, said: np.ndarray) -> tuple[torch.nn.Sequential, np.ndarray, np.ndarray]:
    """The layers, and the means and scales of their input. `said` is the verdict on each current proposal."""
    torch.manual_seed(0)
    means, scales = examples.planted[:, :-1].mean(0), examples.planted[:, :-1].std(0) + 0.2
    is_labelled = said != ""
    parts = (
        examples.current[np.isin(said, ("", "sound"))],
        examples.current[is_labelled],
        examples.planted,
        examples.real,
    )
    current, labelled, planted, real = map(torch.from_numpy, parts)
    labels = _worth(said[is_labelled])
    centre, spread = torch.from_numpy(means), torch.from_numpy(scales)
    layers = perceptron(len(means), *_HIDDEN, 1)
    # For each kind of slip, ln (known mistakes / those in the current text).
    surplus = torch.ones(len(SLIP_KINDS), requires_grad=True)

    def log_odds(rows: Tensor) -> Tensor:
        inputs = (rows[:, :-1] - centre) / spread
        result: Tensor = layers(inputs + _NOISE * torch.randn_like(inputs))[:, 0]
        return result

    def drawn(rows: Tensor, size: int) -> tuple[Tensor, Tensor]:
        """For some of the rows, the log odds of being a mistake, and of being a known one."""
        rows = rows[torch.randint(len(rows), (size,))]
        wrong = log_odds(rows)
        return wrong, wrong + surplus[rows[:, -1].long()]

    def loss() -> Tensor:
        wrong, known = drawn(current, 2 * _BATCH)
        # A proposal in the current text counts as sound only as far as it seems so.
        of_current = (functional.softplus(known) * (1 - wrong.detach().sigmoid())).mean()
        of_planted, of_real = (
            functional.softplus(-drawn(rows, size)[1]).mean()
            for rows, size in ((planted, _BATCH), (real, _BATCH // 8))
        )
        chosen = torch.randint(len(labels), (_BATCH // 2,))
        of_labels = functional.binary_cross_entropy_with_logits(log_odds(labelled[chosen]), labels[chosen])
        return of_current + _PLANTED_WEIGHT * of_planted + _REAL_WEIGHT * of_real + _LABELS_WEIGHT * of_labels

    minimise(loss, [*layers.parameters(), surplus], _STEPS, decay=0.1)
    return layers, means, scales


def _worth(said: np.ndarray) -> Tensor:
    return torch.tensor([_WORTH[verdict] for verdict in said])


def _proposed(model: ContextModel, reading: TokenizedText) -> tuple[Holes, np.ndarray, np.ndarray] | None:
    """The hole, the fix and the row of each proposal."""
    holes = model.screen.holes(reading, reading.judged())
    proposals = holes and model.proposer.propose(reading, holes)
    if not holes or not proposals:
        return None
    rows = np.c_[combiner_input(proposals, model.screen.traits), model.slips.kinds[proposals.slips]]
    return Holes(*(column[proposals.holes] for column in holes)), model.slips.fixes[proposals.slips], rows


def _mending(model: ContextModel, mended: Mended) -> list[np.ndarray]:
    """The rows of the proposals that are right."""

    def keys(holes: Holes, fixes: np.ndarray) -> np.ndarray:
        result: np.ndarray = (
            holes.starts.astype(np.int64) << 32 | holes.written.astype(np.int64) << 16 | fixes
        )
        return result

    found = _proposed(model, mended.reading)
    return [found[2][np.isin(keys(*found[:2]), keys(mended.holes, mended.fixes))]] if found else []
