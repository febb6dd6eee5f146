"""Templates: their comments and their code are regions, and what is left is a text of another type."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from spellbayes.syntax.filetype import FileType, StringsChecked
from spellbayes.syntax.filetypes import documents
from spellbayes.syntax.lookup import file_type_named
from spellbayes.syntax.markup.comments import comment_markup
from spellbayes.syntax.regions import Region, only, spaces_for

REMARK = comment_markup(documents.PLAIN)
# A tag that is not closed ends at the next opener, so that searching stays linear.
TAGS = r"""(?=[{<][{%\#])(?:
    \{\#(?!\w)(?P<comment>(?:[^\#{]++|\#(?!\})|\{(?!\#))*+)\#\}
  | \{\{~?!--(?P<comment_2>(?:[^-{]++|-(?!-~?\}\})|\{(?!\{!))*+)--~?\}\} | \{\{~?!(?P<comment_3>[^{}]*+)\}\}
  | \{\{-?[ ]?/\*(?P<comment_4>(?:[^*{]|\*(?!/)|\{(?!\{/))*+)\*/[ ]?-?\}\}
  | \{%-?[ ]*+comment[ ]*+-?%\}(?P<comment_5>(?:[^{]|\{(?!%-?[ ]*+(?:end)?comment))*+)\{%[^%]*+%\}
  | <%(?:\#|!?--)(?P<comment_6>(?:[^%<]++|%(?!>)|<(?!%))*+)%>
  | \{\{\{?+(?P<value>(?:[^{}]++|\{[^{}]*+\})*+)\}\}\}? | <%=++(?P<value_2>(?:[^%<-]++|-(?!%>)|%(?!>)|<(?!%))*+)-?%>
  | \{%(?P<code>(?:[^{%]++|%(?!\})|\{(?!%))*+)%\} | <%[-_@!]?+(?P<code_2>(?:[^%<-]++|-(?!%>)|%(?!>)|<(?!%))*+)-?%>
)"""
# Without a grammar, nothing else in a tag is checked.
_HOLDS_WORDS = re.compile(r"""["']|(?:set|macro|assign|capture|snippet|const) """)
_ARGUMENTS = r"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"


def braced(depth: int) -> str:
    """A pattern of what stands between braces that nest up to a depth."""
    return r"[^{}]*+" if not depth else rf"(?:[^{{}}]++|\{{{braced(depth - 1)}\}})*+"


_RAZOR = rf"""@\*(?P<comment>(?:[^*@]|\*(?!@)|@(?!\*))*+)\*@ | @(?:code|functions)?\s*+\{{(?P<code>{braced(6)})\}}
  | ^[ \t]*+@(?:using[ ](?!\()|model|inject|page|inherits|implements|layout|namespace|addTagHelper|attribute).*
  | (?:@|\belse[ ])(?:if|for|foreach|while|switch|using)[ ]?{_ARGUMENTS}
  | (?<!\w)@(?P<value>(?:await[ ])?(?:[\w.?]++|{_ARGUMENTS})++)"""


def regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    return _regions(file_type, "\n".join(lines), TAGS)


def razor_regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    return _regions(file_type, "\n".join(lines), _RAZOR)


def _regions(file_type: FileType, text: str, pattern: str) -> list[Region]:
    rest, inner = without_tags(text, re.finditer(pattern, text, re.VERBOSE | re.MULTILINE), file_type.embeds)
    host = file_type_named(file_type.host)
    if not host or host.is_template:
        host = documents.HTML if re.search(r"</[a-z]\w*+>", text) else documents.MIXED
    return [Region.whole(host, rest), *inner]


def without_tags(text: str, tags: Iterable[re.Match[str]], embeds: str) -> tuple[str, list[Region]]:
    """What the tags leave of a text, and the regions of their code and their comments.

    A tag's last group is named for what it holds: a `comment`, `code`, or a `value` that is written out.
    """
    parts: list[str] = []
    language = file_type_named(embeds)
    assert language
    code, comments, done = [], [], 0
    for tag in tags:
        group, (start, end) = tag.lastgroup or "", tag.span()
        blank, holds_words = _stand_in(tag[0], group)
        parts += text[done:start], blank
        done = end
        if group.startswith("comment"):
            comments.append(tag.span(group))
        elif group and (holds_words or language.grammar):
            code.append(tag.span(group))
    inner = [Region.whole(documents.REMARK, only(text, comments))] if comments else []
    if code:
        # Most strings in a tag are keys, classes and paths.
        inner.insert(
            0, Region.whole(language._replace(strings=StringsChecked.PHRASES), only(text, code, ";"))
        )
    return "".join(parts) + text[done:], inner


@lru_cache(maxsize=1 << 13)  # Every key reads all the tags again.
def _stand_in(tag: str, group: str) -> tuple[str, bool]:
    """What takes a tag's place, and whether the tag may hold words to check."""
    spaces = spaces_for(tag)
    # Something must stand for a value, or what is left might not parse.
    return "0" + spaces[1:] if group.startswith("value") else spaces, bool(_HOLDS_WORDS.search(tag))
