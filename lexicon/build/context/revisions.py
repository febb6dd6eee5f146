"""Finds the one-word changes between two releases of a package. Most that are near in spelling mend a mistake."""

import json
from typing import NamedTuple
from zlib import crc32

import numpy as np

from lexicon.build.context.corpus import window_hashes
from lexicon.build.context.prose import WORK, paragraphs
from lexicon.build.context.sources import Revision
from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.reading import read
from spellbayes_lexicon.english.context.symbols import EDGE, HYPHENATED, classify

_CONTEXT = 3  # tokens on each side that must be the same
_FEWEST_WORDS = 4  # among those
_LENGTHS = ((1, 1), (0, 1), (1, 0), (1, 2), (2, 1))  # in words, before and after the change


class Change(NamedTuple):
    """Folded words that a later release replaced, or none where it added one."""

    paragraph: str
    start: int  # the token in the paragraph's `TokenizedText`
    written: str
    fix: str


def changes(revision: Revision, fillers: Fillers) -> list[Change]:
    kept = WORK / "changes" / f"{revision.name.replace('/', '-')}.json"
    if not kept.exists():
        old, new = (_Release(paragraphs(release), fillers) for release in revision.releases())
        found = {
            (change.paragraph, change.written, change.fix): change
            for lengths in _LENGTHS
            for change in old.changed_in(new, *lengths)
        }
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(list(found.values())))
    return [Change(*change) for change in json.loads(kept.read_text())]


class _Release:
    def __init__(self, texts: list[str], fillers: Fillers) -> None:
        self._texts = texts
        self._fillers = fillers
        self._reading = reading = read("\n\n".join(texts), fillers)
        # Edges are doubled again, so that no context reaches into another paragraph.
        self._tokens = np.arange(len(reading.symbols)).repeat(1 + (reading.symbols == EDGE))
        checksums = {piece: crc32(piece.lower().strip("`").encode()) for piece in set(reading.pieces)}
        pieces = np.array([checksums[piece] for piece in reading.pieces], np.uint64)[reading.origins]
        self._values = np.where(reading.symbols == EDGE, 0, pieces)[self._tokens]
        self._is_word = (reading.is_word & (reading.shapes != HYPHENATED))[self._tokens]
        self._lefts = window_hashes(self._values, range(-_CONTEXT, 0))
        self._rights = window_hashes(self._values, range(_CONTEXT))
        self._first_lines = np.cumsum([0, *(text.count("\n") + 2 for text in texts)])

    def changed_in(self, new: "_Release", length: int, new_length: int) -> list[Change]:
        places, contexts = self._holes_missing_from(new, length)
        new_places, new_contexts = new._holes_missing_from(self, new_length)
        _, mine, theirs = np.intersect1d(contexts, new_contexts, return_indices=True)
        found = []
        for place, new_place in sorted(zip(places[mine], new_places[theirs], strict=True)):
            written, fix = self._words(place, length), new._words(new_place, new_length)
            if written != fix and (
                length + new_length < 3 or written.replace(" ", "") == fix.replace(" ", "")
            ):
                found.append(self._change(int(self._tokens[place]), written, fix))
        return [change for change in found if change.start >= 0]

    def _holes_missing_from(self, other: "_Release", length: int) -> tuple[np.ndarray, np.ndarray]:
        """The places of the holes whose text, with its context, the other release lacks; and those contexts."""
        whole = range(-_CONTEXT, length + _CONTEXT)
        mine, theirs = window_hashes(self._values, whole), np.sort(window_hashes(other._values, whole))
        wanted = theirs.take(theirs.searchsorted(mine), mode="clip") != mine
        wanted &= (
            sum(np.roll(self._is_word, -offset).astype(np.uint8) for offset in whole)
            >= _FEWEST_WORDS + length
        )
        for offset in range(length):
            wanted &= np.roll(self._is_word, -offset)
        places = np.flatnonzero(wanted)
        return places, self._lefts[places] * np.uint64(3) + self._rights.take(places + length, mode="clip")

    def _words(self, place: int, length: int) -> str:
        return " ".join(
            str(classify(self._reading.piece(token))[0]) for token in self._tokens[place : place + length]
        )

    def _change(self, token: int, written: str, fix: str) -> Change:
        """The same place in its paragraph alone, or -1 if that is ambiguous."""
        reading = self._reading
        line = reading.lines_of(np.array([token if written else token - 1]))[0]
        text = self._texts[int(self._first_lines[:-1].searchsorted(line, "right")) - 1]
        alone = read(text, self._fillers).symbols
        here = reading.symbols[token - 2 : token + 3]
        starts = [at for at in range(2, len(alone) - 2) if np.array_equal(alone[at - 2 : at + 3], here)]
        return Change(text, starts[0] if len(starts) == 1 else -1, written, fix)
