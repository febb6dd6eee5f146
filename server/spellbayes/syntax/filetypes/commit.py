"""Commit messages: not git's own lines, the trailers or the diff."""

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
)
from spellbayes.syntax.markup.inline import BACKTICKS, compile_markup

_DIFF = State(CODE, "diff")
_DIFF_START = re.compile(r"\S -+ >8 -+$|diff --(?:git|cc) ")
_NOT_PROSE = re.compile(r"#|JJ:|(?:[A-Z][a-z]*+(?:-[A-Za-z]++)++|Cc|Fixes|Closes|Refs|Link): ")


def _step(state: State, line: str) -> State:
    if state == _DIFF or _DIFF_START.match(line):
        return _DIFF
    if line.lstrip().startswith("```"):
        return State(CODE) if state.block else State(CODE, "```", 0, line.strip("` \t"))
    if state.block:
        return state._replace(kind=LISTING)
    if not line.strip() or _NOT_PROSE.match(line):
        return State(BLANK)
    return State(RUNNING if state.kind in IN_PARAGRAPH else OPENING)


_INLINE = compile_markup(
    line_start=r"""(?:fixup|squash|amend)! | [a-z]++\([^()\n]*+\)!?:
      | Merge[ ](?:remote-tracking[ ])?branch[ ]'.*
    """,
    openers="`",
    inline=BACKTICKS,
)
MARKUP = Markup(_step, _INLINE)
