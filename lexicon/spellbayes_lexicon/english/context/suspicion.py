"""What the model and the rules find, before it is worded as a mistake."""

from typing import NamedTuple

SUREST = 5.0
"""In log odds. Even a rule meets texts that it was not made for."""


class Suspicion(NamedTuple):
    """Some tokens, or the gap before one, and what may belong there."""

    start: int
    end: int
    fix: str
    log_odds: float
    kind: int
    log_ratio: float = 0  # how much likelier the fix makes the text
    leans_left: bool = True
