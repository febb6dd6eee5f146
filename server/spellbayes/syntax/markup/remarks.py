"""What is not prose within the lines of a comment: pragmas, doc tags, quoted and commented-out code."""

import re
from collections.abc import Iterator

from spellbayes.syntax.markup.inline import BACKTICKS, FIELD, HTML, LINK_TARGET, ROLE, compile_markup, prose
from spellbayes.text.spans import Role, Span

# The reason that may follow a pragma's rules is prose.
_RULES = r"(?:[ ]?[\w@/.*-]++(?:,[ ]?[\w@/.*-]++)*+)?"
_PRAGMA = rf"""
    (?:noqa|nosec|nolint|NOLINT\w*+|NOSONAR)\b(?::{_RULES}|\([^()\n]*+\))?
  | (?:pylint|pyright|mypy|ruff|flake8|isort|fmt|yapf|pytype|pragma|ty|rubocop|luacheck|stylua|phpcs|yamllint)
    :[ ]?[\w-]++(?:[=: ]{_RULES}|\[[^\[\]\n]*+\])?
  | (?:(?:es|style|ts|markdown)lint[-:][\w-]++|(?:biome|prettier|deno-lint)-ignore|noinspection|lint:\w++)
    {_RULES}
  | (?:shellcheck|hadolint)[ ]\w++={_RULES} | (?:istanbul|[cv]8)[ ]ignore\b | type:[ ]ignore(?:\[[\w, -]*+\])?
"""
_WHOLE_LINE_PRAGMA = r"""
    (?:go:[a-z]|\+build[ ]|\+[a-z\d]++:|\#cgo[ ]|-\*-|(?:en)?coding[:=][ ]?[\w-]++$|vim?:[ ]|SPDX-[\w-]++:
      | frozen_string_literal:|clang-format[ ]o|(?:eslint|jshint|globals?)[ ][\w/-]++(?:[:,]|[ ]*+$)
      | type:[ ](?:[A-Z(]|\w++(?:\[|$))|yaml-language-server:|\#?[ ]?source(?:Mapping)?URL=|!/).*
"""
_TYPE = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_TAG = rf"""
    [@\\](?:t?param|arg|argument|prop|property|field|typedef|callback|template|var|throws?|exception|retval)\b
    (?:\[[a-z, ]*+\])?[ \t]*+(?:{_TYPE}[ \t]*+)?(?:[^\s$]++[ ]++(?=[&.]*+\$))?(?:\[[^\[\]\n]*+\]|[^\s{{]*+)
  | [@\\](?:author|class|type|import|extends|implements|memberof|module|name|namespace|alias|package|cast
      | function|method|file|ingroup|addtogroup|covers|diagnostic|generic|overload|phpstan-\w++|psalm-\w++)\b
    (?:[ ]*+{_TYPE}|[ ]*+[^\s{{]*+(?:[ ][A-Z]\S*+)*+)
  | @(?:see|link)[ ]++\S++ | @[\w-]++(?:[ ]++{_TYPE})?
"""
REMARK = compile_markup(
    line_start=rf"""{_PRAGMA} | {_WHOLE_LINE_PRAGMA} | {_TAG} | {FIELD} | (?:TODO|FIXME|XXX)\([\w@.-]++\)
      | \.\.[ ][\w:-]++(?<=::) | \[[^\[\]\n]++\]:[ ]*+\S++[ ]*+$
      | \*{{0,2}}\w++(?:,[ ]\w++)*+[ ]:[ ][^\s,]++(?:(?:,|[ ]o[rf][ ]).*)?$
    """,
    openers=r"`:<\[\]{@\#\\",
    inline=rf"""{ROLE} | {BACKTICKS} | {HTML} | {LINK_TARGET} | \#[ ]?(?:{_PRAGMA})
      | \{{@link(?:plain)?[ ]++[^\s(){{}}]++(?:\([^(){{}}]*+\))?[ ](?P<text_label>[^{{}}]++)\}}
      | \{{@(?:[^{{}}]|\{{[^{{}}]*+\}})*+\}} | \[\w++(?:(?:::|\.)\w++)++(?:\(\)|!)?(?=\])
      | (?<!\S)[@\\](?:[acp]|ref)[ ]\S++ | (?<!\S)(?=@)(?:{_TAG})
    """,
)

_CODE = re.compile(
    r"""(?:(?:const|let|var|auto|local|export|await|return|yield|assert|raise|throw|new|defer|mut)[ ])*+
    (?: [\w$.:>\[\]"'*-]++(?:,[ ]\w++)*+[ ]++[-+*/|&:]?=[ ]\S.*       # an assignment
      | [\w$.:>!-]++\((?:.*[,()\[{])?;?                              # a call
      | .*[=()\[\]].*; | .*[^\s{][ ]?\{ | \}.*                        # a statement, or the edge of a block
      | (?:def|class|if|elif|for|while|with|except)[ ].*(?:[=(\[]|None).*:
      | import[ ][\w.]++(?:[ ]as[ ]\w++|,[ ]\w++)*+;? | from[ ][\w.]++[ ]import[ ].* | import[ ].*["'];?
      | (?:use|using|package)[ ][\w.]++(?:::.*)?; | \#[ ]?(?:include[ ]?[<"]|define[ ][A-Z_]{2}|ifn?def[ ]).*
      | (?<=return[ ])\w++;
    )""",
    re.VERBOSE,
)
_LONGEST_CODE = 200
_QUOTED = re.compile(r""""[^"]*+"|(?<!\w)'[^']*+'""")
_PLAIN_WORD = r"""
    (?!(?:if|elif|else|is|in|not|and|or|for|while|with|as|new|from|import|def|class|const|let|var|mut|await
      | return|raise|throw|assert|struct|unsigned|int|static|void|public|private|pub|fn|async|function|use)\b)
    [^\W\d_]++
"""
# Two words in a row, unless they are a type and the name that it declares.
_PROSE = re.compile(rf"` | (?<![^\s(]) {_PLAIN_WORD} [ ] {_PLAIN_WORD} (?![^\s,.;)]|[ ][={{])", re.VERBOSE)
_TRAILING_COMMENT = re.compile(r" (?:#|//) ")


def is_code(line: str) -> bool:
    """Whether a line has the shape of a statement, and no run of words outside its strings."""
    if len(line) > _LONGEST_CODE:
        return False
    line = _TRAILING_COMMENT.split(line, 1)[0].strip()
    return bool(_CODE.fullmatch(line)) and not _PROSE.search(_QUOTED.sub("''", line))


def remark(text: str, start: int, end: int) -> Iterator[Span]:
    """The prose of a comment in text[start:end] that is read a line at a time, with no blocks in it."""
    for line in text[start:end].split("\n"):
        content = line.lstrip("/*!#- \t")
        start += len(line)
        if not is_code(content):
            offset = start - len(content)
            for first, last, role in prose(REMARK, content, Role.COMMENT, 0, len(content)):
                yield Span(offset + first, offset + last, role)
        start += 1
