"""Comments and docstrings, whose authors mix Markdown, reStructuredText and doc tags at will."""

import re
from functools import cache, partial

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.filetypes import rst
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
from spellbayes.syntax.markup.inline import key_length
from spellbayes.syntax.markup.remarks import REMARK, is_code
from spellbayes.text.spans import Role

_EXAMPLE = "@example"
_PARAMETERS = "parameters"
_SECTIONS = {"Args:", "Arguments:", "Attributes:", "Keyword Args:", "Parameters:", "Params:", "Raises:"}
_CLOSERS = {"<pre>": "</pre>", "<code>": "</code>", "@code": "@endcode", "\\code": "\\endcode"}
_CLOSERS |= {"{{{": "}}}", "{[": "]}"}
_OPENER = re.compile(
    r"""(?P<fence>```(?=`*+[^`]*+$)|~~~(?=[ ]?\w*+$))`*+[ ]*+(?P<language>[\w+\#-]*+)
      | (?P<tag><pre>(?!.*</pre>)|<code>$|[@\\]code\b(?!.*endcode)|\{\{\{$|\{\[(?!.*\]\}))
      | @examples?(?:If)?\b | \.EXAMPLE$""",
    re.VERBOSE,
)
_END_OF_EXAMPLE = re.compile(r"@|```|\.[A-Z]{4}")
# Rust's fences name how an example is tested, not its language.
_TEST_MODES = ("no_run", "ignore", "should_panic", "compile_fail", "edition")


@cache
def comment_markup(file_type: FileType) -> Markup:
    """An example that does not name its language is in that of the file."""
    step = _step_in_markdown if file_type.has_markdown_docs else _step
    return Markup(partial(step, file_type.name), REMARK, Role.COMMENT)


def _step_in_markdown(home: str, state: State, line: str) -> State:
    """After a blank line, what is indented beyond the last paragraph is a listing."""
    indent, margins = indentation(line), state.margins
    if (
        not state.block
        and line.strip()
        and state.kind in (BLANK, LISTING)
        and margins
        and indent >= margins[0] + 4
    ):
        return State(LISTING, language=home, margins=margins)
    after = _step(home, state, line)
    if after.block == _PARAMETERS:
        return after
    return after._replace(
        margins=(indent + 2 * line.lstrip().startswith(("- ", "* ")),) if after.kind is OPENING else margins
    )


def _step(home: str, state: State, line: str) -> State:
    content = line.strip()
    if state.block == _PARAMETERS:
        if not content or indentation(line) > state.indent:
            return _step_in_parameters(state, line, content)
        state = State(BLANK)
    elif state.block == _EXAMPLE:
        if not _END_OF_EXAMPLE.match(content):
            return state._replace(kind=LISTING)
        state = State(BLANK)
    elif state.block.startswith(("`", "~", "<", "@", "\\", "}", "]")):
        return State(CODE) if state.block in content else state._replace(kind=LISTING)
    if content.startswith("~~~") and state.kind in IN_PARAGRAPH and not content.strip("~"):
        return State(BLANK)  # It underlines a heading.
    if opener := _OPENER.match(content):
        language = opener["language"]
        closer = opener["fence"] or _CLOSERS.get(opener["tag"], _EXAMPLE)
        return State(CODE, closer, 0, home if not language or language.startswith(_TEST_MODES) else language)
    if content.startswith(("iex> ", "julia> ", "scala> ", "ghci> ")):
        return rst.step(state, ">>> it")._replace(language=home)
    if content in _SECTIONS:
        return State(BLANK, _PARAMETERS, indentation(line))
    state = rst.step(state, line)
    if state.kind in IN_PARAGRAPH:
        if is_code(content):
            return State(LISTING, language=home)
        if content.startswith("@"):
            return State(OPENING)
    return state


def _step_in_parameters(state: State, line: str, content: str) -> State:
    """The entries of a section such as `Args:` start at one margin, and their text continues further in."""
    if not content:
        return state._replace(kind=BLANK)
    margins = state.margins or (indentation(line),)
    is_running = indentation(line) > margins[0] and state.kind is not BLANK
    return state._replace(kind=RUNNING if is_running else OPENING, margins=margins, start=key_length(line))
