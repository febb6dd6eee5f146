"""Scripts, accents, and letters that look alike."""

import unicodedata
from collections import Counter
from functools import lru_cache

LATIN = "LATIN"
_LIGATURES = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ", "ґ": "г"}
_VOWELS = frozenset("aeiouyаеиоуыэюяіїєъαεηιουω")
# Latin letters, and their twins in the same order. A word is folded by now, so capitals' twins count too.
TWINS = {
    "CYRILLIC": ("abcehijkmopstxy", "авсеніјкморѕтху"),
    "GREEK": ("abehikmnoptuvxyz", "αβεηικμνορτυνχυζ"),
}


class _Bare(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        base = unicodedata.normalize("NFD", letter)[0]
        self[code] = _LIGATURES.get(letter) or (base if base < "\u0500" else letter)
        return self[code]


_BARE = _Bare()


def bare(text: str) -> str:
    """Folded text without its accents: "größe" is "grosse"."""
    return text if text.isascii() else text.translate(_BARE)


def unstressed(written: str) -> str:
    """Without marks of stress that no dictionary lists: any in Cyrillic, and a Greek word's second."""
    first, *rest = unicodedata.normalize("NFD", written).split("\u0301")
    kept = {"CYRILLIC": 0, "GREEK": 1}.get(main_script(first), len(rest))
    return unicodedata.normalize("NFC", "\u0301".join([first, *rest[:kept]]) + "".join(rest[kept:]))


def is_vowel(letter: str) -> bool:
    return bare(letter)[:1] in _VOWELS


@lru_cache(maxsize=4096)
def script_of_letter(letter: str) -> str:
    """Such as "LATIN" or "CYRILLIC"; empty for what is no letter."""
    return unicodedata.name(letter, "").partition(" ")[0] if letter.isalpha() else ""


def scripts_of(word: str) -> set[str]:
    return {LATIN} if word.isascii() else set(map(script_of_letter, word)) - {""}


def main_script(text: str) -> str:
    counts = Counter(filter(None, map(script_of_letter, text)))
    return max(counts, key=counts.__getitem__, default=LATIN)


def in_one_script(word: str) -> list[str]:
    """What a folded word of mixed scripts may stand for: "чacть", with a Latin a and c, for "часть"."""
    scripts = scripts_of(word)
    readings = []
    for script in sorted(scripts & TWINS.keys()) if LATIN in scripts else ():
        latin, other = TWINS[script]
        readings += [word.translate(str.maketrans(latin, other)), word.translate(str.maketrans(other, latin))]
    return [reading for reading in readings if len(scripts_of(reading)) == 1]
