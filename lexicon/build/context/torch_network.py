"""The network of `english.context.network` in PyTorch, with its loss."""

from math import sqrt

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from spellbayes_lexicon.english.context.network import (
    BLOCKS,
    EMBEDDING,
    FAR_EMBEDDING,
    GATES,
    NEAR,
    OFFSETS,
    WIDTH,
)
from spellbayes_lexicon.english.context.symbols import SHAPES
from spellbayes_lexicon.tables import Arrays

Weights = dict[str, Tensor]

COMMONEST = 160  # these symbols are in every softmax; the others are sampled
# Most of a word's surprise is its topic. These give more weight to the choices that mistakes are about.
_FORM_WEIGHT = 1.5
_SMALL_WORD_WEIGHT = 0.7
_NORMALISING_WEIGHT = 0.05


def initial_weights(embeddings: Tensor, biases: Tensor) -> Weights:
    def matrix(rows: int, columns: int, gain: float = 1) -> Tensor:
        return torch.randn(rows, columns) * (gain / sqrt(rows))

    weights = {
        "embeddings": embeddings,
        "biases": biases,
        "shapes": torch.randn(SHAPES, EMBEDDING) * 0.1,
        "entry": matrix(NEAR * EMBEDDING + (len(OFFSETS) - NEAR) * FAR_EMBEDDING, WIDTH, 2),
        "entry_bias": torch.zeros(WIDTH),
        "exit": matrix(WIDTH, EMBEDDING, 0.1),
    }
    for at in range(BLOCKS):
        weights |= {f"up{at}": matrix(WIDTH, 2 * GATES), f"down{at}": matrix(GATES, WIDTH, 0.3)}
    return weights


def add_gradients(
    weights: Weights, around: Tensor, shapes: Tensor, forms: Tensor, rivals: Tensor, rival_chances: Tensor
) -> Tensor:
    """Learns from some holes, and gives the three losses: of all symbols, of forms, and of small words.

    `forms` has each hole's true symbol, then the other forms of its stem, or 0. `rivals` has the commonest
    symbols and then sampled ones, and `rival_chances` the logarithm of how often each is expected there.
    """
    table = weights["embeddings"]
    # Rows are taken out by hand, since autograd would make a whole table of zeros for each look-up.
    wanted = (around[:, :NEAR], around[:, NEAR:], forms, rivals)
    sizes = (EMBEDDING, FAR_EMBEDDING, EMBEDDING, EMBEDDING)
    rows = [
        table.detach()[:, :size]
        .index_select(0, symbols.reshape(-1))
        .view(*symbols.shape, size)
        .requires_grad_()
        for symbols, size in zip(wanted, sizes, strict=True)
    ]
    looks = functional.one_hot(shapes, SHAPES).float()
    near = rows[0] + looks[:, :NEAR] @ weights["shapes"]
    far = rows[1] + looks[:, NEAR:] @ weights["shapes"][:, :FAR_EMBEDDING]
    state = torch.addmm(
        weights["entry_bias"], torch.cat([near.flatten(1), far.flatten(1)], 1), weights["entry"]
    )
    for at in range(BLOCKS):
        gate, value = (_normalised(state) @ weights[f"up{at}"]).chunk(2, 1)
        state = torch.addmm(state, gate.relu() * value, weights[f"down{at}"])
    expected = _normalised(state) @ weights["exit"]

    true = forms[:, 0]
    of_forms = (rows[2] * expected[:, None]).sum(2) + weights["biases"][forms] - 1e4 * (forms == 0)
    of_rivals = torch.addmm(weights["biases"][rivals] - rival_chances, expected, rows[3].T)
    of_true, is_common = of_forms[:, 0], true < COMMONEST
    common = of_rivals[:, :COMMONEST].logsumexp(1)
    sampled = of_rivals[:, COMMONEST:].masked_fill(rivals[COMMONEST:] == true[:, None], -30).logsumexp(1)
    everything = torch.stack([common, sampled, of_true.masked_fill(is_common, -30)]).logsumexp(0)
    losses = torch.stack(
        [everything - of_true, of_forms.logsumexp(1) - of_true, (common - of_true) * is_common]
    )
    means = losses.mean(1)
    loss = means[0] + _FORM_WEIGHT * means[1] + _SMALL_WORD_WEIGHT * means[2]
    torch.autograd.backward(loss + _NORMALISING_WEIGHT * everything.square().mean())
    assert table.grad is not None
    for symbols, taken, size in zip(wanted, rows, sizes, strict=True):
        assert taken.grad is not None
        padded = functional.pad(taken.grad.reshape(-1, size), (0, EMBEDDING - size))
        table.grad.index_add_(0, symbols.reshape(-1), padded)
    return means.detach()


def exported(weights: Weights) -> Arrays:
    """The arrays of `Network`."""
    arrays = {name: weight.detach().numpy() for name, weight in weights.items()}
    embeddings = arrays.pop("embeddings")
    arrays["scales"] = np.abs(embeddings).max(1, keepdims=True) / 63
    # Half precision in a full number needs no conversion when it is read, and compresses.
    arrays = {name: array.astype(np.float16).astype(np.float32) for name, array in arrays.items()}
    arrays["embeddings"] = np.round(embeddings / arrays["scales"]).astype(np.int8)
    return {name: array.ravel().data for name, array in arrays.items()}


def _normalised(state: Tensor) -> Tensor:
    return state * (state.square().mean(1, keepdim=True) + 1e-6).rsqrt()
