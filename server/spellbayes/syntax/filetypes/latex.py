"""LaTeX: not commands, keys, maths, verbatim text, or words that are spelled with accent macros."""

import re

from spellbayes.syntax.markup.document import (
    BLANK,
    IN_PARAGRAPH,
    LISTING,
    OPENING,
    RUNNING,
    Markup,
    State,
)
from spellbayes.syntax.markup.inline import compile_markup

_ENVIRONMENTS = r"""(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|[vV]erbatim
    | lstlisting|minted|alltt|tikzpicture|tikzcd|algorithmic|filecontents|comment)\*?"""
_OPENER = re.compile(
    rf"""%.* | \\begin\{{(?P<environment>{_ENVIRONMENTS})\}}
    (?:(?:\[[^\[\]]*+\])?\{{(?P<language>\w++)\}}|\[language=(?P<option>\w++))?
      | (?P<maths>\\\[|\$\$) | \\.""",
    re.VERBOSE,
)
_MATHS_CLOSERS = {"\\[": "\\]", "$$": "$$"}


def _step(state: State, line: str) -> State:
    if not line.strip() and state.block in ("", *_MATHS_CLOSERS.values()):
        return State(BLANK)
    if state.block not in line:
        return state._replace(kind=LISTING, start=0)
    kind = RUNNING if state.kind in IN_PARAGRAPH and not state.block else OPENING
    start = position = line.index(state.block) + len(state.block)
    while opener := _OPENER.search(line, position):
        position = opener.end()
        if opener["environment"] or opener["maths"]:
            closer = _MATHS_CLOSERS.get(opener["maths"]) or f"\\end{{{opener['environment']}}}"
            end = line.find(closer, position)
            if end < 0:
                return State(kind, closer, 0, opener["language"] or opener["option"] or "", start=start)
            position = end + len(closer)
    return State(kind, start=start)


_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_OPTIONS = r"(?:\[[^\[\]]*+\])*+"
_ACCENT = r"""(?:\\['"`^~=.](?:\{\\?[a-zA-Z]\}|\\?[a-zA-Z])|\\[cvuHkrdb](?:\{\\?[a-zA-Z]\}|[ ][a-zA-Z])
    | \\(?:ss|ae|oe|aa|AE|OE|AA|[oOlLi])(?![a-zA-Z])(?:\{\}|[ ])?|\\-)"""
# No argument of these is prose.
_ALL_KEYS = r"""(?:[a-zA-Z]{0,12}[cC]ite[a-z]*+|(?!href|hyperref)[a-zA-Z]{0,12}ref(?:range)?|label|usepackage
    | RequirePackage|documentclass|input|include[a-z]*+|bibliography(?:style)?|addbibresource|bibitem|url|path
    | (?:re)?new(?:command|environment|counter|length)|providecommand|Declare[a-zA-Z]++|set[a-z]++|use[a-z]++
    | addto[a-z]++|[a-z]{1,12}(?:setup|style|set)|define[a-z]++|[gG]ls[a-z]*+|ac[slfp]?|acr[a-z]++|texttt
    | color|[hv]space|geometry|graphicspath|lstinputlisting|inputminted|mintinline|SI|si|qty|unit|ensuremath
    | index|pagenumbering|selectlanguage|numberwithin|end)"""
_FIRST_KEY = r"(?:href|textcolor|colorbox|newtheorem|foreignlanguage|newacronym|newglossaryentry|hyperlink)"
_INLINE = compile_markup(
    openers=r"\\$%{a-zA-Z",
    inline=rf"""%++[ ]?!.* | %++(?P<comment>.*)
      | (?<![a-zA-Z])[a-zA-Z]*+(?:(?:\{{{_ACCENT}\}}|{_ACCENT})[a-zA-Z]*+)++
      | \$\$[^$]*+(?:\$\$)? | \$(?:[^$\\]|\\.)++\$ | \\\((?:[^\\]|\\[^()])*+\\\)
      | \\\[(?:[^\\]|\\[^\]])*+(?:\\\])?
      | \\begin\{{(?P<environment>{_ENVIRONMENTS})\}}(?s:.*?)(?:\\end\{{(?P=environment)\}}|\Z)
      | \\begin\{{(?:tabular|array|longtable|minipage|wrapfigure|subfigure)[x*]?\}}(?:{_OPTIONS}{_GROUP})*+
      | \\begin\{{(?:itemize|enumerate|description|frame)\}}{_OPTIONS} | \\begin\{{otherlanguage\*?\}}{_GROUP}
      | \\begin{_GROUP}(?:\[(?:[!htbpH]++|[^\[\]=]*+=[^\[\]]*+)\])?
      | \\(?:verb\*?|lstinline{_OPTIONS})(?P<bar>[^\w\s{{]).{{0,200}}?(?P=bar) | \\lstinline{_GROUP}
      | \\{_ALL_KEYS}\*?(?:\\[a-zA-Z]++)?(?:{_OPTIONS}{_GROUP})++
      | \\{_FIRST_KEY}\*?{_OPTIONS}{_GROUP}(?:\[\w++\])? | \\hyperref{_OPTIONS}
      | \\[a-zA-Z@]++ | \\\\{_OPTIONS} | \\.
    """,
)
MARKUP = Markup(_step, _INLINE)
