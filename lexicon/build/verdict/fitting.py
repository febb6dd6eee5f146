"""Fits the screen and the verdict, and prints how well they hold on packages that were left out of the fit."""

import json
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon.build.packages import DATA
from lexicon.build.verdict.examples import Example, View, examples_of
from lexicon.build.verdict.sources import PROJECTS
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.english.clues import ALL_CLUES, GLANCE_CLUES, SCREEN_CLUES
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.packing import replace_file
from spellbayes_lexicon.trees import Tree
from spellbayes_lexicon.verdict import FEW_USES, LONG_MISSPELLING, MANY_USES, MODEL_FILE, Judge

_FOLDS = 5
_GLANCE = {"num_iterations": 24, "num_leaves": 40, "learning_rate": 0.45}
_SCREEN = {"num_iterations": 45, "num_leaves": 28, "learning_rate": 0.3}
_VERDICT = {"num_iterations": 260, "num_leaves": 32, "learning_rate": 0.12, "feature_fraction": 0.5}
_PER_DOUBLING = 0.9
"""The slope of a logistic regression on the files that hold a word, rounded."""
_GLANCED_BELOW, _CLEARED_BELOW = -4.0, -3.5
"""It loses about one real typo in 200 that the verdict would have found, and clears most words."""
_CALIBRATED_FROM = 0.2
_SMALL_WORKSPACES = 8, 10
"""In bits, as the clue `workspace_size` has it: about a page, and a few files."""
_VIEW_WEIGHTS = 1.0, 0.4, 0.5
# Where the sign of a clue is known, the trees are held to it.
_FOR_A_TYPO = (
    "odds is_listed fit odds_in_place left_fit right_fit fix_files file_typos typo_rate typo_rate_of_kind"
)
_AGAINST_A_TYPO = """packages files other_form_files siblings contexts code_uses unusual_percent unknown_nearby
    foreign_words is_cut before_apostrophe gives_credit in_credits in_data derivation web_excess is_inflection"""
_Floats = NDArray[np.float64]
_Flags = NDArray[np.bool_]


class Table(NamedTuple):
    """The examples of all packages, a row each."""

    glance: NDArray[np.float32]
    screen: NDArray[np.float32]
    clues: NDArray[np.float32]
    is_typo: _Flags
    is_planted: _Flags
    has_term_near: _Flags
    view: NDArray[np.int64]
    weight: _Floats
    package: NDArray[np.int64]
    word: NDArray[np.str_]

    def column(self, clue: str) -> NDArray[np.float32]:
        return self.clues[:, ALL_CLUES.index(clue)]


def build() -> None:
    with ProcessPoolExecutor() as pool:
        table = joined([table_of(number, own) for number, own in enumerate(pool.map(examples_of, PROJECTS))])
    predicted = held_out(table)
    shift = calibration(table, predicted)
    write(table, shift)
    print_figures(table, _shifted(predicted, shift))


def table_of(package: int, examples: Sequence[Example]) -> Table:
    return Table(
        glances([example.word for example in examples]),
        np.array([(*example.screen[0], *example.screen[1]) for example in examples], np.float32),
        np.array([example.clues for example in examples], np.float32),
        np.array([example.is_typo for example in examples]),
        np.array([example.is_planted for example in examples]),
        np.array([example.has_term_near for example in examples]),
        np.array([example.view for example in examples]),
        np.array([example.weight * _VIEW_WEIGHTS[example.view] for example in examples]),
        np.full(len(examples), package),
        np.array([example.word for example in examples]),
    )


def glances(words: Sequence[str]) -> NDArray[np.float32]:
    judge = Judge(Corrector(Lexicon.shipped()))
    rows = {word: [*chain(*judge.glance_clues(word))] for word in set(words)}
    return np.array([rows[word] for word in words], np.float32)


def joined(tables: Sequence[Table]) -> Table:
    return Table._make(map(np.concatenate, zip(*tables, strict=True)))


def write(table: Table, shift: float) -> None:
    glance, screen, verdict = _fit(table, np.ones(len(table.weight), np.bool_))
    model = {
        "clues": ALL_CLUES,
        "per_doubling": _PER_DOUBLING,
        "glanced_below": _GLANCED_BELOW,
        "cleared_below": _CLEARED_BELOW,
        "glance": _trees(glance),
        "screen": _trees(screen),
        "verdict": [_shift_tree(shift), *_trees(verdict)],
    }
    replace_file(DATA / MODEL_FILE, json.dumps(model, separators=(",", ":")).encode() + b"\n")


def _shift_tree(shift: float) -> Tree:
    """The shift is measured on whole projects. A few lines are being written just now, and keep the planted odds."""
    size, whole, half = ALL_CLUES.index("workspace_size"), round(shift, 2), round(shift / 2, 2)
    return [size, _SMALL_WORKSPACES[1], [size, _SMALL_WORKSPACES[0], 0.0, half, half], whole, whole]


def held_out(table: Table) -> _Floats:
    """Each example's probability under trees that were fitted without its package."""
    predicted = np.zeros(len(table.weight))
    for fold in range(_FOLDS):
        left_out = table.package % _FOLDS == fold
        glance, screen, verdict = _fit(table, ~left_out)
        judged = left_out & _passes(table, glance, screen)
        predicted[judged] = verdict.predict(table.clues[judged])
    return predicted


def calibration(table: Table, predicted: _Floats) -> float:
    """What to add to the log odds, since planted typos make typos seem commoner than they are in real projects."""
    is_typo, best = _by_word(table, predicted)
    doubted = best > _CALIBRATED_FROM
    shift: float = min(
        np.arange(-2, 1, 0.05).tolist(),
        key=lambda shift: abs(_shifted(best[doubted], shift).sum() - is_typo[doubted].sum()),
    )
    return shift


def _shifted(probabilities: _Floats, log_odds: float) -> _Floats:
    shifted: _Floats = probabilities / (probabilities + (1 - probabilities) * np.exp(-log_odds))
    return shifted


def _by_word(table: Table, predicted: _Floats) -> tuple[_Flags, _Floats]:
    """The packages as they are, with each word counted once a package, at its likeliest place."""
    rows = np.flatnonzero(table.view == View.AS_IT_IS)
    rows = rows[np.argsort(-predicted[rows], kind="stable")]
    _, firsts = np.unique(np.char.add(table.word[rows], table.package[rows].astype(str)), return_index=True)
    return table.is_typo[rows[firsts]], predicted[rows[firsts]]


def print_figures(table: Table, predicted: _Floats) -> None:
    is_typo, best = _by_word(table, predicted)
    print("| Probability | Words | Mean predicted | Typos |\n|---|---|---|---|")
    for low, high in pairwise((0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1.0)):
        band = (best >= low) & (best < high)
        print(
            f"| {low:.0%} to {high:.0%} | {band.sum():,} | {best[band].mean():.1%} | {is_typo[band].mean():.1%} |"
        )
    print("\n| `fail-from` | Failing words that are typos | Typos that fail |\n|---|---|---|")
    for least in (0.3, 0.5, 0.7, 0.9, 0.95):
        print(f"| {least} | {is_typo[best >= least].mean():.1%} | {(best >= least)[is_typo].mean():.1%} |")


def _fit(table: Table, rows: _Flags) -> tuple[Any, Any, Any]:
    screened = rows & (table.view != View.IN_PIECES) & ~(table.has_term_near & table.is_planted)
    spread = -_PER_DOUBLING * _doublings(table)[screened]
    glance = _boosted(table, screened, table.glance, GLANCE_CLUES, _GLANCE, spread)
    screen = _boosted(table, screened, table.screen, SCREEN_CLUES, _SCREEN, spread)
    judged = rows & _passes(table, glance, screen)
    return glance, screen, _boosted(table, judged, table.clues, ALL_CLUES, _VERDICT, None)


def _passes(table: Table, glance: Any, screen: Any) -> _Flags:
    """`Judge.most_uses`, for all rows at once."""
    uses = np.clip(table.column("places") + table.column("code_uses"), 1, MANY_USES)
    is_listed, is_rare = table.column("is_listed") > 0, np.exp2(_doublings(table)).round() <= FEW_USES
    spread = _PER_DOUBLING * (_doublings(table) + np.log2(uses))
    passes: _Flags = is_listed | (glance.predict(table.glance, raw_score=True) >= _GLANCED_BELOW)
    passes &= screen.predict(table.screen, raw_score=True) - spread >= _CLEARED_BELOW
    passes |= is_listed & (is_rare | (table.column("length") >= LONG_MISSPELLING))
    passes |= table.has_term_near & is_rare & (uses <= FEW_USES)
    return passes


def _doublings(table: Table) -> _Floats:
    doublings: _Floats = np.log2(np.exp2(table.column("files"), dtype=np.float64) - 1)
    return doublings


def _boosted(
    table: Table,
    rows: _Flags,
    values: NDArray[np.float32],
    clues: Sequence[str],
    size: Any,
    offset: _Floats | None,
) -> Any:
    import lightgbm

    signs = [(clue in _FOR_A_TYPO.split()) - (clue in _AGAINST_A_TYPO.split()) for clue in clues]
    options = {"objective": "binary", "monotone_constraints": signs, "min_data_in_leaf": 40, "lambda_l2": 5}
    options |= {"deterministic": True, "num_threads": 1, "seed": 0, "verbose": -1, "max_bin": 63}
    options |= {"monotone_constraints_method": "intermediate"}
    data = lightgbm.Dataset(values[rows], table.is_typo[rows], weight=table.weight[rows], init_score=offset)
    return lightgbm.train(options | size, data)


def _trees(booster: Any) -> list[Tree]:
    def converted(node: dict[str, Any]) -> tuple[Tree, float, float]:
        """The tree, its mean value, and the weight of the examples in it."""
        if "leaf_value" in node:
            return round(node["leaf_value"], 4), node["leaf_value"], node.get("leaf_count", 1)
        (low, low_mean, below), (high, high_mean, above) = (
            converted(node["left_child"]),
            converted(node["right_child"]),
        )
        mean = (low_mean * below + high_mean * above) / (below + above)
        return (
            [node["split_feature"], round(node["threshold"], 4), low, high, round(mean, 4)],
            mean,
            below + above,
        )

    return [converted(tree["tree_structure"])[0] for tree in booster.dump_model()["tree_info"]]
