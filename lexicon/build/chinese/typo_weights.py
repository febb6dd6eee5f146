"""Fits the weights of Chinese typos: `python -m lexicon.build.chinese.typo_weights`.

The examples are the corrections that the checker proposes in manuals that its models have not seen, with typos
planted in them. Each manual is read as one large workspace, as many small ones, and as none.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, alphabet
from spellbayes_lexicon.chinese.fixes import TRUST, TYPO_MODEL, OpenText
from spellbayes_lexicon.chinese.names import open_offsets
from spellbayes_lexicon.chinese.typo_signs import STYLE
from spellbayes_lexicon.chinese.usage import Usage, no_usage

from .fitting import Lesson, fit_signs, save_weights
from .planting import TYPOS_PER_10_000, PlantedSlip, planted_copies
from .sources import HELD_OUT, text_of

# These four are not fitted. They were chosen on the books that docs/models.md names: on the typos that people
# fixed in them, and on what is found in them as they are.
_CHOSEN = {STYLE: -1.8, TRUST: 0.3}
_LIFTS = {"broken_word": 1.5, "doubled": 1.5}
"""Added after the fit. The manuals hold real typos of these two sorts, which the fit takes for correct text."""

_WORKSPACES = ((250_000, 0.5), (15_000, 0.25), (0, 0.25))  # characters, and share of the votes
_ROUNDS = 16  # of planting. Each is sparse, or the workspace would vouch for its typos
_NEAR = 2  # characters from a typo, within which any correction competes with the right one


def build() -> None:
    random = np.random.default_rng(0)
    lessons = [lesson for manual in HELD_OUT for lesson in _lessons(text_of(manual), random)]
    weights = fit_signs(lessons, _CHOSEN) | _CHOSEN
    save_weights(TYPO_MODEL, weights | {name: weights[name] + lift for name, lift in _LIFTS.items()})


def _lessons(clean: str, random: np.random.Generator) -> Iterator[Lesson]:
    """What is proposed anywhere in the clean text, and then around the typos of each planting."""
    plantings = list(islice(planted_copies(clean, random), _ROUNDS))
    planted = Counter(slip.sort for _, slips in plantings for slip in slips)
    characters = np.count_nonzero(alphabet().symbols(clean) >= FIRST_CHARACTER)
    votes = {sort: rate * characters / 10_000 / planted[sort] for sort, rate in TYPOS_PER_10_000.items()}
    for size, share in _WORKSPACES:
        for text, slips in ((clean, None), *plantings):
            step = size or len(text)
            for start in range(0, len(text), step):
                part = text[start : start + step]
                usage = Usage.of([part]) if size else no_usage()
                if slips is None:
                    lessons = _of_clean_text(part, usage)
                else:
                    own = [s._replace(at=s.at - start) for s in slips if start + _NEAR <= s.at < start + step]
                    lessons = _of_typos(part, own, usage, votes)
                # The manuals are no guide to matters of style.
                yield from (
                    each._replace(votes=share * each.votes * (each.signs[STYLE] == 0)) for each in lessons
                )


def _of_clean_text(text: str, usage: Usage) -> Iterator[Lesson]:
    for proposed, found in OpenText.of(text, open_offsets(text)).examined(usage, 0):
        yield Lesson(found.signs, np.zeros(len(proposed.at), np.bool_), np.ones(len(proposed.at)))


def _of_typos(
    text: str, slips: Sequence[PlantedSlip], usage: Usage, votes: Mapping[str, float]
) -> Iterator[Lesson]:
    nearby = {at: s for s in slips for at in range(s.at - _NEAR, s.at + len(s.written) + _NEAR)}
    is_open = open_offsets(text) & np.isin(np.arange(len(text) + 1), list(nearby))
    readable = OpenText.of(text, is_open)
    for proposed, found in readable.examined(usage, 0):
        places = readable.offsets[proposed.at].tolist()
        is_right = []
        for at, size, meant in zip(
            places, proposed.size.tolist(), alphabet().spell(proposed.meant), strict=True
        ):
            slip = nearby[at]
            start, end = slip.at - _NEAR, slip.at + len(slip.written)
            right = text[start : slip.at] + slip.meant + text[end : end + _NEAR]
            is_right.append(text[start:at] + meant + text[at + size : end + _NEAR] == right)
        yield Lesson(found.signs, np.array(is_right), np.array([votes[nearby[at].sort] for at in places]))


if __name__ == "__main__":
    build()
