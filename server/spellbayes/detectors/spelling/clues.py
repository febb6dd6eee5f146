"""Works out what its line says of an unknown word."""

import re
from collections.abc import Set
from typing import NamedTuple

from spellbayes.text.foreign import ENGLISH, OTHER
from spellbayes.text.spans import MentionKind, Role, Span
from spellbayes.text.tokens import Token, name_around
from spellbayes_lexicon.english.clues import PlaceClues

_REACH = 80
_CREDIT = re.compile(
    r"copyright|\(c\)|©|author|thank|contribut|credit|maintain|(?:ed|en|patch|fix) by|et al|\b(?:19|20)\d\d\b|\w@\w"
)
_ERRORS = re.compile(r"typo|spell|did you mean|\bsic\b|invalid|unknown|wrong|bogus|assert|expect")
_COMMAND = re.compile(r"\s*+(?:\$|>>>?|%|\.\.\.) ")
_ASSIGNED = re.compile(r"(?:, ?\w++)*+ *+:?=(?!=)")
_NOT_LETTERS = re.compile(r"[^a-z ]")
_NOT_DIGITS = re.compile(r"\D+")
_CUT_BEFORE = re.compile(r"(?:[(\['‘_*&]\w\w?[)\]'’_*]|\.\.\.|…|\w[*?$&])\Z")
_CUT_AFTER = re.compile(r"-\s*$|\.\.\.|…|[(\[]\w{1,3}[)\]]|[*?$&]\w|\\$")
_QUOTES = frozenset("'\"‘’“”*`")
_SYMBOLS = frozenset("=<>{}[]()|\\/:&#%+^~*$@")


class Place(NamedTuple):
    """An unknown word in its line."""

    line: str
    span: Span
    """The extent of its paragraph or mention."""
    token: Token
    before: Token | None
    """The word directly before it in the same sentence or name, if its line has one."""
    after: Token | None
    nearby: Set[str]
    """The words around it, in the lines above and below too."""
    mention: MentionKind | None = None


def place_clues(place: Place, left: str, right: str, unknown_nearby: int, in_code_file: bool) -> PlaceClues:
    line, span, token, _, _, nearby, mention = place
    written = line[token.start : token.end]
    first, last = name_around(line, token.start, token.end, "_")
    before, after = line[max(first - 4, span.start) : first], line[last : min(last + 8, span.end)]
    opening, closing = before[-1:], after[:1]
    around = line[max(first - _REACH, 0) : last + _REACH].strip().lower()
    return PlaceClues(
        in_name=span.role is Role.IDENTIFIER,
        in_comment=span.role is Role.COMMENT,
        in_string=span.role is Role.STRING,
        in_key=mention in (MentionKind.KEY, MentionKind.SYMBOL),
        in_code_span=mention is MentionKind.CODE_SPAN,
        in_use=mention is MentionKind.USE,
        in_unparsed_code=in_code_file and span.role is Role.PROSE,
        in_capitals=written.isupper(),
        is_capitalised=written[0].isupper(),
        capitalised_neighbours=sum(
            line[other.start].isupper() for other in (place.before, place.after) if other
        ),
        follows_capital=line[token.start - 1 : token.start].isupper(),
        name_length=last - first - len(written),
        starts_name=first == token.start,
        ends_name=last == token.end,
        touches_digit=line[token.start - 1 : token.start].isdigit()
        or line[token.end : token.end + 1].isdigit(),
        is_called=line[last : last + 1] in ("(", "<"),
        is_assigned=bool(_ASSIGNED.match(line, last, last + _REACH)),
        names_test=first < token.start and line[first : first + 4].lower() == "test",
        before_apostrophe=opening not in _QUOTES and closing in ("'", "’"),
        is_quoted=opening in _QUOTES and closing in _QUOTES,
        is_bracketed=opening in ("(", "[") and closing in (")", "]"),
        after_hyphen=opening == "-",
        before_hyphen=closing == "-",
        is_cut=bool(_CUT_BEFORE.search(before) or _CUT_AFTER.match(after)),
        after_symbol=opening in _SYMBOLS,
        before_symbol=closing in _SYMBOLS,
        before_colon=closing == ":" or after[:2] in (" =", " :"),
        before_stop=closing == ".",
        has_left=bool(left),
        has_right=bool(right),
        nearby_words=len(nearby),
        small_words=len(ENGLISH & nearby),
        foreign_words=len(OTHER & nearby),
        unknown_nearby=unknown_nearby,
        letter_tenths=10 * len(_NOT_LETTERS.sub("", around)) // len(around),
        digit_tenths=10 * len(_NOT_DIGITS.sub("", around)) // len(around),
        line_length=len(line).bit_length(),
        gives_credit=bool(_CREDIT.search(around)),
        speaks_of_errors=bool(_ERRORS.search(around)),
        is_command=bool(_COMMAND.match(line, 0, _REACH)),
    )
