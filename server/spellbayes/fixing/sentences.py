"""Tells a word of an English sentence from one of code, a label, a quoted example or another language."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from spellbayes.fixing.reliance import COMMAND, SQL
from spellbayes.fixing.spot import REACH, Spot
from spellbayes.syntax.structure import Structure
from spellbayes.text.foreign import OTHER
from spellbayes.text.spans import Role, Span

# Between spaces and sentence marks, a word is neither quoted as an example nor a piece of something else.
_BEFORE = re.compile(r"(?:\A\(?|\s\(?)\Z")
_AFTER = re.compile(r"\)?[.,;:!?]?(?:\s(?!--?[a-z])|\Z)")
_IN_QUOTES = re.compile(r"""(?:(?<![\w"])["“„«](?!\s)[^"“”»]*+|(?<!\w)['‘]\w[^'‘’]*+)\Z""")
_SENTENCE_START = re.compile(r"(?:\A[\W\d]*+|(?<!\b[DM]r)(?<!\bMs)(?<!\bMrs)(?<!\b[A-Z])[.!?:] ++)\Z")
_ABOUT_SPELLING = re.compile(r"(?i)\b(?:sic|typos?|typo'd|mis-?spel(?:t|l\w*+)|spel(?:t|led|lings?))\b")
_CODE = re.compile(
    r"[={}|]|\w[(\[]|->|&&|\$\w|;\s*(?:$|//|#)|\s--?[a-z]|\s[+*<>]\s|\\$"
    r"|^\W*+(?:if|elif|for|while|with|except|case)\b.*:\s*$"
)
# These start sentences too, but a sentence has small words that a statement or a command lacks.
_KEYWORD = re.compile(
    r"\W*+(?:import|from|def|class|return|del|use|let|var|const|local|if|for|while|with|print|puts|raise|throw"
    r"|assert|yield|await|lambda|goto|define|export|int|char|bool|void|static|struct|package|require|include|set"
    r"|unset|call|select|git|cargo|docker|make|go|touch|source|find|kill|test|exec|not|else|elif|unless|when)\b"
)
_ONLY_IN_SENTENCES = frozenset(
    "the it its we you they this that these those there their our your of be been are was were will can cannot "
    "should would could must may might has have had does which than but because an into just".split()
)
_ALSO_IN_CODE = frozenset("a to is in for with from and or not if on by as at when no all only so do".split())
_WORD = re.compile(r"[^\W\d_]++(?:['’][a-z]++)?")
_TWO_WORDS = re.compile(r"[^\W\d] [^\W\d]")
_SETTING = re.compile(r"[\s#:*+-]*+[\w-]++:\s++\S++\s*+|.*(?:[<>!~=]=|\s=\s)\s*+[\d\"'].*")
_KEY = re.compile(r"[#\s-]*+[a-z][\w-]*+:\s")
_EXAMPLE = re.compile(r"[\s#/*!]*+(?:>>>|\.\.\.|\$) |\s*+(?://[/!]?|\*)\s(?:.*\s)?//")


class LineContext(NamedTuple):
    """What is read once for all the findings of a line."""

    spans: Sequence[Span]
    above: str
    """With `below`, the neighbouring lines, if they belong to the same paragraph."""
    below: str

    @classmethod
    def of(cls, structure: Structure, number: int) -> "LineContext":
        rows, (above, below) = structure.lines, structure.joins(number)
        under = rows[number + 1][:REACH] if below and number + 1 < len(rows) else ""
        return cls(structure.spans(number), rows[number - 1][-REACH:] * above, under)


def is_in_sentence(
    spot: Spot, row: LineContext, correction: str, knows: Callable[[str], bool] | None
) -> bool:
    """`knows` tells an English word, in lower case. It is None for a sentence of another listed language."""
    spans, above, below = row
    if (span := spot.span_among(spans)) is None or spot.structure.is_listing(spot.row, spot.start):
        return False
    before, after = spot.sides(span)
    word = spot.line[spot.start : spot.end]
    text = before + word + after
    if not (_BEFORE.search(before.lstrip('#/*!"')[-2:]) and _AFTER.match(after.rstrip('/*"'))):
        return False
    lead = f"{above} {spot.sides()[0] if span.role is Role.PROSE else before}".replace('"""', "")
    is_name = word[0].isupper() and (not _SENTENCE_START.search(before) or after[1:2].isupper())
    return not (
        is_name
        or _IN_QUOTES.search(lead)
        or _is_about_spelling(word, correction, text)
        or _may_be_code(spot, span, text)
        or (knows and not _is_english(word, span.role, text, f"{above} {below}", knows))
    )


def looks_like_code(text: str) -> bool:
    """Whether a line has the marks of a statement, a command or a query."""
    words = set(_WORD.findall(text.lower()))
    return bool(
        _CODE.search(text.strip("/* "))
        or COMMAND.match(text)
        or SQL.search(text)
        or (_KEYWORD.match(text) and words.isdisjoint(_ONLY_IN_SENTENCES))
    )


def _is_about_spelling(word: str, correction: str, text: str) -> bool:
    """As in "change `recieve` to receive". A real word's fix, such as "the", is too common to say so."""
    is_named = (
        len(correction) > 4
        and correction.lower() not in word.lower()
        and correction.lower() in text.lower().split()
    )
    return bool(is_named or _ABOUT_SPELLING.search(text.replace(word, "")))


def _may_be_code(spot: Spot, span: Span, text: str) -> bool:
    file_type, line = spot.structure.file_type, spot.line[: 2 * REACH]
    if _EXAMPLE.match(spot.line[: min(spot.start, REACH)]):
        return True
    if span.role is Role.COMMENT or not file_type.is_prose:
        return looks_like_code(text) or bool(file_type.comments_out_keys and _KEY.match(text))
    return bool(_SETTING.fullmatch(line) or COMMAND.match(line) or SQL.search(text))


def _is_english(word: str, role: Role, text: str, around: str, knows: Callable[[str], bool]) -> bool:
    """`text` is the word's part of its line, and `around` the rest of its paragraph."""
    own = _WORD.findall(text)
    words = {other.lower() for other in (*own, *_WORD.findall(around))} - {word.lower()}
    english = len(words & _ONLY_IN_SENTENCES) + len(words & _ALSO_IN_CODE) // 2
    # Names and loans have accents too, so these count half.
    foreign = 2 * len(words & OTHER) + sum(not other.replace("’", "").isascii() for other in words)
    unknown = sum(not knows(other.replace("’", "'")) for other in words)
    if not _TWO_WORDS.search(f"{text} {around}".strip()):
        return False
    if english:
        return foreign < english and unknown <= len(words) / 2
    # Without any small word, `touch recieved` reads as well as `handle recieved`.
    may_be_command = role is Role.COMMENT and any(w.islower() and w != word for w in own[:1])
    is_fragment = may_be_command and words.isdisjoint(_ALSO_IN_CODE)
    return bool(words) and not (foreign or unknown or is_fragment or _SETTING.fullmatch(text))
