"""How much likelier a real-word mistake is in one body of text than in most, judging by its plainest ones."""

from math import exp, log

PLAIN_FROM = 0.95
"""The probability from which a suspect counts as a mistake."""
MOST_CARELESS = 1.75

_MOST_CAREFUL = -1.75
# The different plain mistakes a word at which the odds stay as they are. It is over twice what most projects have
# (`python -m lexicon.build.context.accuracy`): at their own rate, under 90% of the failing findings were real.
_NEUTRAL_RATE = 6.5e-4
_TRUST_IN_NEUTRAL_RATE = 3  # as a number of mistakes, so that a short text shows little


def carelessness(plain_mistakes: int, words: int) -> float:
    """What to add to the log odds of each mistake in a text of so many words."""
    ratio = (plain_mistakes + _TRUST_IN_NEUTRAL_RATE) / (words * _NEUTRAL_RATE + _TRUST_IN_NEUTRAL_RATE)
    return min(max(log(ratio), _MOST_CAREFUL), MOST_CARELESS)


def shifted(probability: float, log_odds: float) -> float:
    odds = probability / (1 - probability) * exp(log_odds)
    return odds / (1 + odds)
