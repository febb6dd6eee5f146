"""The error model: P(typed | intended), given that a word is mistyped.

The two words are aligned, and each stretch in which they differ is an edit α → β between a left and a
right letter (Brill and Moore, 2000). An edit's rate starts as how often α became β in real misspellings.
It is then scaled by how much more often than expected that happened after this left letter, before this
right letter, and between both; the word's edges count as letters, which gives the position. A keyboard
model is mixed in, so that every slip of a finger is possible even if nobody has listed it.
"""

from functools import lru_cache
from math import log
from unicodedata import normalize

from rapidfuzz.distance import OSA, Levenshtein

from spellbayes_lexicon.tables import Arrays, HashTable

Change = tuple[str, str, str, str]  # left letter, intended, typed, right letter

LONGEST_EDIT = 3
_KEYBOARD_SHARE = 0.2
_CONTEXT_SMOOTHING = 2.0
_LOG_FURTHER_EDIT = -0.5

# Five kinds of slip are equally likely at each of about seven letters; a key has a few neighbours.
_SLIP = 1 / 35
_NEIGHBOURING_KEY = _SLIP / 3
_ANY_KEY = _SLIP / 150
_WRONG_ACCENT = 0.5
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PLACES = {key: (row, column + row / 2) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}


def edits(intended: str, typed: str) -> list[Change]:
    """The stretches in which two words differ. `^` and `$` stand for the edges of the word."""
    intended, typed = f"^{intended}$", f"^{typed}$"
    spans: list[tuple[int, int, int, int]] = []
    for operation in Levenshtein.editops(intended, typed).as_list():
        kind, start, typed_start = operation[:3]
        end, typed_end = start + (kind != "insert"), typed_start + (kind != "delete")
        if spans:
            first, last, typed_first, _ = spans[-1]
            # An alignment may show a swap as an insertion and a deletion around one letter.
            if last == start or (
                last + 1 == start and intended[first:end] == typed[typed_first:typed_end][::-1]
            ):
                spans[-1] = first, end, typed_first, typed_end
                continue
        spans.append((start, end, typed_start, typed_end))
    found = []
    for start, end, typed_start, typed_end in spans:
        meant, got = intended[start:end], typed[typed_start:typed_end]
        # Either letter of a double may be the one dropped or added. Always blame the second.
        if meant + got == intended[end : end + 1]:
            start, end = start + 1, end + 1
        found.append((intended[start - 1 : start], meant, got, intended[end : end + 1]))
    return found


def edit_keys(edit: Change) -> tuple[str, str, str, str]:
    """The names under which an edit is counted: alone, with its left letter, its right one, and both."""
    left, intended, typed, right = edit
    core = f"[{intended}>{typed}]"
    return core, left + core, core + right, left + core + right


class Channel:
    def __init__(self, arrays: Arrays) -> None:
        self._edits = HashTable(arrays, "edits")
        self._chances = HashTable(arrays, "chances")  # how often each substring was there to be mistyped
        self._rate = lru_cache(maxsize=1 << 14)(self._compute_rate)

    def log_probability(self, intended: str, typed: str) -> float:
        best = self._log_aligned(intended, typed)
        # Beside another edit, an alignment often fails to show a swap as one. So each swap is also undone first.
        if 1 < (distance := OSA.distance(intended, typed)) < Levenshtein.distance(intended, typed):
            for at in range(len(typed) - 1):
                undone = typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :]
                if OSA.distance(intended, undone) < distance:
                    swap = f"^{undone}"[at], undone[at : at + 2], typed[at : at + 2], f"{undone}$"[at + 2]
                    best = max(
                        best, self._log_aligned(intended, undone) + log(self._rate(swap)) + _LOG_FURTHER_EDIT
                    )
        return best

    def _log_aligned(self, intended: str, typed: str) -> float:
        found = edits(intended, typed)
        return sum(map(log, map(self._rate, found))) + _LOG_FURTHER_EDIT * (len(found) - 1)

    def _compute_rate(self, edit: Change) -> float:
        left, intended, typed, right = edit
        learned = (1 - _KEYBOARD_SHARE) * self._learned_rate(edit)
        if len(intended) <= 1 and len(typed) <= 1:
            return learned + _KEYBOARD_SHARE * _slip_rate(edit)
        if len(intended) == 2 and intended == typed[::-1]:
            return learned + _KEYBOARD_SHARE * _SLIP
        # A longer stretch may also be several small edits that happen to touch.
        rate = 1.0
        padded = left + intended + right
        for at in range(max(len(intended), len(typed))):
            place = min(at, len(intended))
            before, letter = padded[place : place + 1], intended[at : at + 1]
            after = padded[place + len(letter) + 1 :][:1]
            rate *= self._rate((before, letter, typed[at : at + 1], after))
        return learned + rate

    def _learned_rate(self, edit: Change) -> float:
        left, intended, _, right = edit
        alone, after_left, before_right, between = edit_keys(edit)
        count = self._edits.get(alone)
        if not count:
            return 0.0
        rate = count / max(count, self._chances.get(intended))
        rate *= self._lift(after_left, left + intended, rate) * self._lift(
            before_right, intended + right, rate
        )
        return min(rate * self._lift(between, left + intended + right, rate), 0.5)

    def _lift(self, key: str, context: str, rate: float) -> float:
        expected = rate * self._chances.get(context)
        return (self._edits.get(key) + _CONTEXT_SMOOTHING) / (expected + _CONTEXT_SMOOTHING)


def _slip_rate(edit: Change) -> float:
    left, intended, typed, right = edit
    if not typed:
        return _SLIP
    if intended:
        if not intended.isascii() and normalize("NFD", intended)[0] == normalize("NFD", typed)[0]:
            return _WRONG_ACCENT
        return _NEIGHBOURING_KEY if _adjacent(intended, typed) else _ANY_KEY
    if typed in (left, right):
        return _SLIP
    if typed in " -'":
        return _NEIGHBOURING_KEY
    return _NEIGHBOURING_KEY if _adjacent(left, typed) or _adjacent(right, typed) else _ANY_KEY


def _adjacent(key: str, other: str) -> bool:
    if key not in _PLACES or other not in _PLACES:
        return False
    (row, column), (other_row, other_column) = _PLACES[key], _PLACES[other]
    return abs(row - other_row) <= 1 and abs(column - other_column) <= 1
