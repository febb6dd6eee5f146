"""Builds the Chinese data: characters with their readings, words, and a character n-gram model."""

import json
import unicodedata
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, Alphabet, code_points
from spellbayes_lexicon.chinese.corpus import Corpus
from spellbayes_lexicon.chinese.grams import ORDER, key_of
from spellbayes_lexicon.chinese.indexing import write_index
from spellbayes_lexicon.chinese.phrases import find_phrases
from spellbayes_lexicon.chinese.vocabulary import STEPS_PER_NAT

from . import chinese_ngrams, chinese_sample
from .chinese_sources import JIEBA, PYPINYIN, technical_texts
from .packages import DATA

_TECHNICAL_WEIGHT = 10.0  # against the sample of everyday text, which is some forty times longer
_LEAST_READING_SHARE = 0.03
_LEAST_WORD_COUNT = 3
_LEAST_TERM_SCORE = 0.5  # PMI times boundary entropy


def build() -> None:
    (path,) = JIEBA.unpacked().glob("*/jieba/dict.txt")
    rows = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
    counts = {word: int(count) for word, count, _ in rows}
    texts = technical_texts()

    characters = _characters(counts, texts)
    alphabet = Alphabet("".join(characters))
    _save("characters", _readings(characters, counts))
    _save("words", _words(alphabet, counts, {word: tag for word, _, tag in rows}))
    corpora = [(alphabet.encode(text).symbols, _TECHNICAL_WEIGHT) for text in texts]
    _save("ngrams", chinese_ngrams.estimate([(chinese_sample.sample(alphabet), 1.0), *corpora]))
    write_index()
    _save("terms", _terms(texts))


def _save(name: str, arrays: dict[str, Any]) -> None:
    np.savez_compressed(DATA / f"zh-{name}.npz", **arrays)


def _characters(counts: dict[str, int], texts: list[str]) -> dict[str, int]:
    """The characters of GB 2312, the standard for simplified Chinese, and their counts, largest first."""
    frequency = Counter({character: 20 * count for character, count in Counter("".join(texts)).items()})
    for word, count in counts.items():
        for character in word:
            frequency[character] += count
    standard = [c for c in map(chr, range(0x4E00, 0xA000)) if c.encode("gb2312", "ignore")]
    return {c: frequency[c] + 1 for c in sorted(standard, key=lambda c: -frequency[c])}


def _readings(characters: dict[str, int], counts: dict[str, int]) -> dict[str, NDArray[Any]]:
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


def _words(alphabet: Alphabet, counts: dict[str, int], tags: dict[str, str]) -> dict[str, NDArray[Any]]:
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
        "costs": np.rint(STEPS_PER_NAT * cost).astype(np.uint8),
        "tags": tag_numbers.astype(np.uint8),
        "tag_names": tag_names,
    }


def _terms(texts: list[str]) -> dict[str, NDArray[Any]]:
    """The phrases that several manuals use, or that stand out in one. This reads the index."""
    corpus = Corpus(texts)
    phrases = find_phrases(corpus)
    stands_out = (phrases.pmi * phrases.freedom >= _LEAST_TERM_SCORE) & (phrases.uses > 2)
    wanted = (stands_out | (phrases.files > 1)) & (phrases.alone > 0)
    spellings = corpus.spell(phrases.first[wanted], phrases.length[wanted])
    rows = sorted(
        row for row in zip(spellings, phrases.files[wanted].tolist(), strict=True) if "x" not in row[0]
    )
    return {
        "terms": np.frombuffer("\n".join(term for term, _ in rows).encode(), np.uint8),
        "manuals": np.array([manuals for _, manuals in rows], np.uint8),
    }
