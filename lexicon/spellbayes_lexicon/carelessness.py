"""How much likelier a real-word mistake is in one body of text than in most, judging by its plainest ones."""

from math import exp, log

PLAIN_FROM = 0.95
"""The probability from which a suspect counts as a mistake."""
MOST_CARELESS = 2.0

_MOST_CAREFUL = -1.5
# Different plain mistakes a word in the libraries whose proposals were labelled. Most applications have fewer.
_USUAL_RATE = 3e-4  # see `python -m lexicon.build.context.accuracy`
_TRUST_IN_USUAL_RATE = 3  # as a number of mistakes, so that a short text shows little


def carelessness(plain_mistakes: int, words: int) -> float:
    """What to add to the log odds of each mistake in a text of so many words."""
    ratio = (plain_mistakes + _TRUST_IN_USUAL_RATE) / (words * _USUAL_RATE + _TRUST_IN_USUAL_RATE)
    return min(max(log(ratio), _MOST_CAREFUL), MOST_CARELESS)


def shifted(probability: float, log_odds: float) -> float:
    odds = probability / (1 - probability) * exp(log_odds)
    return odds / (1 + odds)
