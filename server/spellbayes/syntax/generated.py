"""Recognises files that a machine wrote, by their name or by how they start, and says why."""

import re

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lexical import Lexis, scan
from spellbayes.text.spans import Role

_NAMES = {
    "it is a lock file": """/package-lock.json /npm-shrinkwrap.json /packages.lock.json /pnpm-lock.yaml /pylock.toml
        /go.sum /go.work.sum /package.resolved /lazy-lock.json .lock.hcl .lock .lockb .lockfile""",
    "it is a bundle or a source map": ".min.js .min.mjs .min.css -min.js .bundle.js .map .tsbuildinfo /.pnp.cjs",
    "it is a build tool's own script": """/gradlew /gradlew.bat /mvnw /mvnw.cmd /config.guess /config.sub
        /ltmain.sh /aclocal.m4""",
    "it is a catalogue of translations": ".mo .xlf .xliff",
    "it holds data, not text": """.eps .ps .pdf .rtf .afm .drawio .excalidraw .geojson .topojson .kml .wkt .pem
        .crt .cer .csr .key .snap .har .pbxproj .graffle""",
    "its name marks it as generated code": """.pb.go .pb.gw.go .pb.cc .pb.h .pb.swift .pb.dart _pb2.py _pb2.pyi
        _pb2_grpc.py _pb.js _pb.d.ts _pb.rb .g.dart .freezed.dart .g.cs .designer.cs .generated.cs .generated.ts""",
    "it is a list of people or files": """/authors /authors.txt /contributors /contributors.txt /.mailmap
        /.all-contributorsrc .egg-info/sources.txt .dist-info/record""",
}
_ENDINGS = {reason: tuple(endings.split()) for reason, endings in _NAMES.items()}
_ALL_ENDINGS = tuple(" ".join(_NAMES.values()).split())

_HEADER_LINES = 40
_MINIFIED_LINE = 1000
# For a type that has no comments of its own.
_USUAL_COMMENTS = Lexis(("#", "//", ";", "--", "%"), (("/*", "*/"), ("<!--", "-->")), quotes="")
# A notice speaks of the file itself. An `outright` one may follow some code, if it is not indented.
_NOTICE = r"""(?mx)^[\s/*\#;%!<>-]*+
    (?: (?P<outright> @generated\b | auto-?generated\s*+/?>
        | (?:(?:warning|note|notice|caution|do\ not\ edit)\W++)*+this\ (?:\w++\ )?file
          \ (?:is|was|has\ been)\ (?:auto(?:matically)?[- ]?|machine[- ])?@?generated\b
        | (?:code|file)\ (?:auto(?:matically)?[- ]?)?generated\b.{0,200}\bdo\ not\ (?:edit|modify) )
      | this\ (?:\w++\ )?code\ (?:is|was|has\ been)\ (?:auto(?:matically)?[- ]?|machine[- ])?generated\b
      | (?:auto(?:matically)?[- ]?)?generated\b(?!\ files).{0,200}\bdo\ not\ (?:edit|modify)
      | do\ not\ (?:edit|modify)\b.{0,80}generated\b(?!\ (?:files|code|sources))
      | (?:auto-?|automatically\ )generated\ (?:(?:by|from)\b|file\b(?!\ (?!by|from|for)\w))
      | generated\ by\ (?:the\ protocol\ buffer|gnu\ autoconf|cython|roxygen|graphviz) | a\ bison\ parser,\ made\ by
    )"""
# What may stand between the comments at the top of a file.
_PREAMBLE = r"""(?mx)<\?\w*+[^<>\n]*+>? | <!doctype[^<>]*+> | ^(?:package|\#!|\#\s*+(?:pragma|ifndef|define)|---).*
    | .use\ strict. | dnl | \W"""


def reason_in_name(path: str) -> str:
    """Why a file of this name is passed over, as a clause; empty if it is not."""
    path = f"/{path}".lower()
    if not path.endswith(_ALL_ENDINGS):
        return ""
    return next(reason for reason, endings in _ENDINGS.items() if path.endswith(endings))


def reason_in_head(file_type: FileType, head: str) -> str:
    """Likewise for a text that starts so: `head` is its first few thousand characters."""
    if head.startswith("version https://git-lfs"):
        return "it is a pointer of Git LFS"
    lowered = head.lower()
    if ("generated" in lowered or "bison" in lowered) and (line := _notice_line(file_type, lowered)):
        return f"line {line} says that it is generated"
    return "it is minified" if is_minified(file_type, head) else ""


def _notice_line(file_type: FileType, head: str) -> int:
    """Counting from 1; 0 if there is no notice."""
    # In a string or a fence, a notice is a generator's template or an example.
    head = re.split(r"```|[=(] ?(?:\"{3}|'{3}|`)", head, maxsplit=1)[0]
    head = "\n".join(head.split("\n", _HEADER_LINES)[:_HEADER_LINES])
    lexis = file_type.lexis if file_type.comment_marks else _USUAL_COMMENTS
    done, is_leading = 0, True
    for start, end, role in scan(lexis._replace(quotes="", unquoted=()), head):
        if role is Role.COMMENT:
            is_leading = is_leading and not re.sub(_PREAMBLE, "", head[done:start])
            is_at_margin = not head[head.rfind("\n", 0, start) + 1].isspace()
            notice = re.search(_NOTICE, head[start:end])
            if notice and (is_leading or (notice["outright"] and is_at_margin)):
                return head.count("\n", 0, start + notice.end()) + 1
            done = end
    return 0


def is_minified(file_type: FileType, head: str) -> bool:
    """Its code starts with a very long line that has few spaces and much punctuation, and is no mere repetition."""
    if not file_type.may_be_minified:
        return False
    # Any line of that length covers one of these places.
    for place in range(_MINIFIED_LINE // 2, len(head), _MINIFIED_LINE):
        start, end = head.rfind("\n", 0, place) + 1, head.find("\n", place)
        line = head[start : end if end >= 0 else None]
        if len(line) >= _MINIFIED_LINE:
            punctuation = sum(map(line.count, "{};="))
            if line.count(" ") < len(line) / 11 and punctuation > len(line) / 50 and len(set(line)) >= 16:
                comments = [span for span in scan(file_type.lexis, head[:start]) if span.role is Role.COMMENT]
                # A bundler may write a line or two of its own first.
                return head.count("\n", comments[-1].end if comments else 0, start) <= 3
    return False
