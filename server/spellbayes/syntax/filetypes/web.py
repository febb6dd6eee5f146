"""Pages and components: their scripts, styles and expressions are regions of their own."""

import re
from collections.abc import Sequence

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.filetypes.documents import HTML
from spellbayes.syntax.filetypes.templates import TAGS, braced, without_tags
from spellbayes.syntax.generated import is_minified
from spellbayes.syntax.lookup import file_type_named
from spellbayes.syntax.regions import Region, blanked, cut_out

_MARKUP = HTML._replace(regions="")
_EMBEDDED = re.compile(
    r"""<(?: !--(?s:.*?)(?:-->|\Z)
      | (?P<tag>script|style|i18n|template(?=[ ]lang=.pug))(?=[\s>])
        (?P<attributes>(?:[^<>"']|"[^"]*+"|'[^']*+')*+)(?<!/)>(?P<code>(?:[^<]++|<(?!/(?P=tag)))*+) )""",
    re.VERBOSE | re.IGNORECASE,
)
_TYPE = re.compile(r"""(?<![\w-])(?:lang|type)=["']?(?:\w++/)?(?:x-|ld\+)?([\w-]++)""")
_SCRIPT_TYPES = {"script": "javascript", "module": "javascript", "babel": "javascript", "style": "css"}
_SCRIPT_TYPES |= dict.fromkeys(("template", "ng-template", "handlebars-template"), "html")
_FRONT_MATTER = re.compile(r"\s*+---\n((?s:.*?))(?m:^)---")


def page_regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    """A page may well be a template, as Django's and Vue's are."""
    text = "\n".join(lines)
    tags = re.finditer(TAGS, text, re.VERBOSE) if re.search(r"\{[{%#]|<%", text) else ()
    text, in_tags = without_tags(text, tags, "expression")
    text, scripts = _without_scripts(text)
    return [Region.whole(_MARKUP, text), *scripts, *in_tags]


def component_regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    """Svelte's and Astro's have expressions in single braces, and Astro's start with a script between dashes."""
    text, leading = "\n".join(lines), []
    if (front := _FRONT_MATTER.match(text)) and (typescript := file_type_named("typescript")):
        leading = list(cut_out(text, [(typescript, *front.span(1))]))
        text = blanked(text, [front.span()])
    text, scripts = _without_scripts(text)
    tags = re.finditer(rf"\{{(?P<value>{braced(5)})\}}", text)
    text, in_tags = without_tags(text, tags, file_type.embeds)
    return [Region.whole(_MARKUP, text), *leading, *scripts, *in_tags]


def _without_scripts(text: str) -> tuple[str, list[Region]]:
    embedded = [match for match in _EMBEDDED.finditer(text) if match["code"]]
    stretches = [(inner, *match.span("code")) for match in embedded if (inner := _type_of(match))]
    return blanked(text, (match.span("code") for match in embedded)), list(cut_out(text, stretches))


def _type_of(element: re.Match[str]) -> FileType | None:
    named = _TYPE.search(element["attributes"])
    name = (named[1] if named else element["tag"]).lower()
    inner = file_type_named(_SCRIPT_TYPES.get(name, name))
    return None if inner and is_minified(inner, element["code"][:4000]) else inner
