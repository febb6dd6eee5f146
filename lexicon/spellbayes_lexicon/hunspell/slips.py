"""The error model for any language: P(typed | intended), given that a word is mistyped.

Each edit is of one kind, such as a lost accent or a neighbouring key, and has that kind's rate. The rates are
counted in real misspellings of many languages. What is particular to one comes from its dictionary.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise, permutations

from rapidfuzz.distance import Levenshtein

from spellbayes_lexicon.hunspell.letters import bare, is_vowel
from spellbayes_lexicon.weights import shipped_weights

MODEL = "hunspell-slips"
AT_START, AT_END, FURTHER = "at-start", "at-end", "further-edit"
"""Factors that apply besides an edit's kind."""
ACCENT_LOST = "accent-lost"
_LOG_ANOTHER_ACCENT_LOST = -0.4
"""Whoever leaves out one accent most often has none on the keyboard."""
_STRAY = frozenset({"near-key-added", "vowel-added", "consonant-added", "near-key", "other-letter"})
_REACH = 3
"""A stray letter is most often an echo: one that was typed just before, or is about to be."""
_KEYBOARDS = (
    "qwertyuiop asdfghjklñ zxcvbnm",
    "qwertzuiopü asdfghjklöä yxcvbnm",
    "йцукенгшщзхъ фывапролджэ ячсмитьбю",
    "йцукенгшщзхї фівапролджє ячсмитьбю",
    ";ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
)
_SOUNDS = "bv vw bp dt ckq gk gj csz sx fv mn iyj lr бп вф дт гкх жшщ чщ зсц еэ ьъ ий ао еия ηιυ οω σς"


class HunspellSlips:
    """Scores misspellings. `confusions` are pairs of typed and intended letters, `key_rows` runs of keys."""

    def __init__(self, confusions: Iterable[tuple[str, str]] = (), key_rows: Iterable[str] = ()) -> None:
        self._confusions = confusions
        self._key_rows = key_rows
        self._kinds = lru_cache(4096)(self._kinds_of_stretch)

    def log_probability(self, intended: str, typed: str) -> float:
        rates = shipped_weights(MODEL)
        total, has_lost_accent = -rates[FURTHER], False
        for kind, place in self.edits(intended, typed):
            if kind == ACCENT_LOST and has_lost_accent:
                total += _LOG_ANOTHER_ACCENT_LOST
            else:
                total += rates[kind] + rates[FURTHER] + (rates[place] if place else 0)
            has_lost_accent |= kind == ACCENT_LOST
        return min(total, 0.0)

    def edits(self, intended: str, typed: str) -> list[tuple[str, str]]:
        """The kind of each edit, with `AT_START`, `AT_END` or nothing. Accents go astray anywhere."""
        found = []
        for at, left, meant, got, right in _stretches(f"^{intended}$", f"^{typed}$"):
            place = AT_START if left == "^" else AT_END if right == "$" else ""
            for kind in self._kinds(left, meant, got, right):
                if kind in _STRAY and len(got) == 1 and got in intended[max(at - _REACH, 0) : at + _REACH]:
                    kind = "echo-replacing" if meant else "echo-added"
                found.append((kind, "" if kind.startswith("accent") else place))
        return found

    def _kinds_of_stretch(self, left: str, meant: str, got: str, right: str) -> tuple[str, ...]:
        if len(meant) <= 1 >= len(got) or (bare(meant) == bare(got) and len(meant) != len(got)):
            return (self._kind(left, meant, got, right),)
        if meant == got[::-1]:
            return ("swapped" if len(meant) == 2 else "exchanged",)
        if len(meant) == len(got) and sorted(meant) == sorted(got) and meant[1:-1] == got[1:-1]:
            return ("exchanged",)
        if (got, meant) in self._listed:
            return ("listed-confusion",)
        # Several edits that touch. Lining up letters without their accents keeps é opposite e.
        at_end = not (meant and got and bare(meant[0]) == bare(got[0])) and bare(meant[-1:]) == bare(got[-1:])
        if at_end:
            parts = (left, meant[:-1], got[:-1], meant[-1]), (meant[-2:-1] or left, meant[-1], got[-1], right)
        else:
            parts = (
                (left, meant[:1], got[:1], meant[1:2] or right),
                (meant[:1] or left, meant[1:], got[1:], right),
            )
        return tuple(kind for part in parts if part[1] != part[2] for kind in self._kinds(*part))

    def _kind(self, left: str, meant: str, got: str, right: str) -> str:
        if not got:
            if not meant.isalpha():
                return "space-lost" if meant == " " else "mark-lost"
            if meant in (left, right):
                return "double-lost"
            return "vowel-lost" if is_vowel(meant) else "consonant-lost"
        if not meant:
            if bare(got) in (bare(left), bare(right)):
                return "vowel-doubled" if is_vowel(got) else "consonant-doubled"
            if (got, left) in self._keys or (got, right) in self._keys:
                return "near-key-added"
            return "vowel-added" if is_vowel(got) else "consonant-added"
        if bare(meant) == bare(got):
            return (
                ACCENT_LOST
                if got == bare(got)
                else "accent-added"
                if meant == bare(meant)
                else "accent-wrong"
            )
        if (bare(got), bare(meant)) in _ALIKE or (got, meant) in _ALIKE or (got, meant) in self._listed:
            return "similar-sound"
        if is_vowel(meant) and is_vowel(got):
            return "other-vowel"
        return "near-key" if (got, meant) in self._keys else "other-letter"

    @cached_property
    def _listed(self) -> frozenset[tuple[str, str]]:
        return frozenset(self._confusions)

    @cached_property
    def _keys(self) -> frozenset[tuple[str, str]]:
        pairs = {pair for row in self._key_rows for pair in pairwise(row)}
        for keyboard in _KEYBOARDS:
            rows = keyboard.split()
            pairs.update(pair for row in rows for pair in pairwise(row))
            for upper, lower in pairwise(rows):
                pairs.update(zip(upper, lower, strict=False), zip(upper[1:], lower, strict=False))
        return frozenset(pairs | {(second, first) for first, second in pairs})


_ALIKE = frozenset(pair for group in _SOUNDS.split() for pair in permutations(group, 2))


def _stretches(intended: str, typed: str) -> Iterator[tuple[int, str, str, str, str]]:
    """Where each stretch that differs starts, and it between its neighbours. Letters that changed places are one."""
    spans: list[tuple[int, int, int, int]] = []
    for kind, start, end, typed_start, typed_end in Levenshtein.opcodes(intended, typed).as_list():
        if kind == "equal":
            continue
        if spans:
            first, last, typed_first, _ = spans[-1]
            meant, got = intended[first:end], typed[typed_first:typed_end]
            is_exchange = 1 < len(meant) <= 4 and got == meant[-1] + meant[1:-1] + meant[0]
            if last == start or is_exchange:
                spans[-1] = first, end, typed_first, typed_end
                continue
        spans.append((start, end, typed_start, typed_end))
    for start, end, typed_start, typed_end in spans:
        meant, got = intended[start:end], typed[typed_start:typed_end]
        yield start - 1, intended[start - 1 : start], meant, got, intended[end : end + 1]
