"""Fits the screen to pass the planted mistakes that the network can tell, and little else."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexicon.build.context.perceptrons import exported, minimise, perceptron
from lexicon.build.context.planting import plant
from lexicon.build.context.sources import FITTED
from lexicon.build.context.unseen import current_texts
from spellbayes_lexicon.english.context.model import ContextModel, file_name
from spellbayes_lexicon.english.context.network import EMBEDDING
from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.screen import AROUND, TRAITS, screened_tokens
from spellbayes_lexicon.english.context.symbols import GAP
from spellbayes_lexicon.tables import Arrays, map_arrays

_PASSED_SHARES = 0.018, 0.012  # of sound words and gaps. The network's time in a batch is in proportion.
_TOLD_FROM = -3.5  # the log odds, by the network and the error model, from which a mistake may be reported
_OWN_TRAITS = 3000  # the commonest symbols have traits of their own, besides those of their embedding
_HIDDEN = 48
_STEPS = 8000
_BATCH = 1024
_TRAIT_STEPS = 16  # traits are rounded to this fraction, so that the file compresses


def fit_screen(model: ContextModel) -> Arrays:
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    sound_rows, wrong_rows, outputs = [], [], []
    for reading, is_fresh in current_texts(FITTED, model.fillers):
        tokens = screened_tokens(reading)
        if len(tokens) < 1000:
            continue
        sound_rows.append(_rows(model, reading, tokens[is_fresh[tokens]][::2]))
        planted, holes, fixes = plant(reading, model.fillers, model.slips, random)
        if proposals := model.proposer.propose(planted, holes):
            is_told = proposals.log_ratios + model.slips.log_rates(proposals.slips) > _TOLD_FROM
            told = proposals.holes[is_told & (model.slips.fixes[proposals.slips] == fixes[proposals.holes])]
            if len(told):
                wrong_rows.append(_rows(model, planted, holes.starts[told]))
                outputs.append(holes.written[told] == GAP)
    sound, wrong = torch.from_numpy(np.concatenate(sound_rows)), torch.from_numpy(np.concatenate(wrong_rows))
    output = torch.from_numpy(np.concatenate(outputs)).long()[:, None]

    network = map_arrays(file_name("network"))
    embeddings = torch.tensor(
        np.asarray(network["embeddings"]).reshape(-1, EMBEDDING) * np.asarray(network["scales"])[:, None]
    )
    known = torch.cat([embeddings / embeddings.std(), _rarities(model, len(embeddings))], 1)
    projection = torch.nn.Linear(known.shape[1], TRAITS)
    layers = perceptron(len(AROUND) * TRAITS + sound.shape[1] - len(AROUND), _HIDDEN, 2)

    own = torch.nn.Embedding(
        _OWN_TRAITS + 1, TRAITS, _OWN_TRAITS, _weight=torch.zeros(_OWN_TRAITS + 1, TRAITS)
    )

    def traits_of(symbols: Tensor) -> Tensor:
        result: Tensor = projection(functional.embedding(symbols, known)) + own(
            symbols.clamp(max=_OWN_TRAITS)
        )
        return result

    def scores(rows: Tensor) -> Tensor:
        traits = traits_of(rows[:, : len(AROUND)].long()).flatten(1)
        result: Tensor = layers(torch.cat([traits, rows[:, len(AROUND) :] / 4], 1))
        return result

    def loss() -> Tensor:
        chosen = torch.randint(len(wrong), (_BATCH // 4,))
        missed = functional.softplus(-scores(wrong[chosen]).gather(1, output[chosen])).mean()
        return missed + functional.softplus(scores(sound[torch.randint(len(sound), (_BATCH,))])).sum(1).mean()

    minimise(loss, [*projection.parameters(), own.weight, *layers.parameters()], _STEPS, decay=0.01)
    with torch.no_grad():
        thresholds = scores(sound[::20]).quantile(1 - torch.tensor(_PASSED_SHARES), 0).diagonal()
        passed = ((scores(wrong[::5]) - thresholds).gather(1, output[::5]) > 0).float().mean()
        traits = (traits_of(torch.arange(len(known))) * _TRAIT_STEPS).round() / _TRAIT_STEPS
    print(f"The screen passes {passed:.1%} of {len(wrong):,} planted mistakes that the network can tell.")
    scales = np.r_[np.ones(len(AROUND) * TRAITS), np.full(sound.shape[1] - len(AROUND), 4)]
    return {
        "traits": traits.numpy().ravel().data,
        **exported("screen", layers, 0 * scales, scales, 1, -thresholds.numpy()),
    }


def _rarities(model: ContextModel, symbols: int) -> Tensor:
    return torch.tensor(model.fillers.log_frequencies[:symbols, None] / 2 + 5)


def _rows(model: ContextModel, reading: TokenizedText, tokens: np.ndarray) -> np.ndarray:
    return np.concatenate(model.glance.at(reading, tokens), 1, dtype=np.float32)
