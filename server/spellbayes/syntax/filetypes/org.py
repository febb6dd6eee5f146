"""Org: not keywords, drawers, tags, link targets, source blocks or their results."""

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
from spellbayes.syntax.markup.inline import compile_markup

_OPENER = re.compile(
    r"#\+begin_(?P<block>src|example|export)\b *+(?P<language>[\w+-]*+)|:(?:properties|logbook|results):$"
    r"|\\begin\{(?P<environment>[\w*]++)\}"
)
_WORDED = ("#+title:", "#+subtitle:", "#+caption:", "#+description:", "# ")
_HIDDEN = ("#+", ": ", "scheduled:", "deadline:", "closed:", "clock:", ":end:", "%%(")
_ITEM = re.compile(r"(?:[-+*]|\d++[.)]) |\||\[fn:")
_CODE = r"(?<![^\s(\"'\{-])(?P<mark>[=~])(?P<code>(?!\s)[^\n]{1,200}?)(?<!\s)(?P=mark)(?!\w)"


def _step(state: State, line: str) -> State:
    content = line.strip().lower()
    if state.block:
        return State(CODE) if content.startswith(state.block) else state._replace(kind=LISTING)
    if not content:
        return State(BLANK)
    if opener := _OPENER.match(content):
        closer = (
            f"#+end_{opener['block']}" if opener["block"] else "\\end{" if opener["environment"] else ":end:"
        )
        return State(CODE, closer, 0, opener["language"] or "")
    if content.startswith(_WORDED) or re.match(r"\*++ ", line):
        return State(HEADING)
    if content.startswith(_HIDDEN):
        return State(CODE)
    return State(RUNNING if state.kind in IN_PARAGRAPH and not _ITEM.match(content) else OPENING)


_INLINE = compile_markup(
    line_start=r"\#\+\w++: | \#[ ]-\*-.* | \#[ ](?P<comment>.*)",
    openers=r"=~\[<{@\\$:sc",
    inline=rf"""{_CODE} | \[\[[^\[\]]*+\](?:\[(?P<text>[^\[\]]*+)\])?\] | \[(?:fn|cite[\w/]*+):[^\]:]*+ | <<[^<>]*+>>
      | \{{\{{\{{[^{{}}]*+\}}\}}\}} | @@\w++:[^@]*+@@ | \b(?:src|call)_[\w-]++(?:\[[^\]\n]*+\])?[{{(][^}})\n]*+
      | \\\((?:[^\\]|\\[^()])*+\\\) | \\\[(?:[^\\]|\\[^\]\[])*+\\\] | \\[a-zA-Z]++ | \$\$[^$]++\$\$
      | (?<![\w$])\$(?!\s)[^$\n]++(?<!\s)\$(?!\w) | (?<=\s):[\w@:]++(?<=:)[ ]*+$ | \bcite\w*+:\S++""",
)
MARKUP = Markup(_step, _INLINE, code_span=_CODE)
