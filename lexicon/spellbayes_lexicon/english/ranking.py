"""A second look at a misspelling's few best corrections, with evidence that is too slow for a batch's hot path."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA, Indel

from spellbayes_lexicon.english.search import sound
from spellbayes_lexicon.english.word_index import WordIndex

# In the order of `likeness`. `python -m lexicon.build.context.ranking` fits them on programmers' slips of the
# finger. Here rarity and sound weigh more than they do there, for those who spell by ear.
_WEIGHTS = (0.9, -1.6, -1.2, -0.4, -0.4)
_FIT_WEIGHT = 0.73
_LOG_RARE = -13.0
_OUT_OF_REACH = 9.0  # no context lifts a correction that is this far behind the best


def likeness(word: str, fix: str, lexicon: WordIndex) -> tuple[float, ...]:
    """What the error model, which takes one edit at a time, does not see."""
    owner = fix.removesuffix("'s")
    return (
        min(lexicon.log_frequency(owner) - _LOG_RARE, 0)
        if lexicon.knows(fix)
        else 0,  # misspellers use common words
        word[0] != fix[0] and not _start_alike(word, fix),
        OSA.distance(sound(word), sound(fix)),
        Indel.distance(sorted(word), sorted(fix)),  # letters too many or too few, in whatever order
        len(set(word) - set(fix)),
    )


def _start_alike(word: str, fix: str) -> bool:
    """Whether different letters stand for one consonant, as in `fisiks` and `kat`."""
    return {word[0], fix[0]} <= {*"fpckqsxzgj"} and sound(word)[:1] == sound(fix)[:1]


def reranked(
    word: str, weighed: Sequence[tuple[str, float]], lexicon: WordIndex, left: str, right: str
) -> list[tuple[str, float]]:
    """Corrections with their log weights, best first. The model of context is loaded only if it could matter."""
    scores = {
        fix: score
        + sum(weight * value for weight, value in zip(_WEIGHTS, likeness(word, fix, lexicon), strict=True))
        for fix, score in weighed
    }
    best = max(scores.values(), default=0)
    rivals = [fix for fix, score in scores.items() if score > best - _OUT_OF_REACH]
    if len(rivals) > 1 and any(map(str.isalpha, left + right)):
        from spellbayes_lexicon.english.context.fit import log_fits

        gains = {
            fix: _FIT_WEIGHT * fit for fix, fit in zip(rivals, log_fits(rivals, left, right), strict=True)
        }
        # The context only shifts weight among the rivals: the best of them keeps the best score.
        shift = best - max(scores[fix] + gain for fix, gain in gains.items())
        scores.update({fix: scores[fix] + gain + shift for fix, gain in gains.items()})
    return sorted(scores.items(), key=lambda item: -item[1])
