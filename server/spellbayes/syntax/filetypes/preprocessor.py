"""Tells whether the macros of C or C++ may make more of a local name than its function shows.

A macro can use a name that its caller never passes, paste one together, or be called as the variable is to be. So
every macro in reach must be known: each header is either read, or one of the standard ones.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from spellbayes.syntax.scopes.request import HeaderReader

_COMMENT_OR_STRING = re.compile(
    r"""("(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')|//.*+|/\*(?s:.*?)(?:\*/|\Z)"""
)
_INCLUDE = re.compile(r"(?m)^[ \t]*+#[ \t]*+(?:include\w*+|import)[ \t]*+(.*)")
_HEADER = re.compile(r'([<"])([^<>"]++)[>"]')
_DEFINE = re.compile(r"(?m)^[ \t]*+#[ \t]*+define[ \t]++(\w++)(?:\(([^()\n]*+)\))?(.*)")
_WORD = re.compile(r"\w++")
_STANDARD = re.compile(
    r"[a-z_]++|(?:std\w++|assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|t?g?math|setjmp|signal"
    r"|strings?|threads|time|[uw]char|wctype|dirent|dlfcn|fcntl|getopt|glob|grp|libgen|netdb|poll|pthread|pwd|regex"
    r"|sched|semaphore|syslog|termios|unistd|arpa/inet|netinet/(?:in|tcp)"
    r"|sys/(?:file|ioctl|mman|resource|select|socket|stat|times?|types|uio|un|wait))\.h"
)
# What the standard headers and the compilers define in lower case. The rest is in capitals, or starts with "_".
_STANDARD_MACRO = re.compile(
    r"[^a-z]++|_[_A-Z]\w*+|(?:st|sa|si|sigev|s6|h|d)_\w++|errno|std(?:in|out|err)|complex|imaginary|noreturn|linux"
    r"|unix|sun|assert|(?:and|not|x?or)(?:_eq)?|bitand|bitor|compl"
)
_MOST_HEADERS = 200
"""A quick fix must not wait for more. Few files that include so many have them all at hand."""


class _Macro(NamedTuple):
    parameters: Set[str]
    body: str


def may_hide(text: str, scope: str, names: Set[str], read_header: HeaderReader) -> bool:
    """Whether the macros of the file `text` may use, make or be one of the names within `scope`."""
    macros = _macros(text, read_header)
    if macros is None or any(name in macros or _STANDARD_MACRO.fullmatch(name) for name in names):
        return True
    pending = list(macros.keys() & _WORD.findall(scope))
    reached = set(pending)
    while pending:
        for macro in macros[pending.pop()]:
            words = set(_WORD.findall(macro.body)) - macro.parameters
            if not words.isdisjoint(names) or not _takes_expressions(macro):
                return True
            pending += (more := {word for word in words - reached if word in macros})
            reached |= more
    return False


def _takes_expressions(macro: _Macro) -> bool:
    """Whether it neither quotes nor pastes, keeps the scopes as written, and takes no argument for a member."""
    body = macro.body
    members = set(re.findall(r"(?:\.|->|::|\b(?:struct|union|enum|goto)\b)\s*+(\w++)", body))
    return not (
        re.search(r"#|\b(?:extern|_Pragma|(?:__builtin_)?offsetof)\b", body)
        or body.count("{") != body.count("}")
        or members & {*macro.parameters, "__VA_ARGS__"}
    )


def _macros(text: str, read_header: HeaderReader) -> Mapping[str, Sequence[_Macro]] | None:
    """Every definition in a file and its headers, under whatever condition. None if a header is unknown."""
    macros = defaultdict(list)
    pending, seen = [("", text)], set[str]()
    while pending:
        folder, source = pending.pop()
        source = _COMMENT_OR_STRING.sub(lambda found: found[1] or " ", source.replace("\\\n", ""))
        for name, parameters, body in _DEFINE.findall(source):
            macros[name].append(_Macro(set(_WORD.findall(parameters)), _COMMENT_OR_STRING.sub('""', body)))
        for written in _INCLUDE.findall(source):
            if not (header := _HEADER.match(written)) or len(seen) > _MOST_HEADERS:
                return None
            path = posixpath.normpath(posixpath.join(folder, header[2]))
            if path in seen or (header[1] == "<" and _STANDARD.fullmatch(header[2])):
                continue
            seen.add(path)
            if (included := read_header(path)) is None:
                return None
            pending.append((posixpath.dirname(path), included))
    return macros
