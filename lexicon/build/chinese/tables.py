"""Builds the tables of characters, words and terms, and the character n-gram model."""

import io
import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, Alphabet, code_points
from spellbayes_lexicon.chinese.general_words import WORD_STEPS_PER_NAT, GeneralWords
from spellbayes_lexicon.chinese.grams import ORDER, key_of
from spellbayes_lexicon.chinese.index import ChineseArrays
from spellbayes_lexicon.chinese.indexing import word_arrays, write_index
from spellbayes_lexicon.chinese.phrase_text import PhraseText
from spellbayes_lexicon.chinese.phrases import find_phrases
from spellbayes_lexicon.chinese.term_signs import TENTHS, plain_scores
from spellbayes_lexicon.discovery.ngrams import Integers
from spellbayes_lexicon.packing import replace_file

from ..packages import DATA
from .ngrams import estimate
from .sample import sample
from .shapes import look_alikes
from .sources import JIEBA, MANUALS, PYPINYIN, text_of

_TECHNICAL_WEIGHT = 10.0  # against the sample of everyday text, which is some twenty times longer
_LEAST_READING_SHARE = 0.03
_LEAST_WORD_COUNT = 3
_LEAST_TERM_SCORE = 0.5  # PMI times boundary entropy


def build() -> None:
    (path,) = JIEBA.unpacked().glob("*/jieba/dict.txt")
    rows = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
    counts = {word: int(count) for word, count, _ in rows}
    texts = [text_of(manual) for manual in MANUALS]

    characters = _characters(counts, texts)
    alphabet = Alphabet("".join(characters))
    save("characters", _readings(characters, counts) | look_alikes(list(characters)))
    manuals = [alphabet.encode(text).symbols for text in texts]
    words = _words(alphabet, counts, {word: tag for word, _, tag in rows})
    save("words", words | _technical_frequencies(words, manuals))
    save("ngrams", estimate([(sample(alphabet), 1.0), *((text, _TECHNICAL_WEIGHT) for text in manuals)]))
    write_index()
    save("terms", terms_of(texts))


def save(name: str, arrays: Mapping[str, Any]) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    replace_file(DATA / f"zh-{name}.npz", content.getvalue())


def _characters(counts: dict[str, int], texts: list[str]) -> dict[str, int]:
    """The characters of GB 2312, the standard for simplified Chinese, and their counts, largest first."""
    frequency = Counter({character: 20 * count for character, count in Counter("".join(texts)).items()})
    for word, count in counts.items():
        for character in word:
            frequency[character] += count
    standard = [c for c in map(chr, range(0x4E00, 0xA000)) if c.encode("gb2312", "ignore")]
    return {c: frequency[c] + 1 for c in sorted(standard, key=lambda c: -frequency[c])}


def _readings(characters: dict[str, int], counts: dict[str, int]) -> ChineseArrays:
    """Each character's syllables without tones, and how often it is read as each, the commonest first."""
    folder = PYPINYIN.unpacked() / "pypinyin"
    singles = json.loads((folder / "pinyin_dict.json").read_bytes())
    phrases = json.loads((folder / "phrases_dict.json").read_bytes())
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, count in counts.items():
        for at, character in enumerate(word):
            if character in characters:
                reading = phrases[word][at][0] if word in phrases else singles[str(ord(character))]
                uses[character][reading.partition(",")[0]] += count

    readings = []
    for symbol, character in enumerate(characters, FIRST_CHARACTER):
        syllables: Counter[str] = Counter()
        for reading, count in (
            uses[character] or {singles[str(ord(character))].partition(",")[0]: 1}
        ).items():
            syllables[_toneless(reading)] += count
        shares = ((syllable, count / syllables.total()) for syllable, count in syllables.most_common())
        readings += [(symbol, syllable, share) for syllable, share in shares if share >= _LEAST_READING_SHARE]
    symbols, spellings, weights = zip(*readings, strict=True)
    return {
        "code_points": code_points("".join(characters)),
        "counts": np.array(list(characters.values()), np.int32),
        "reading_symbols": np.array(symbols, np.int16),
        "reading_syllables": np.array(spellings, np.bytes_),
        "reading_shares": np.array(weights, np.float16),
    }


def _toneless(reading: str) -> str:
    """As typed: ü is v."""
    return unicodedata.normalize("NFD", reading).replace("u\u0308", "v").encode("ascii", "ignore").decode()


def _words(alphabet: Alphabet, counts: dict[str, int], tags: dict[str, str]) -> ChineseArrays:
    total = sum(counts.values())
    words = {}
    for word, count in counts.items():
        symbols = alphabet.symbols(word)
        if count >= _LEAST_WORD_COUNT and len(word) <= ORDER and symbols.min() >= FIRST_CHARACTER:
            words[key_of(symbols)] = word
    keys = sorted(words)
    tag_names, tag_numbers = np.unique([tags[words[key]] for key in keys], return_inverse=True)
    cost = -np.log([counts[words[key]] / total for key in keys])
    return {
        "steps": np.diff(keys, prepend=0).astype("<i8").view(np.uint8).reshape(-1, 8).T.copy(),
        "costs": np.rint(WORD_STEPS_PER_NAT * cost).astype(np.uint8),
        "tags": tag_numbers.astype(np.uint8),
        "tag_names": tag_names,
    }


def _technical_frequencies(words: ChineseArrays, manuals: list[Integers]) -> ChineseArrays:
    """How each word's cost changes when half of all text is technical. A manual counts as the root of its size."""
    general = GeneralWords(word_arrays(words))
    uses = sum(
        np.bincount(general.segment(text).row, minlength=len(general.cost))[1:] / np.sqrt(len(text))
        for text in manuals
    )
    change = -np.log(0.5 + 0.5 * uses / np.sum(uses) * np.exp(general.cost[1:]))
    return {"technical_steps": np.rint(WORD_STEPS_PER_NAT * change).astype(np.int8)}


def terms_of(manuals: list[str]) -> ChineseArrays:
    """The phrases that several manuals use, or that stand out in one. This reads the index."""
    text = PhraseText.of(manuals)
    phrases = find_phrases(text)
    stands_out = (phrases.pmi * phrases.freedom >= _LEAST_TERM_SCORE) & (phrases.uses > 2)
    phrases = phrases.where((stands_out | (phrases.files > 1)) & (phrases.alone > 0))
    spellings = text.spell(phrases.first, phrases.length)
    order = sorted((n for n, term in enumerate(spellings) if "x" not in term), key=spellings.__getitem__)
    return {
        "terms": np.frombuffer("\n".join(spellings[n] for n in order).encode(), np.uint8),
        "manuals": phrases.files[order].astype(np.uint8),
        "plain_score": np.rint(TENTHS * plain_scores(phrases)[order]).astype(np.int8),
    }


if __name__ == "__main__":
    build()
