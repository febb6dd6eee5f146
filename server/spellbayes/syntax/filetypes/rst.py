"""reStructuredText. Only its explicit constructs hide anything, so plain text can be read this way too."""

import re

from spellbayes.syntax.markup.document import (
    BLANK,
    CODE,
    IN_PARAGRAPH,
    LISTING,
    OPENING,
    RUNNING,
    Markup,
    State,
    indentation,
)
from spellbayes.syntax.markup.inline import BACKTICKS, FIELD, ROLE, compile_markup

_DOCTEST = "doctest"
_INDENTED = "indented"
_LITERAL_AHEAD = "::"
_OPTIONS = "options"

_LISTINGS = {"code", "code-block", "sourcecode"}
_NOT_PROSE = re.compile(
    "autosummary|console|(?:di)?graph|doctest|graphviz|include|index|ipython|jupyter-execute|literalinclude"
    "|math|mermaid|parsed-literal|plot|productionlist|raw|test(?:cleanup|code|output|setup)|toctree|uml"
)
_PROSE_ARGUMENT = re.compile(
    "admonition|attention|caution|centered|contents|danger|deprecated|dropdown|error|hint|important|note"
    "|replace|rubric|seealso|sidebar|tab|(?:csv-|list-)?table|tip|todo|topic|version[a-z-]+|warning"
)
_PROSE_OPTIONS = (":alt:", ":caption:", ":synopsis:")
_DIRECTIVE = re.compile(r"\.\. ++(?:\|[^|]++\| ++)?([\w:-]+?) ?::(?: ++(\S*)|$)")
_ITEM = re.compile(r"(?:[-*+]|\d{1,9}[.)]|#\.) ++|(?=:[^:`]++:(?: |$))")

_BLANK, _OPENING, _RUNNING = State(BLANK), State(OPENING), State(RUNNING)


def step(state: State, line: str) -> State:
    content = line.strip()
    if state.block and (inside := _step_in_block(state, line, content)):
        return inside
    if not content:
        return _BLANK
    is_running = state.kind in IN_PARAGRAPH
    if content[0].isalpha() and content[-1] != ":":
        return _RUNNING if is_running else _OPENING
    if content.startswith(">>> "):
        return State(LISTING, _DOCTEST, 0, "python")
    if content.startswith(".. "):
        return _explicit(content, indentation(line))
    item = _ITEM.match(content)
    kind = RUNNING if is_running and not item else OPENING
    if content.endswith("::"):
        return State(kind, _LITERAL_AHEAD, indentation(line) + (item.end() if item else 0), "python")
    return State(kind)


def _step_in_block(state: State, line: str, content: str) -> State | None:
    """None if the block has ended before this line."""
    if state.block == _DOCTEST:
        if not content:
            return None
        return state._replace(kind=LISTING if content.startswith((">>>", "...")) else CODE)
    if state.block == _OPTIONS:
        if not content.startswith(":") or "`" in content:
            return None
        return State(_option_kind(content), _OPTIONS)
    if content and (state.block == _LITERAL_AHEAD or indentation(line) <= state.indent):
        return None
    if state.kind is not LISTING and content.startswith(":"):
        return state._replace(kind=_option_kind(content))
    return state if state.kind is LISTING else State(LISTING, _INDENTED, state.indent, state.language)


def _option_kind(content: str) -> str:
    return OPENING if content.startswith(_PROSE_OPTIONS) else CODE


def _explicit(content: str, indent: int) -> State:
    """A directive, a target, a footnote or a comment."""
    directive = _DIRECTIVE.match(content)
    if not directive:
        return State(CODE if content.startswith(".. _") else OPENING)
    name = directive[1].lower()
    if name in _LISTINGS:
        return State(CODE, _INDENTED, indent, directive[2] or "")
    if _NOT_PROSE.fullmatch(name):
        return State(CODE, _INDENTED, indent)
    return State(OPENING if _PROSE_ARGUMENT.fullmatch(name) else CODE, _OPTIONS)


_INLINE = compile_markup(
    line_start=rf"\.\.[ ]++(?:\|[^|\n]++\|[ ]++)?(?:[\w:-]++(?<=::)|\[[^\]\n]++\]) | {FIELD}",
    openers=r"`:|\[",
    inline=rf"{ROLE} | {BACKTICKS} | (?<!\S)\|[\w.-]++\|(?!\w) | \[[\w\#*.-]++\]_",
)
MARKUP = Markup(step, _INLINE)
