"""AsciiDoc: not attributes, anchors, the targets of macros, listings or passthroughs."""

import re

from spellbayes.syntax.markup.document import (
    BLANK,
    CODE,
    HEADING,
    IN_PARAGRAPH,
    LISTING,
    OPENING,
    RUNNING,
    Markup,
    State,
)
from spellbayes.syntax.markup.inline import BACKTICKS, SPLIT_WORD, compile_markup

_STYLED = "styled"
"""The lines above ask for a listing, with or without delimiters."""
_UNTIL_BLANK = "paragraph"
_TITLED = "titled"
"""The document's title is above, so this line may name its authors."""
_VERBATIM = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```(?P<language>\w*+)")
_DELIMITER = re.compile(r"={4,}|\*{4,}|_{4,}|--|[|,:!]={3,}|\+")
_STYLE = re.compile(
    r"\[(?:(?:source)?(?:[%#.][^,\]]*+)?, ?(?P<language>[\w+#-]++)|source|listing|literal|pass|stem|latexmath|asciimath"
    r"|plantuml|ditaa|graphviz|mermaid)"
)
_DIRECTIVE = re.compile(r"\[.*\]$|[\w-]++::\S*\[.*\]$|:!?[\w-]++!?:(?: |$)")
_WORDED_ATTRIBUTES = (":description:", ":navtitle:", ":doctitle:", ":summary:")
_ITEM = re.compile(r"\s*+(?:[*.-]++|\d++\.|<\d++>)\s|\s*+\S.*::(?:\s|$)|\|")


def without_footnote_marks(text: str) -> str:
    """A footnote follows its sentence without a space, which would make a dotted name of the last word."""
    return text.replace("footnote:", " " * len("footnote:"))


def _step(state: State, line: str) -> State:
    line, block = line.rstrip(), state.block
    if block == _UNTIL_BLANK:
        return state if line else State(BLANK)
    if block not in ("", _STYLED, _TITLED):
        if line == block:
            return State(CODE)
        if block[0] == "/":
            return State(RUNNING if state.kind in IN_PARAGRAPH else OPENING, block)
        return state._replace(kind=LISTING)
    if not line:
        return State(BLANK)
    if verbatim := _VERBATIM.fullmatch(line):
        return State(CODE, "```" if line[0] == "`" else line, 0, verbatim["language"] or state.language)
    if style := _STYLE.match(line):
        return State(CODE, _STYLED, 0, style["language"] or "")
    if line.startswith(_WORDED_ATTRIBUTES) or line.startswith("image::"):
        return State(HEADING)
    if _DIRECTIVE.match(line):
        return State(CODE, block * (block == _STYLED), 0, state.language)
    if re.match(r"\.[^\s.]|//", line):
        return State(HEADING, block * (block == _STYLED), 0, state.language)
    if block == _STYLED:
        return (
            State(CODE, line, 0, state.language)
            if line == "--"
            else State(LISTING, _UNTIL_BLANK, 0, state.language)
        )
    if block == _TITLED:
        return State(CODE, _TITLED)
    if _DELIMITER.fullmatch(line):
        return State(BLANK)
    if re.match(r"=++ ", line):
        return State(HEADING, _TITLED * line.startswith("= "))
    if _ITEM.match(line):
        return State(OPENING)
    if state.kind in IN_PARAGRAPH:
        return State(RUNNING)
    return State(LISTING, _UNTIL_BLANK) if line[0].isspace() else State(OPENING)


_INLINE = compile_markup(
    line_start=r"//[ ]?(?:tag|end)::.* | //(?P<comment>.*) | :[\w-]++:",
    openers=r"`+\[\]<{(a-zA-Z",
    inline=rf"""{BACKTICKS} | \+\+\+(?s:.{{0,500}}?)\+\+\+ | \+\+[^+\n]++\+\+ | (?<![\w+])\+[^\s+][^+\n]*+\+(?!\w)
      | \[\[[^\[\]]*+\]\]\]? | \[[\#.%][^\[\]\n]*+\] | \[[\w -]++\](?=[\#*_`]) | \{{[\w:-]++\}}(?:/[^\s\[]*+)?
      | \(\(\([^()]*+\)\)\) | <<[^<>,]*+(?:,(?P<text_reference>[^<>]*+))?>>
      | \b(?:kbd|pass|stem|latexmath|asciimath|icon|anchor|indexterm):[^\s\[]*+\[(?:[^\]\\]|\\.)*+\]
      | \b(?:image|xref|link|https?|mailto|footnote|menu|btn|video)::?[^\s\[]*+\[
        (?:(?![\w-]++=)(?P<text_label>[^\[\]=]*?)(?=\]|,[ ]?[\w-]++=))?(?:[^\[\]]*+\])?
      | {SPLIT_WORD}""",
)
MARKUP = Markup(_step, _INLINE)
# spellbayes:ignore ditaa
