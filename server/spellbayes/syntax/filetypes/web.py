"""Pages: their scripts and styles are regions of their own."""

import re
from collections.abc import Sequence

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lookup import file_type_named
from spellbayes.syntax.regions import Region, Splitting, blanked, cut_out

_EMBEDDED = re.compile(
    r"""<!--(?s:.*?)(?:-->|\Z)
      | <(?P<tag>script|style)(?=[\s>])(?P<attributes>(?:[^<>"']|"[^"]*+"|'[^']*+')*+)(?<!/)>
        (?P<code>(?s:.*?))(?=</(?P=tag)|\Z)""",
    re.VERBOSE | re.IGNORECASE,
)
_TYPE = re.compile(r"""\b(?:lang|type)=["']?(?:\w++/)?(?:x-|ld\+)?([\w-]++)""")
_DEFAULTS = {"script": "javascript", "style": "css"}
_SCRIPT_TYPES = {"module": "javascript", "babel": "javascript", "importmap": "json", "template": "html"}


def regions(file_type: FileType, lines: Sequence[str]) -> Splitting:
    text = "\n".join(lines)
    embedded = [match for match in _EMBEDDED.finditer(text) if match["code"]]
    page = Region.whole(file_type._replace(regions=""), blanked(text, (m.span("code") for m in embedded)))
    stretches = [(inner, *match.span("code")) for match in embedded if (inner := _type_of(match))]
    return Splitting([page, *cut_out(text, stretches)])


def _type_of(element: re.Match[str]) -> FileType | None:
    named = _TYPE.search(element["attributes"])
    name = named[1].lower() if named else _DEFAULTS[element["tag"].lower()]
    return file_type_named(_SCRIPT_TYPES.get(name, name))
