"""Markdown, with the common extensions: front matter, tables, maths, admonitions, MDX and MyST."""

import re

from spellbayes.syntax.markup.document import (
    BLANK,
    CODE,
    HEADING,
    IN_PARAGRAPH,
    LISTING,
    OPENING,
    RUNNING,
    START,
    Markup,
    State,
    indentation,
)
from spellbayes.syntax.markup.inline import (
    BACKTICKS,
    HTML,
    LINK_TARGET,
    SPLIT_WORD,
    TEMPLATE_TAG,
    compile_markup,
    key_length,
)

_FRONT_MATTER = ("---", "+++")
_MODULE_CODE = "import"
_PROSE_FENCE = "prose"
_DEEPEST_LIST = 20
_CONTAINER_WIDTHS = {"container": 4, "element": 2}
_QUOTE_MARKS = re.compile(r"(?:[ \t]*+>[ ]?)++")
_IN_SINGLE_QUOTES = re.compile(r"""^(?:[^'"]|"[^"]*+"|(?<=\w)'|'[^']*+')*+'""")
_ITEM = r"(?:[-*+:]|\d{1,9}[.)])(?:[ \t]{1,4}|$)"
_BLOCK = re.compile(
    rf"""[ \t]*+(?P<item>{_ITEM})?
    (?: (?P<admonition>`{{3,}}+\{{(?:note|tip|hint|warning|important|caution|seealso|admonition)\}})
      | (?P<fence>`{{3,}}+(?=[^`]*+$)|~{{3,}}+)
        [ ]*+(?:\{{code(?:-block|-cell)?\}}[ ]*+)?[{{.]*+(?P<language>[\w+\#-]*+)
      | (?P<maths>\$\$)(?!.*\$\$)
      | <(?P<raw>pre|script|style)\b(?!.*</(?P=raw)>)
      | (?P<module>import[ ](?:.*[ ]from[ ])?["']|import[ ]\{{|export[ ](?:const|default|function)[ ])
      | (?P<container>(?:!!!|\?\?\?\+?|===)[ ]|\[\^[^\]]++\]:) | (?P<element><[a-zA-Z](?!.*</))
      | (?P<heading>\#{{1,6}}[ ]) | (?P<row>\|)
    )?""",
    re.VERBOSE,
)


def _step(state: State, line: str) -> State:
    kind = state.kind
    if state.block and (inside := _step_in_block(state, line)):
        return inside
    if kind is START and line.rstrip() in _FRONT_MATTER:
        return State(CODE, line.rstrip())
    if quote := ">" in line and _QUOTE_MARKS.match(line):
        line = line[quote.end() :]
    if not line.strip():
        return State(BLANK, state.block, 0, "", state.margins)
    in_paragraph = kind in IN_PARAGRAPH
    indent = indentation(line)
    margins = tuple(margin for margin in state.margins if margin <= indent) if state.margins else ()
    block = _BLOCK.match(line)
    assert block
    if block["fence"] and state.block == _PROSE_FENCE and not block["language"]:
        return State(CODE, margins=margins)
    if block["fence"]:
        return State(CODE, block["fence"], max(block.start("fence"), indent), block["language"], margins)
    if not in_paragraph and indent >= (margins[-1] if margins else 0) + 4:
        return State(CODE, margins=margins)
    if not block.lastgroup:
        if in_paragraph:
            return State(RUNNING, state.block, 0, "", state.margins)
        return State(OPENING, state.block, 0, "", margins)
    if block["maths"] or block["raw"]:
        return State(CODE, block["maths"] or f"</{block['raw']}>", margins=margins)
    if block["module"] and not in_paragraph:
        return State(CODE, _MODULE_CODE)
    if width := len(block["item"] or "") or _CONTAINER_WIDTHS.get(block.lastgroup):
        margins = (*margins[:_DEEPEST_LIST], indent + width)
    fence = _PROSE_FENCE if block["admonition"] else state.block
    return State(HEADING if block["heading"] else OPENING, fence, 0, "", margins)


def _step_in_block(state: State, line: str) -> State | None:
    closer = state.block
    if closer[0] in "`~":
        if _closes_fence(closer, line.lstrip("> \t")) and indentation(line) < state.indent + 4:
            return State(CODE, margins=state.margins)
        return state if state.kind is LISTING else state._replace(kind=LISTING)
    if closer == _PROSE_FENCE:
        return None
    if closer in _FRONT_MATTER:
        is_closed = line.rstrip() in (closer, "...")
        return State(CODE) if is_closed else State(OPENING, closer, start=key_length(line))
    # A blank line ends maths too, so that a stray $$ does not hide the rest.
    is_closed = (not line.strip() and closer[0] != "<") or (closer != _MODULE_CODE and closer in line)
    return State(CODE, margins=state.margins) if is_closed else state


def _closes_fence(fence: str, content: str) -> bool:
    return content.startswith(fence) and not content.rstrip().strip(fence[0])


def _escape(state: State, before: str, text: str) -> str:
    if state.block in _FRONT_MATTER and "'" in text and _IN_SINGLE_QUOTES.search(before):
        return text.replace("'", "''") if state.block == "---" else ""
    return text


_INLINE = compile_markup(
    line_start=r"""
        \[(?!\^)[^\[\]\n]++\]:[ \t]*+\S++(?:[ ]++["'(](?P<text_definition>.*)["')])?[ ]*+$
      | (?:!!!|\?\?\?\+?|:::++|```)[ ]?(?:\{[.\#][^{}\n]*+|\{?[\w-]*+) | >[ ]\[![A-Za-z]++\]
    """,
    openers=r"`<\[\]{$\\:a-zA-Z",
    inline=rf"""\\[`$<\[\]] | {BACKTICKS} | {HTML} | {LINK_TARGET} | {TEMPLATE_TAG} | {SPLIT_WORD}
      | <!--[ ]*+(?:markdownlint|prettier|vale|lint|textlint)[ -][^<>]*+> | <!--(?P<comment>[^<>]*+)(?<=--)>
      | \{{/\*(?P<comment_in_mdx>[^{{}}]*+)(?<=\*/)\}}
      | \[\^[^\[\]\s]++\] | \[-?@[^\[\]]++\](?!\() | \{{[\#.:][^{{}}\n]*+\}} | \{{[\w:.-]++\}}
      | (?<!\w):[a-z\d_+-]{{2,40}}+:(?!\w)
      | \$\$[^$]++\$\$ | (?<![\w$])\$(?!\s)[^$\n`]++(?<!\s)\$(?!\w) | \\\((?:[^\\]|\\[^()])*+\\\)
    """,
)
MARKUP = Markup(_step, _INLINE, escape=_escape)
