"""The model-labelled proposals: whether the text of a project in `sources.FITTED` needs a fix or is sound.

A line of `labels.tsv` has the verdict, then the place as `two tokens [written>fix] two tokens`. The places were
drawn from the likeliest proposals. Those that are wrong but need another fix have the verdict `other`.
"""

import re
from collections import Counter
from pathlib import Path

from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.symbols import EDGE
from spellbayes_lexicon.words import fold

_FILE = Path(__file__).with_name("labels.tsv")
_EDIT = re.compile(r" \[([A-Za-z'’ ]*)>([a-z' ]*)\] ")


def verdicts() -> dict[str, str]:
    """By place: `wrong`, `sound` or `other`."""
    rows = (line.split("\t") for line in _FILE.read_text("utf-8").splitlines())
    return {place: verdict for verdict, place in rows}


def labelled_slips() -> Counter[tuple[str, str]]:
    """How often each text was written for each fix."""
    edits = (_EDIT.search(place) for place, verdict in verdicts().items() if verdict == "wrong")
    return Counter((fold(edit[1]), edit[2]) for edit in edits if edit)


def place_name(reading: TokenizedText, start: int, end: int, fix: str) -> str:
    def pieces(tokens: range) -> str:
        words = (
            "¶" if reading.symbols[token] == EDGE else reading.piece(token).strip()[:16] for token in tokens
        )
        return " ".join(words).replace("\t", " ")

    return (
        f"{pieces(range(start - 2, start))} [{pieces(range(start, end))}>{fix}] {pieces(range(end, end + 2))}"
    )
