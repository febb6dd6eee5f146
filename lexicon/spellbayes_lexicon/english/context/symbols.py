"""Cuts raw text into the pieces that the model reads, in training and in use alike.

Comment marks, emphasis and the targets of links vanish. Code, names and numbers become placeholders.
"""

import re

PIECE = re.compile(
    r"""[ \t\r\xa0]*+(
        [A-Za-z]++(?=[ \n]|[,.:;)][ \n]) | [,.](?=[ \n])
      | (?:e\.g|i\.e)\.
      | \n[ \t]*+(?:(?:[#;%>]++|//[/!]?+|/?\*++/?|--++|\.\.)[:!|]?+(?![^\s#>])[ \t]*+){0,3}+
        (?:(?:[-+•]|\d{1,3}[.)]|[@\\][a-z]++|:[\w ]{1,40}+:)[ \t])?
      | (?::[\w:]{1,30}+)?(?<![\w)>`])`{1,2}+[^`\n]{1,200}+`{1,2}+(?:_++|['’]?s\b)?
      | "{3} | '{3} | (?<!\w)["'“‘][^\s"'”’]{1,60}+["'”’](?!\w)
      | (?:\(|=[ ])[a-z]?["'] | ["'](?:\)|,?\r?(?=\n))
      | <(?:tt|code)>[^\n]{0,200}?</(?:tt|code)> | </?[A-Za-z][^<>\n]{0,200}+>
      | \]\([^()\s]{0,400}+\) | \]\[[^\]\n]{0,80}+\] | \$?\{[^{}\n]{0,80}+\}++ | \$[^$\s][^$\n]{0,60}+\$
      | (?:[@$%\\#+~/.:&]{1,3}+|--?)?\w++(?:(?:[-'’./:@=#?&%+*^\\|~]{1,3}+|->)\w++)*+
        (?:\([\w,.*=]{0,30}+\)|\[\w{0,30}+\]|[?!=]?\+++|/|(?<=s)['’](?=[ ]))?
      | \*++ | -++ | \.++ | \S
    )""",
    re.VERBOSE,
)

# The first symbols are not words. A word that has no symbol of its own shares that of its ending.
EDGE, GAP, BREAK, CODE, NUMBER, FOREIGN, OPERATOR, NAME, ACRONYM, RARE = range(10)
ENDINGS = ("'s", "ss", "s", "ed", "ing", "ly", "ion", "er", "able", "al", "ize")
_FIRST_MARK = RARE + 1 + len(ENDINGS)
_MARKS = (".", "?!", ":", ",", ";", "(", ")", "\"'“”‘’", "-–—")
STOP, QUESTION, COLON, COMMA, SEMICOLON, OPEN, CLOSE, QUOTE, DASH = range(
    _FIRST_MARK, _FIRST_MARK + len(_MARKS)
)
FIRST_WORD = DASH + 1

# How a piece is written. The last three never reach the model.
LOWER, CAPITALISED, UPPER, HYPHENATED, LINE_START, ITEM_START, UNSEEN = range(7)
SHAPES = 4

_MARK_SYMBOLS = {mark: symbol for symbol, marks in enumerate(_MARKS, _FIRST_MARK) for mark in marks}
_WORD = re.compile(r"_?((?:[A-Za-z]+-)*)([A-Z]?[a-z]+|[A-Z]+)('[a-z]{0,2})?_?")
_ITEM = re.compile(r"[-+•.):a-z][ \t]$")
_STRING_EDGE = re.compile(r"\"{3}|'{3}|(?:\(|= )[a-z]?[\"']|[\"'][),\r]+")
_INVISIBLE = re.compile(r"\*+|\[|\].*|</?(?:a|b|i|u|em|strong|span)\b[^<>]*>")
_BLOCK_TAG = re.compile(
    r"</?(?:p|li|[uod]l|d[dt]|t[dhr]|h\d|div|br|pre|para|summary|remarks|returns|param)\b[^<>]*>"
)


def classify(piece: str) -> tuple[str | int, int]:
    """A piece's folded word, or else its symbol, and its shape. Of `well-known`, the word is the last part."""
    if piece.isalpha() and piece.islower() and piece.isascii():
        return piece, LOWER
    if piece[0] == "\n":
        return EDGE, ITEM_START if _ITEM.search(piece) and "--" not in piece else LINE_START
    if piece[-1] == "`" and piece.strip("`"):
        return CODE, LOWER
    if word := _WORD.fullmatch(piece.replace("’", "'")):
        first_parts, letters, ending = word.groups("")
        shape = HYPHENATED if first_parts else LOWER if letters.islower() else CAPITALISED
        if shape == CAPITALISED and len(letters) > 1 and letters.isupper():
            shape = UPPER
        return letters.lower() + ("'s" if ending == "'" else ending), shape
    if piece in ("e.g.", "i.e."):
        return piece, LOWER
    if _INVISIBLE.fullmatch(piece):
        return EDGE, UNSEEN
    if _STRING_EDGE.fullmatch(piece) or _BLOCK_TAG.fullmatch(piece) or piece == "|":
        return EDGE, LOWER
    if piece == piece[0] * len(piece) and not piece.isalnum():
        return _MARK_SYMBOLS.get(piece[0], OPERATOR), LOWER
    if piece[0].isdigit():
        return NUMBER, UPPER if piece == "1" else LOWER
    if piece[0].isalpha() and not piece.isascii():
        return FOREIGN, LOWER
    # The shape of code tells a plural or possessive, a bare name, and a quoted one apart.
    if piece.endswith(("`s", "'s", "’s")):
        return CODE, HYPHENATED
    return CODE, LOWER if piece[-1] in "+>" else UPPER if piece[-1] in "\"'”’" else CAPITALISED


def shared_symbol(word: str, shape: int = LOWER) -> int:
    """The symbol of a word that is too rare to have its own."""
    if shape in (CAPITALISED, UPPER) and not word.endswith("'s"):
        return NAME if shape == CAPITALISED else ACRONYM
    return next((symbol for symbol, ending in enumerate(ENDINGS, RARE + 1) if word.endswith(ending)), RARE)
