"""Trains the network that fills a gap, on the manuals and on everyday text. It reads the index, and needs torch."""

import numpy as np
import torch
from torch.nn import functional

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, LINE_END, alphabet
from spellbayes_lexicon.chinese.confusions import COMMON, confusions
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grams import BITS
from spellbayes_lexicon.chinese.index import ChineseArrays
from spellbayes_lexicon.chinese.network import SIDE, GapNetwork, Gaps, filler_numbers
from spellbayes_lexicon.discovery.ngrams import Floats, Integers

from .sample import sample
from .sources import MANUALS, text_of
from .tables import save

_INPUT, _HIDDEN, _OUTPUT = 48, 384, 64
_BATCH, _STEPS = 2048, 10_000
_RIVALS = 768  # drawn for each batch, in place of all the fillers
_LEARNING_RATE, _DECAY = 4e-3, 0.05
_EVERYDAY_SHARE = 0.3
_SIZE_EXPONENT = 0.6  # a manual's share grows more slowly than its size, so that the largest does not rule
_CUT_SHARE = 0.03  # of the sides, which end early as those of a wrapped line do
_CHUNK = 100  # batches drawn at once
_MOST_STEPS = 63  # of a stored weight, either way: more would only compress worse

_Weights = dict[str, torch.Tensor]


def build() -> None:
    manuals = [alphabet().encode(text_of(manual)).symbols for manual in MANUALS]
    save("network", _in_bytes(train(sample(alphabet()), manuals)))


def train(everyday: Integers, manuals: list[Integers]) -> _Weights:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    texts = [everyday, *manuals]
    sizes = np.array([len(text) for text in manuals]) ** _SIZE_EXPONENT
    shares = np.append(_EVERYDAY_SHARE, (1 - _EVERYDAY_SHARE) * sizes / sizes.sum())
    fillers = COMMON + len(confusions()[1].written.sorted)
    uses = np.bincount(_draw(texts, shares, 2_000_000, random)[1], minlength=fillers) + 1.0
    as_rival = torch.tensor(uses**0.75 / (uses**0.75).sum(), dtype=torch.float32)

    weights = _initial(np.log(uses / uses.sum()))
    groups = [{"params": [w], "weight_decay": _DECAY * ("bias" not in name)} for name, w in weights.items()]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, _STEPS, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    for step in range(0, _STEPS, _CHUNK):
        gaps, answers = _draw(texts, shares, _CHUNK * _BATCH, random)
        columns = [torch.tensor(column, dtype=torch.int64) for column in (*gaps, answers)]
        total = 0.0
        for batch in torch.randperm(len(answers)).tensor_split(_CHUNK):
            loss = _loss(weights, as_rival, *(column[batch] for column in columns))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"step {step + _CHUNK:,}: loss {total / _CHUNK:.3f}", flush=True)
    return weights


def _initial(log_frequency: Floats) -> _Weights:
    inputs = 2 * SIDE * _INPUT
    weights = {
        "symbols": 0.3 * torch.randn(COMMON, _INPUT),
        "tags": 0.1 * torch.randn(len(general_words().tag_names), _INPUT),
        "first": torch.randn(inputs, _HIDDEN) / inputs**0.5,
        "first_bias": torch.zeros(2, _HIDDEN),
        "second": torch.randn(_HIDDEN, _OUTPUT) / _HIDDEN**0.5,
        "output": 0.05 * torch.randn(len(log_frequency), _OUTPUT),
        "output_bias": torch.tensor(log_frequency, dtype=torch.float32),
    }
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _draw(
    texts: list[Integers], shares: Floats, count: int, random: np.random.Generator
) -> tuple[Gaps, Integers]:
    """Gaps with their fillers: one at each character drawn, and one more where a listed word starts there."""
    width = 2 * SIDE + 2
    starts = (
        random.integers(len(t) - width, size=int(s * count)) for t, s in zip(texts, shares, strict=True)
    )
    rows = np.vstack([t[start[:, None] + np.arange(width)] for t, start in zip(texts, starts, strict=True)])
    for places in (range(SIDE), range(SIDE + 1, width)):
        cut = np.flatnonzero(random.random(len(rows)) < _CUT_SHARE)
        rows[cut, random.choice(places, len(cut))] = LINE_END
    rows = rows[rows[:, SIDE] >= FIRST_CHARACTER].astype(np.int64)
    words = filler_numbers(rows[:, SIDE] << BITS | rows[:, SIDE + 1])
    with_word = np.flatnonzero(words > COMMON)
    at = np.append(np.arange(len(rows)), with_word) * width + SIDE
    gaps = Gaps.of(rows.ravel(), at, np.repeat([1, 2], [len(rows), len(with_word)]))
    return gaps, np.append(filler_numbers(rows[:, SIDE]), words[with_word])


def _loss(
    weights: _Weights,
    as_rival: torch.Tensor,
    symbols: torch.Tensor,
    tags: torch.Tensor,
    size: torch.Tensor,
    answers: torch.Tensor,
) -> torch.Tensor:
    """A sampled softmax, on the scores that `GapNetwork.gains` works out."""
    context = _rows(weights["symbols"], symbols) + functional.pad(_rows(weights["tags"], tags), (0, 0, 0, 1))
    bias = functional.one_hot(size - 1, 2).float() @ weights["first_bias"]
    state = torch.addmm(bias, context.flatten(1), weights["first"]).relu_() @ weights["second"]
    rivals = torch.multinomial(as_rival, _RIVALS, replacement=True)
    offset = weights["output_bias"] - as_rival.log()
    right = (state * _rows(weights["output"], answers)).sum(1) + offset[answers]
    wrong = torch.addmm(offset[rivals], state, _rows(weights["output"], rivals).T).logsumexp(1)
    return functional.softplus(wrong - right).mean()


def _rows(table: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    """Its gradient is several times quicker than that of plain indexing."""
    return table.index_select(0, rows.flatten()).view(*rows.shape, -1)


def _in_bytes(weights: _Weights) -> ChineseArrays:
    arrays: ChineseArrays = {}
    for name in GapNetwork._fields:
        values = weights[name].detach().numpy()
        step = np.abs(values).max(axis=-1, keepdims=True) / _MOST_STEPS
        arrays |= {name: np.rint(values / step).astype(np.int8), f"{name}_step": step}
    return arrays


if __name__ == "__main__":
    build()
