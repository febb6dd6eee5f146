"""Text that the network and the counts have not seen: the projects whose releases are compared."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexicon.build.context.corpus import batches, window_hashes
from lexicon.build.context.prose import paragraphs
from lexicon.build.context.revisions import Change
from lexicon.build.context.sources import Revision
from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.reading import TokenizedText, read
from spellbayes_lexicon.english.context.screen import Holes
from spellbayes_lexicon.english.context.symbols import GAP

_CHARACTERS_A_PROJECT = 1_000_000
_REPEAT = 3  # a token is a repeat if it has been seen with the same tokens this far to each side


class Mended(NamedTuple):
    """A text with mistakes, and the filler that mends each."""

    reading: TokenizedText
    holes: Holes
    fixes: np.ndarray


def current_texts(
    revisions: Sequence[Revision], fillers: Fillers
) -> Iterator[tuple[TokenizedText, np.ndarray]]:
    """Some of each project's latest prose, and which of its tokens are not repeats. It has mistakes of its own."""
    for revision in revisions:
        texts = paragraphs(revision.releases()[1])
        step = 1 + sum(map(len, texts)) // _CHARACTERS_A_PROJECT
        for text in batches(texts[::step]):
            reading = read(text, fillers)
            hashes = window_hashes(reading.symbols, range(-_REPEAT, _REPEAT + 1))
            is_fresh = np.zeros(len(hashes), bool)
            is_fresh[np.unique(hashes, return_index=True)[1]] = True
            yield reading, is_fresh


def as_mended(changes: Sequence[Change], fillers: Fillers) -> Mended:
    """The changes between fillers, in one text."""

    def number(text: str) -> int:
        return fillers.number(text) if text else GAP

    changes = [change for change in changes if number(change.written) and number(change.fix)]
    # Paragraphs share the two edges between them.
    sizes = np.array([len(read(change.paragraph, fillers).symbols) - 2 for change in changes])
    starts = sizes.cumsum() - sizes + [change.start for change in changes]
    written = np.array([number(change.written) for change in changes])
    return Mended(
        read("\n\n".join(change.paragraph for change in changes), fillers),
        Holes(starts, starts + fillers.lengths[written], written),
        np.array([number(change.fix) for change in changes]),
    )
