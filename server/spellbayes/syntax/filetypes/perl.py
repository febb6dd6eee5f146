"""Perl's documentation, POD: in files of its own, and in regions of the code."""

import re
from collections.abc import Sequence

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lookup import file_type_named
from spellbayes.syntax.markup.document import BLANK, CODE, IN_PARAGRAPH, OPENING, RUNNING, Markup, State
from spellbayes.syntax.markup.inline import compile_markup
from spellbayes.syntax.regions import Region, blanked, cut_out

_BLOCK = re.compile(r"(?m)^=[a-zA-Z](?s:.*?)(?:^=cut\b|\Z)")
_DATA = re.compile(r"(?m)^__(?:END|DATA)__$")


def regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    text, pod = "\n".join(lines), file_type_named("pod")
    assert pod
    blocks = [block.span() for block in _BLOCK.finditer(text)]
    code = _DATA.split(blanked(text, blocks), 1)[0]
    return [
        Region.whole(file_type._replace(regions=""), code),
        *cut_out(text, ((pod, *own) for own in blocks)),
    ]


def _step(state: State, line: str) -> State:
    if state.block:
        return State(CODE) if line.startswith("=end") else state
    if not line.strip():
        return State(BLANK)
    if state.kind in IN_PARAGRAPH:
        return State(RUNNING)
    if line.startswith("=begin"):
        return State(CODE, "begin")
    is_hidden = line[0].isspace() or state.kind is CODE or line.startswith(("=for", "=encoding", "=over"))
    return State(CODE if is_hidden else OPENING)


_NESTED = r"(?:[^<>]|<[^<>]*+>)*+"
_INLINE = compile_markup(
    line_start=r"=(?:item|head[2-6])[ ]++(?:[$@%-]|[a-z_]\w*+(?:\(|[ ]*+$)).* | =\w++",
    openers="A-Za-z",
    inline=rf"""[CFLX]<<++\s(?s:.{{0,300}}?)\s>>++ | L<(?P<text>[^<>|]++)\|[^<>]*+> | [CFLXZ]<{_NESTED}>
      | (?<![A-Za-z])(?:[A-Za-z]*?E<\w++>)++[a-z]*+ | [BIS]<""",
)
POD = Markup(_step, _INLINE, code_span=r"C<([^<>]++)>")
