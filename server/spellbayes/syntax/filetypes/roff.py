"""Manual pages: not requests, changes of font, or words that are spelled with named characters."""

from spellbayes.syntax.markup.document import HEADING, Markup, State
from spellbayes.syntax.markup.inline import compile_markup

_INLINE = compile_markup(
    line_start=r"""[.']\\"(?P<comment>.*) | \.(?:S[HS]|[BI]R?|R[BI]|IP|N[dD])\b | \..*""",
    openers=r"\\a-zA-Z",
    inline=r"""(?<![a-zA-Z])[a-zA-Z]*+(?:(?:\\\(..|\\\[\w++\])[a-zA-Z]*+)++ | \\[f*](?:\(..|\[\w*+\]|.)""",
)
MARKUP = Markup(lambda state, line: State(HEADING), _INLINE)
