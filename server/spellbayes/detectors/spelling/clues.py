"""What the place of an unknown word says about it.

A clue is a phrase: it names a weight in the verdict's data, and is shown to the user as a reason. To add one,
yield it here and fit the weights again.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spellbayes.text.spans import Role, Span
from spellbayes.text.tokens import Token, name_around

_CREDIT = re.compile(r"(?i)copyright|\(c\)|©|author|thanks|contribut|credit|maintain|written by|et al")
_REACH = 80

MANY_CONTEXTS = 5
MENTION = "it is part of a name that is mentioned"
IN_A_SENTENCE = ("it has two neighbours", "it is in running text")
"""The clues of an ordinary place, for a word that is asked about without one."""


class Place(NamedTuple):
    line: str
    span: Span
    token: Token
    before: Token | None
    """The word directly before it in the same sentence or name, if there is one."""
    after: Token | None
    nearby_words: int
    in_unparsed_code: bool


def place_clues(place: Place) -> Iterator[str]:
    line, span, token = place.line, place.span, place.token
    written = line[token.start : token.end]
    if span.role is Role.IDENTIFIER:
        whole = name_around(line, token.start, token.end, "_") == (token.start, token.end)
        yield "it is a whole defined name" if whole else "it is part of a defined name"
        if written.isupper():
            yield "it is in the name of a constant"
        if line[span.end : span.end + 1] in ("(", "<"):
            yield "it is in the name of a function"
        return
    if place.in_unparsed_code:
        yield "it is in code that is read as text"
    elif span.role is not Role.PROSE:
        yield "it is in a string" if span.role is Role.STRING else "it is in a comment"
    if span.role is Role.STRING and place.nearby_words <= 2:
        yield "its string is a word or two"
    first, last = name_around(line, token.start, token.end, "_")
    if (first, last) != (token.start, token.end):
        yield MENTION
    else:
        yield from _casing(place, written)
        yield ("it stands alone", "it has one neighbour", "it has two neighbours")[
            (place.before is not None) + (place.after is not None)
        ]
    yield from _punctuation(line[max(first - 2, span.start) : first], line[last : min(last + 2, span.end)])
    if place.nearby_words >= 6:
        yield "it is in running text"


def company_clues(terms_nearby: int) -> tuple[str, ...]:
    """Names, jargon and foreign words come in groups. Other typos nearby say nothing."""
    if not terms_nearby:
        return ()
    return ("it is among unknown terms" if terms_nearby > 1 else "an unknown term is near",)


def file_clues(contexts: int, in_code: bool, defined: bool, role: Role) -> Iterator[str]:
    """From how the whole file uses the word: between how many pairs of neighbours, and whether in its code."""
    if contexts > 1:
        yield f"this file has it in {'a few' if contexts < MANY_CONTEXTS else 'many'} contexts"
    if defined and role is not Role.IDENTIFIER:
        yield "this file defines a name with it"
    elif in_code and not defined:
        yield "this file's code uses it"


def _casing(place: Place, written: str) -> Iterator[str]:
    if written.isupper():
        yield "it is in capitals"
    elif written[0].isupper():
        neighbours: Sequence[Token] = [token for token in (place.before, place.after) if token]
        if any(place.line[token.start].isupper() for token in neighbours):
            yield "it is one of several capitalised words"
        elif place.before:
            yield "it is capitalised in mid-sentence"
        else:
            yield "it starts a sentence" if place.after else "it is capitalised"
        if _CREDIT.search(place.line, max(place.token.start - _REACH, 0), place.token.end + _REACH):
            yield "its line gives credit to someone"


def _punctuation(before: str, after: str) -> Iterator[str]:
    opening, closing = before[-1:], after[:1]
    if opening and opening in "'\"‘“*" and closing and closing in "'\"’”*":
        yield "it is quoted"
    elif opening == "-" or closing == "-":
        yield "it is hyphenated"
    elif (opening and opening in "=<>{}|\\/:&#%+)]^~") or (closing and closing in "=<>{}[(|\\/+^~"):
        yield "it touches symbols"
    elif opening and opening in "([" and closing and closing in ")]":
        yield "it is in brackets"
    elif closing == ":" or after in (" =", " ("):
        yield "it is followed by a definition"
