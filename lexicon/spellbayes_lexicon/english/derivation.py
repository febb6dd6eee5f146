"""Reads a word as a known stem with regular affixes, by the rules of English spelling.

Suffixes are undone by guessing the stem and spelling the word again from it. That is what tells
`uppercased` from `commited`: the rules, or a rival form in the lexicon, say `committed`.
"""

import re
from collections.abc import Iterator
from math import log

from spellbayes_lexicon.english.marks import IRREGULAR, NAME
from spellbayes_lexicon.english.word_index import WordIndex

# Roughly each affix's share of the derived words that programmers coin.
_SUFFIXES = {
    "s": 0.3, "ed": 0.1, "ing": 0.08, "er": 0.08, "able": 0.05, "ability": 0.01, "ize": 0.01, "ise": 0.002,
    "ify": 0.005, "ation": 0.005, "ly": 0.01, "ness": 0.015, "less": 0.008, "ful": 0.001, "ish": 0.004,
    "like": 0.005, "wise": 0.003, "or": 0.004, "ion": 0.002, "ment": 0.0005, "ity": 0.001,
}  # fmt: skip
_PREFIXES = {
    "un": 0.07, "re": 0.05, "sub": 0.04, "non": 0.03, "pre": 0.03, "de": 0.015, "multi": 0.015, "auto": 0.015,
    "over": 0.008, "under": 0.003, "mis": 0.004, "post": 0.004, "inter": 0.003, "intra": 0.001, "co": 0.002,
    "super": 0.004, "meta": 0.004, "semi": 0.001, "pseudo": 0.002, "micro": 0.002, "hyper": 0.001,
}  # fmt: skip
_ENDS_WITH_SUFFIX = tuple(_SUFFIXES)
_STARTS_WITH_PREFIX = tuple(_PREFIXES)
# Latinate suffixes go only with stems that end so.
_STEM_ENDINGS = {
    "ation": ("ize", "ise"),
    "ion": ("ate",),
    "or": ("ate", "ct", "ss"),
    "ity": ("al", "ic", "ive", "ar"),
}
_SHORTEST_STEM = 3
_MOST_AFFIXES = 3
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu|^)[aeiou][bdfgklmnprtv]$")
_ONE_SYLLABLE = re.compile(r"(?:qu|[^aeiouy])*[aeiou][^aeiouy]")
_INFLECTED = re.compile(r"(?:[^sui]s|..[^e]ed|..ly)$")


def derivations(word: str, lexicon: WordIndex, affixes: int = _MOST_AFFIXES) -> Iterator[tuple[int, float]]:
    """The number of each stem that the word can come from, with ln P of the affixes that it takes."""
    for stem, share in _one_affix_less(word, lexicon):
        number = lexicon.number(stem)
        if lexicon.marks[number] & lexicon.dialect_mark:
            if not lexicon.marks[number] & NAME or len(stem) > 4:
                yield number, log(share)
        elif affixes > 1:
            for root, log_share in derivations(stem, lexicon, affixes - 1):
                yield root, log_share + log(share)


def stems(word: str, lexicon: WordIndex) -> set[str]:
    """What it is without one affix or two, known or not."""
    once = {stem for stem, _ in _one_affix_less(word, lexicon)}
    return once.union(stem for shorter in once for stem, _ in _one_affix_less(shorter, lexicon))


def _one_affix_less(word: str, lexicon: WordIndex) -> Iterator[tuple[str, float]]:
    if word.startswith(_STARTS_WITH_PREFIX):
        for prefix, share in _PREFIXES.items():
            if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_STEM:
                yield word[len(prefix) :], share
    if word.endswith(_ENDS_WITH_SUFFIX):
        for suffix in filter(word.endswith, _SUFFIXES):
            for stem in _possible_stems(word[: -len(suffix)]):
                if (
                    len(stem) >= _SHORTEST_STEM
                    and word in _spellings(stem, suffix)
                    and _takes(stem, suffix, lexicon)
                ):
                    yield stem, _SUFFIXES[suffix]


def _possible_stems(rest: str) -> list[str]:
    stems = [rest, rest + "e"]
    if rest.endswith(("i", "ie")):
        stems.append(rest[: rest.rindex("i")] + "y")
    if rest.endswith(("e", rest[-2:-1])):
        stems.append(rest[:-1])
    if rest.endswith(("al", "b")):
        stems.append(rest[:-2] if rest.endswith("al") else rest + "le")
    return stems


def _spellings(stem: str, suffix: str) -> tuple[str, ...]:
    """The ways in which the rules allow a suffix to be attached."""
    if stem[-1] == "y" and stem[-2] not in "aeiou" and suffix[0] != "i":
        return (stem[:-1] + ("ies" if suffix == "s" else "i" + suffix),)
    if suffix == "s":
        return (stem + ("es" if stem.endswith(("s", "x", "z", "sh", "ch")) else "s"),)
    if suffix == "ly" and stem.endswith(("ic", "ble")):
        return (stem + "ally" if stem[-1] == "c" else stem[:-1] + "y",)
    if suffix[0] not in "aeiou":
        return (stem + suffix,)
    if stem[-1] == "e":
        return (stem[:-1] + suffix, stem + suffix) if suffix.startswith("ab") else (stem[:-1] + suffix,)
    if _SHORT_SYLLABLE.search(stem):
        doubled = stem + stem[-1] + suffix
        # In a longer stem it depends on the stress, which the spelling does not show.
        return (doubled,) if _ONE_SYLLABLE.fullmatch(stem) else (doubled, stem + suffix)
    return (stem + suffix,)


def _takes(stem: str, suffix: str, lexicon: WordIndex) -> bool:
    """Whether the stem is of a kind that takes the suffix, and has no established form instead."""
    if not stem.endswith(_STEM_ENDINGS.get(suffix, "")):
        return False
    if suffix not in ("ness", "ly") and (_INFLECTED.search(stem) or (suffix != "s" and stem.endswith("ing"))):
        return False
    if suffix == "ed" and lexicon.marks_of(stem) & IRREGULAR:
        return False
    root = stem.removesuffix("e")
    rivals = {
        "able": (root + "ible", stem + stem[-1] + "able"),
        "ability": (root + "ibility",),
        "er": (root + "or", stem + stem[-1] + "er"),
        "or": (root + "er",),
    }.get(suffix) or _spellings(stem, suffix)
    return not any(map(lexicon.knows, rivals))
