"""Tells a string that is worded for people from one that is a name, a path, a list or a command."""

import re

_WORD = r"[^\W\d_][^\W\d_A-Z]*+(?:['’][a-z]++)?+"
_LOWER_WORD = r"[^\W\d_A-Z]++(?:['’][a-z]++)?+"
_EDGE = r"(?![\w/=(]|[.:-]\w)"
_LABEL = re.compile(r"\W*+[A-Z][a-z]{2,}+(?:\W|\\n)*+")
_TWO_WORDS = re.compile(
    rf"(?:(?<![^\s(\"'*_>;&])|(?<=\\[nt]))(?:{_WORD}[,.:;!?]?[ ]++{_WORD}|[A-Z]{{2,}}+:?[ ][A-Za-z]{{2,}}+){_EDGE}"
)
_OPENING = re.compile(rf"(?:\W|\\n)*+[A-Z][a-z']*+[,:]?[ ]++(?:[A-Z]\S*+[ ]){{0,2}}{_LOWER_WORD}{_EDGE}")
_SMALL_WORD = re.compile(
    r"(?<![^\s(])(?:an?|the|of|to|for|is|are|was|be|not|no|and|or|with|this|that|your?|it|in|on|has|can|cannot)(?!\S)"
)
_THREE_WORDS = re.compile(rf"(?<!\S){_WORD}[,.]?[ ]{_WORD}[,.]?[ ]{_WORD}{_EDGE}")
_COMMAND = re.compile(r"(?:^|\s)--?[a-z]|&&|\|\||\s\|\s|\w=\S|\$\(|;\s*+(?:do|then)\b")
_SPACELESS_SCRIPT = re.compile("[\u3400-\u9fff]")


def is_phrase(text: str) -> bool:
    """Two words in a row that are no command, or one capitalised word, such as a label."""
    if _LABEL.fullmatch(text) or _SPACELESS_SCRIPT.search(text):
        return True
    return bool(_TWO_WORDS.search(text)) and (not _COMMAND.search(text) or is_sentence(text))


def is_sentence(text: str) -> bool:
    """It opens as a sentence does, or has a run of words and one of those that only sentences have."""
    if _OPENING.match(text) or _SPACELESS_SCRIPT.search(text):
        return True
    return bool(_SMALL_WORD.search(text) and _THREE_WORDS.search(text)) and not _COMMAND.search(text)
