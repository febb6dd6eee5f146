"""Fits the weights of `english.ranking` on real misspellings: `python -m lexicon.build.context.ranking`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from lexicon.build.context.revisions import changes
from lexicon.build.context.sources import FITTED, Revision
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.english.context.fit import log_fits
from spellbayes_lexicon.english.context.model import ContextModel
from spellbayes_lexicon.english.context.reading import read
from spellbayes_lexicon.english.ranking import likeness
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

_CONTEXT_PIECES = 10
_SHRINKAGE = 3.0
_NEWTON_STEPS = 15


class Misspelling(NamedTuple):
    """A word that no dictionary has, and what a later release put in its place."""

    word: str
    fix: str
    left: str
    right: str


def misspellings(revisions: Sequence[Revision]) -> Iterator[Misspelling]:
    lexicon, fillers = Lexicon.shipped(), ContextModel.shipped().fillers
    for paragraph, start, word, fix in (
        change for revision in revisions for change in changes(revision, fillers)
    ):
        is_near = len(word) > 2 and " " not in word and OSA.distance(word, fix) <= min(3, len(fix) // 2)
        if is_near and not lexicon.knows(word) and all(map(lexicon.knows, fix.split())):
            reading = read(paragraph, fillers)
            at = reading.origins[start]
            left, right = reading.pieces[:at][-_CONTEXT_PIECES:], reading.pieces[at + 1 :][:_CONTEXT_PIECES]
            yield Misspelling(word, fix, " ".join(left), " ".join(right))


def main() -> None:
    lexicon = Lexicon.shipped()
    corrector = Corrector(lexicon)
    cases = []
    for word, meant, left, right in misspellings(FITTED):
        before, after = (
            w * w.isalpha() for w in (fold(left).rpartition(" ")[2], fold(right).partition(" ")[0])
        )
        weighed = dict(corrector.weigh(corrector.candidates(word), before, after))
        if meant in weighed:
            fits = log_fits([*weighed], left, right)
            rows = [
                (score, *likeness(word, fix, lexicon), fit)
                for (fix, score), fit in zip(weighed.items(), fits, strict=True)
            ]
            cases.append((np.array(rows), [*weighed].index(meant)))
    weights = np.eye(cases[0][0].shape[1])[0] / 2
    for _ in range(_NEWTON_STEPS):
        gradient, curvature = -_SHRINKAGE * weights, _SHRINKAGE * np.eye(len(weights))
        for evidence, answer in cases:
            odds = np.exp(evidence @ weights - (evidence @ weights).max())
            shares = odds / odds.sum()
            departures = evidence - shares @ evidence
            gradient += departures[answer]
            curvature += (departures.T * shares) @ departures
        weights += 0.7 * np.linalg.solve(curvature, gradient)
    print(
        f"{len(cases)} misspellings. Relative to the corrector's own score: {(weights[1:] / weights[0]).round(2)}"
    )


if __name__ == "__main__":
    main()
