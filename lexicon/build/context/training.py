"""Trains the network. It takes 40 minutes, and goes on from its last checkpoint if it was stopped."""

import time
from collections.abc import Iterator
from math import log

import numpy as np
import torch
from torch import Tensor

from lexicon.build.context.corpus import SymbolCorpus
from lexicon.build.context.inflections import inflections
from lexicon.build.context.prose import WORK
from lexicon.build.context.torch_network import COMMONEST, Weights, add_gradients, exported, initial_weights
from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.network import EMBEDDING, windows
from spellbayes_lexicon.english.context.symbols import EDGE, FIRST_WORD, GAP, HYPHENATED
from spellbayes_lexicon.tables import Arrays

CHECKPOINT = WORK / "network.pt"

_STEPS = 4400
# The rates fall toward nothing at this step. Training up to it would give a somewhat better network.
_COLD_STEP = 9000
_COOLING_STEPS = 7000
_WARMING_STEPS = 50
_HOLES_AT_ONCE = 512  # what fits the processor's cache
_BATCHES_A_STEP = 16
_SAMPLED = 256
_MOST_FORMS = 6
_GAP_SHARE = 0.3  # of the places between tokens, these many are learned from
_MATRIX_RATE, _TABLE_RATE = 0.012, 0.008
_MATRIX_DECAY, _TABLE_DECAY = 0.03, 0.02
_MOMENTUM = 0.9
_CONTEXT_WORDS = 600


def train_network(corpus: SymbolCorpus, fillers: Fillers) -> Arrays:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    starts, lengths, answers = _holes(corpus, fillers)
    counts = torch.from_numpy(np.bincount(answers, minlength=int(fillers.symbols.max()) + 1)) + 0.01
    saved = torch.load(CHECKPOINT) if CHECKPOINT.exists() else None
    weights: Weights = (
        saved["weights"]
        if saved
        else initial_weights(_first_embeddings(corpus, len(counts)), (counts / counts.sum()).log())
    )
    for weight in weights.values():
        weight.requires_grad_().grad = torch.zeros_like(weight)
    matrices = {
        name: weight for name, weight in weights.items() if name.startswith(("up", "down")) or name == "entry"
    }
    momenta = (
        saved["momenta"] if saved else {name: torch.zeros_like(weight) for name, weight in matrices.items()}
    )
    groups = [
        {"params": [weights["embeddings"]], "weight_decay": _TABLE_DECAY, "peak": _TABLE_RATE},
        {"params": [weights["biases"]], "weight_decay": 0, "peak": _TABLE_RATE},
        {"params": [weights[name] for name in ("shapes", "entry_bias", "exit")], "peak": _TABLE_RATE / 5},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.995), fused=True)
    if saved:
        adam.load_state_dict(saved["adam"])
    forms, edges = _forms(fillers, len(counts)), np.flatnonzero(corpus.symbols == EDGE)
    order = np.random.default_rng(0).permutation(np.arange(len(starts), dtype=np.int32))
    rivals, losses = _rivals(counts), []
    print(f"{len(starts):,} holes", flush=True)
    for step in range(saved["step"] + 1 if saved else 0, _STEPS):
        size = _HOLES_AT_ONCE * _BATCHES_A_STEP
        chosen = order.take(np.arange(step * size, (step + 1) * size), mode="wrap")
        places = windows(edges, starts[chosen].astype(np.int64), starts[chosen] + lengths[chosen])
        columns = (corpus.symbols[places], corpus.shapes[places], forms[answers[chosen]])
        batches = (torch.from_numpy(column).long().chunk(_BATCHES_A_STEP) for column in columns)
        losses += [
            add_gradients(weights, around, shapes, own, *next(rivals))
            for around, shapes, own in zip(*batches, strict=True)
        ]
        pace = min((step + 1) / _WARMING_STEPS, 1, (_COLD_STEP - step) / _COOLING_STEPS)
        for group in adam.param_groups:
            group["lr"] = pace * group["peak"]
        adam.step()
        for name, matrix in matrices.items():
            _orthogonal_step(matrix, momenta[name], pace * _MATRIX_RATE)
        adam.zero_grad(set_to_none=False)
        if (step + 1) % 100 == 0:
            print(f"step {step + 1}, {time.process_time():.0f} s: {torch.stack(losses).mean(0)}", flush=True)
            losses.clear()
            state = {"step": step, "weights": weights, "momenta": momenta, "adam": adam.state_dict()}
            torch.save(state, CHECKPOINT.with_suffix(".part"))
            CHECKPOINT.with_suffix(".part").replace(CHECKPOINT)
    return finished(weights)


def finished(weights: Weights) -> Arrays:
    biases = weights["biases"].detach().clone()
    biases[GAP] -= log(_GAP_SHARE)
    return exported(weights | {"biases": biases})


def _holes(corpus: SymbolCorpus, fillers: Fillers) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where each word, chosen gap and pair starts, its length, and its symbol."""
    symbols = corpus.symbols
    words = np.flatnonzero(corpus.is_fresh & corpus.is_word & (corpus.shapes != HYPHENATED)).astype(np.int32)
    chosen = np.random.default_rng(0).random(len(symbols), np.float32) < _GAP_SHARE
    gaps = np.flatnonzero(corpus.is_fresh & chosen & ((symbols != EDGE) | (np.roll(symbols, 1) != EDGE)))
    pairs = fillers.pairs_of(corpus.fillers[words], corpus.fillers[words + 1])
    has_symbol = (pairs > 0) & (fillers.symbols[pairs] == pairs)
    return (
        np.concatenate([gaps.astype(np.int32), words, words[has_symbol]]),
        np.arange(3, dtype=np.uint8).repeat([len(gaps), len(words), has_symbol.sum()]),
        np.concatenate([np.full(len(gaps), GAP, np.uint16), symbols[words], pairs[has_symbol]]),
    )


def _forms(fillers: Fillers, symbols: int) -> np.ndarray:
    """For each symbol: itself, then the other forms of its stem. No symbol is in two families."""
    numbers = {fillers.texts.at(number): number for number in range(FIRST_WORD, symbols)}
    forms = np.zeros((symbols, _MOST_FORMS), np.int32)
    forms[:, 0] = np.arange(symbols)
    families = [sorted(numbers[form] for form in family) for family in inflections(numbers).values()]
    taken: set[int] = set()
    for family in sorted(families, key=lambda family: (-len(family), family)):
        free = [number for number in family if number not in taken][:_MOST_FORMS]
        taken.update(free)
        for at, number in enumerate(free):
            forms[number, : len(free)] = np.roll(free, -at)
    return forms


def _rivals(counts: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    shares = counts[COMMONEST:] ** 0.75
    shares /= shares.sum()
    while True:
        for drawn in torch.multinomial(shares, 1000 * _SAMPLED, replacement=True).chunk(1000):
            chances = torch.cat([torch.zeros(COMMONEST), (shares[drawn] * _SAMPLED).log()])
            yield torch.cat([torch.arange(COMMONEST), drawn + COMMONEST]), chances


def _first_embeddings(corpus: SymbolCorpus, symbols: int) -> Tensor:
    """The main components of each symbol's affinity to its neighbours, which saves the first hours of training."""
    places = np.flatnonzero(corpus.is_fresh[:-2])[::2]
    middles = corpus.symbols[places].astype(np.int64) * _CONTEXT_WORDS
    tables = []
    for offset in (-2, -1, 1, 2):
        neighbours = np.minimum(corpus.symbols[places + offset], _CONTEXT_WORDS - 1)
        seen = np.bincount(middles + neighbours, minlength=symbols * _CONTEXT_WORDS).reshape(symbols, -1)
        tables.append(
            torch.from_numpy(np.sqrt(seen / (seen.sum(1, keepdims=True) + 1))).float() / abs(offset)
        )
    table = torch.cat(tables, 1)
    vectors, strengths, _ = torch.svd_lowrank(table - table.mean(0), EMBEDDING, niter=3)
    embeddings: Tensor = vectors * strengths.sqrt()
    return 0.3 * embeddings / embeddings.std() + 0.02 * torch.randn_like(embeddings)


def _orthogonal_step(matrix: Tensor, momentum: Tensor, rate: float) -> None:
    """A step of Muon (Jordan and others, 2024). PyTorch's own works in a precision that is slow on most CPUs."""
    assert matrix.grad is not None
    momentum.mul_(_MOMENTUM).add_(matrix.grad)
    update = matrix.grad + _MOMENTUM * momentum
    is_tall = update.shape[0] > update.shape[1]
    update = (update.T if is_tall else update) / (update.norm() + 1e-9)
    for _ in range(5):
        square = update @ update.T
        update = torch.addmm(
            update, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), update, beta=3.4445
        )
    matrix.detach().mul_(1 - rate * _MATRIX_DECAY).sub_(update.T if is_tall else update, alpha=rate)
    matrix.grad.zero_()
