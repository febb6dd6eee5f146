"""Inline markup as patterns of what is not prose, and the pieces of pattern that several markups share.

All that a pattern matches is left out, but for a group whose name starts with `text` or `comment`.
To keep scanning linear, a repetition is either bounded or stops at the construct's own opener.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from spellbayes.text.spans import Role, Span

# A lone backtick is often stray or pairs with an apostrophe, so it reaches no further than the next line.
BACKTICKS = r"""
    (?<!`)(?P<ticks>`{2,4})(?!`)(?s:.+?)(?<!`)(?P=ticks)(?!`)
  | `[^\s`']++'(?![^`\n]*+`(?!\w))
  | `[^`\s][^`\n]*+` | `[ ][^`\s]++[ ]` | (?<![\w`])`[^`\s][^`\n]*+\n[^`\n]*+`(?!\w)
"""
TEMPLATE_TAG = r"\{\{[^{}]*+\}\} | \{%(?:[^{%]|%(?!\}))*+%\} | <[%?][^<>]*+>"
HTML = r"""
    <(?P<element>code|kbd|samp|tt|var|pre|c)\b[^<>]*+>(?s:[^<]|<(?!/?(?P=element)\b))*+</(?P=element)>
  | <[a-zA-Z][\w.:-]*+\s[^<>]*?(?<=\s)(?:alt|title)="(?P<text_attribute>[^"<>]*+)"[^<>]{0,500}+>
  | </?[a-zA-Z][\w.:-]*+
    (?:\s++(?:[\w:@.-]++=(?:"[^"<]*+"|'[^'<]*+'|\{(?:[^<{}]|\{[^<{}]*+\})*+\}|[^\s<>]++)
      |[\w-]++(?=\s*+/?>|\s++[\w-]++=)))*+
    \s*+/?>
"""
# Emphasis within a word cuts it into pieces that are not words.
SPLIT_WORD = r"(?<![a-zA-Z])[a-zA-Z]++(?:(?:\*\*?|</?(?:[biu]|em|strong|mark|wbr)/?>)[a-z]++)++"
LINK_TARGET = r"""
    \]\((?:<[^<>\n]*+>|(?:[^\s()]|\([^\s()]*+\))*+)(?:\s++"(?P<text_title>[^"\n]*+)")?\)
  | \]\[[^\[\]]*+\]
"""
ROLE = r"""
    :(?:abbr|dfn|emphasis|guilabel|menuselection|strong|term):`(?P<text_role>[^`<]*+)[^`]*+`
  | :(?:ref|doc|numref|download):`(?P<text_caption>[^`<]++)<[^`]*+`
  | (?::[\w+.-]{1,30}+){1,3}:`(?:(?P<text_phrase>[\w'-]++\s++\w[^`<]*+)<[^`]*+|[^`]*+)`
  | `(?P<text_link>[^`<]++)(?<=\s)<[^`<]*+`_ | `(?P<text_anonymous>[^`<]++)`__
"""
# The text of a field such as :param name: is prose, except where it is a type.
FIELD = r"""
    :(?:type|rtype|vartype|meta)\b[^:\n]*+:.*
  | :[a-zA-Z][^:`\n]{0,80}+:(?=\s|$)
"""
_KEY = re.compile(r"[ \t-]*+[\w*.-]++(?: ?\([^()]*+\))? ?[:=](?!\S)")


def compile_markup(*, line_start: str = "(?!)", openers: str, inline: str) -> re.Pattern[str]:
    """`openers` is a class of the characters at which `inline` can match; testing it first saves time."""
    pattern = rf"^[ \t]*+(?:{line_start}) | (?=[{openers}])(?:{inline})"
    return re.compile(pattern, re.MULTILINE | re.VERBOSE)


def key_length(line: str) -> int:
    """That of a leading `key:`, `key =` or `key (type):`."""
    key = _KEY.match(line)
    return key.end() if key else 0


def prose(pattern: re.Pattern[str], text: str, role: Role, start: int, end: int) -> Iterator[Span]:
    """What the pattern leaves of text[start:end]. Some of the spans are empty."""
    for match in pattern.finditer(text, start, end):
        yield Span(start, match.start(), role)
        start = match.end()
        group = match.lastgroup or ""
        if group.startswith("comment") and role is not Role.COMMENT:
            yield from prose(pattern, text, Role.COMMENT, *match.span(group))
        elif group.startswith(("text", "comment")):
            yield Span(*match.span(group), role)
    yield Span(start, end, role)


def by_line(spans: Iterable[Span], lines: list[str]) -> list[list[Span]]:
    """Cuts sorted spans of the joined lines into those of each line, less their leading blanks."""
    result: list[list[Span]] = [[] for _ in lines]
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    row = 0
    for start, end, role in spans:
        while start < end:
            while starts[row + 1] <= start:
                row += 1
            first, last = start - starts[row], min(end, starts[row + 1] - 1) - starts[row]
            if content := lines[row][first:last].lstrip():
                result[row].append(Span(last - len(content), last, role))
            start = starts[row + 1]
    return result


def on_line(spans: Iterable[Span], lines: list[str], row: int) -> list[Span]:
    """What `by_line` gives for one row. The spans after it are never asked for."""
    first = sum(map(len, lines[:row])) + row
    last = first + len(lines[row])
    own = []
    for start, end, role in spans:
        if start >= last:
            break
        if end > first:
            own.append(Span(max(start, first) - first, min(end, last) - first, role))
    return by_line(own, [lines[row]])[0]
