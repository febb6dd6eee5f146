"""The text that the network and the counts learn from, as symbols."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexicon.build.context.prose import WORK, paragraphs
from lexicon.build.context.sources import MANUALS, REVISIONS
from lexicon.build.sources import TECHNICAL_CORPUS, WORDNET
from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.reading import read

_PARAGRAPHS_AT_ONCE = 20_000
_REPEAT = 4  # a token is a repeat if it has been seen with the same tokens this far to each side


class SymbolCorpus(NamedTuple):
    """All the tokens, source after source."""

    symbols: np.ndarray
    fillers: np.ndarray
    shapes: np.ndarray
    is_word: np.ndarray
    is_fresh: np.ndarray  # not part of boilerplate that came before
    source_ends: np.ndarray


def source_texts() -> Iterator[list[str]]:
    """The paragraphs of each source. The projects whose revisions are used stay unseen."""
    held_out = {revision.name for revision in REVISIONS}
    for package in (*TECHNICAL_CORPUS, *MANUALS):
        if package.name not in held_out:
            yield paragraphs(package)
    paths = sorted((WORDNET.unpacked() / "usr/share/wordnet").glob("data.*"))
    glosses = (line.partition(" | ")[2] for path in paths for line in path.read_text("utf-8").splitlines())
    yield [part.strip('" ') for gloss in glosses for part in re.split(r'; (?=")', gloss) if part]


def batches(texts: list[str]) -> Iterator[str]:
    for first in range(0, len(texts), _PARAGRAPHS_AT_ONCE):
        yield "\n\n".join(texts[first : first + _PARAGRAPHS_AT_ONCE])


def window_hashes(values: np.ndarray, offsets: range) -> np.ndarray:
    """For each place, a hash of the values at these offsets from it."""
    hashes = np.zeros(len(values), np.uint64)
    for offset in offsets:
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes += np.roll(values, -offset)
    return hashes


def symbol_corpus(fillers: Fillers) -> SymbolCorpus:
    kept = WORK / "corpus.npz"
    if not kept.exists():
        parts, sizes = [], []
        for texts in source_texts():
            readings = [read(text, fillers)[:4] for text in batches(texts)]
            parts += readings
            sizes.append(sum(len(reading[0]) for reading in readings))
        symbols, numbers, shapes, is_word = map(np.concatenate, zip(*parts, strict=True))
        is_fresh = np.zeros(len(symbols), bool)
        is_fresh[np.unique(window_hashes(symbols, range(-_REPEAT, _REPEAT + 1)), return_index=True)[1]] = True
        np.savez(kept, symbols, numbers, shapes.astype(np.uint8), is_word, is_fresh, np.cumsum(sizes))
    return SymbolCorpus(*np.load(kept).values())
