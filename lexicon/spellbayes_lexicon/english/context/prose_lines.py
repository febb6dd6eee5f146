"""Picks the lines of a raw file that look like prose, without knowing its syntax."""

import re
from itertools import repeat

import numpy as np

_FEWEST_PAIRS = 2  # of words with one space between them
_LONGEST_MEAN_WORD = 40  # with fewer spaces than this implies, a line is data or minified code
_PLAINLY_PROSE = 6  # pairs of words; a line with fewer is tested for being a statement
_STATEMENT = re.compile(
    r"""\s*+(?:
        (?:from\ \S+\ )?import\ | >>> | \.\.\.\ | \#\s*(?:include|define|if)\b
      | (?:for|if|elif|while|with|def|class|except)\ [^#"]*:\s*$
      | [^#"'/*]*(?:[{=]|\)\s*;|\ in\ \S*[\])])\s*$
      | [\w.]++\ =\ [^#"'/]*[])]\s*$
      | (?:assert|return|public|private|static|const|let|var|pub|func|export)\ [^#"'/]*[(=;]
    )""",
    re.VERBOSE,
)
_RUNS_ON = np.array([chr(code).isalpha() or chr(code) in ",`" for code in range(128)])


def prose_stretches(text: str) -> tuple[list[str], np.ndarray]:
    """The runs of lines that hold a few words in a row, or that end such a line's sentence.

    Each line has its line feed. Also the number of each run's first line, from 0.
    """
    data = np.frombuffer(f"\n{text}\n\n\n".encode("ascii", "replace"), np.uint8)
    small = data - np.uint8(ord("a")) < 26
    pairs = (small[:-3] & small[1:-2] & (data[2:-1] == ord(" ")) & small[3:]).nonzero()[0]
    if len(pairs) < _FEWEST_PAIRS:
        return [], pairs[:0]
    starts = (data == ord("\n")).nonzero()[0]  # in the text, which lacks the first line feed
    before = pairs.searchsorted(starts)
    counts, ends = before[1:] - before[:-1], starts[1:] - 1
    chosen = (counts >= _FEWEST_PAIRS) & (counts * _LONGEST_MEAN_WORD > ends - starts[:-1])
    short = (chosen & (counts < _PLAINLY_PROSE)).nonzero()[0]
    statements = map(_STATEMENT.match, repeat(text), starts[short].tolist(), ends[short].tolist())
    chosen[short] = [statement is None for statement in statements]
    numbers = chosen.nonzero()[0]
    lasts = ends[numbers]
    chosen[numbers[_RUNS_ON[data[lasts - (data[lasts] == ord("\r"))]]] + 1] = True
    follows = np.concatenate(([False], chosen[:-1]))
    edges = (chosen != follows).nonzero()[0]
    bounds, whole = starts[edges].tolist(), f"{text}\n\n"
    return list(map(whole.__getitem__, map(slice, bounds[::2], bounds[1::2]))), edges[::2]
