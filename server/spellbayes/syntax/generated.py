"""Recognises files that a machine wrote, by their name or by how they start."""

import re

_LOCK_FILES = """/package-lock.json /npm-shrinkwrap.json /packages.lock.json /pnpm-lock.yaml /pylock.toml
    /go.sum /go.work.sum /package.resolved /lazy-lock.json .lock.hcl .lock .lockb .lockfile"""
_BUNDLES = ".min.js .min.mjs .min.css -min.js .bundle.js .map .tsbuildinfo /.pnp.cjs"
_BUILD_SCRIPTS = "/gradlew /gradlew.bat /mvnw /mvnw.cmd /config.guess /config.sub /ltmain.sh /aclocal.m4"
_TRANSLATIONS = ".po .pot .mo .xlf .xliff"
_DATA = """.svg .eps .ps .pdf .rtf .afm .drawio .excalidraw .geojson .topojson .kml .wkt .pem .crt .cer .csr
    .key .snap .har .pbxproj .graffle"""
_CODE = """.pb.go .pb.gw.go .pb.cc .pb.h .pb.swift .pb.dart _pb2.py _pb2.pyi _pb2_grpc.py _pb.js _pb.d.ts
    _pb.rb .g.dart .freezed.dart .g.cs .designer.cs .generated.cs .generated.ts"""
_LISTS = """/authors /authors.txt /contributors /contributors.txt /.mailmap /.all-contributorsrc
    .egg-info/sources.txt .dist-info/record"""
_ENDINGS = tuple(
    " ".join((_LOCK_FILES, _BUNDLES, _BUILD_SCRIPTS, _TRANSLATIONS, _DATA, _CODE, _LISTS)).split()
)

_HEADER_LINES = 40
# A notice is a comment that speaks of the file itself.
_NOTICE = re.compile(
    rb"""[ \t]*+(?:[/*\#;%!<>-]++|"{3}|\.\.|dnl)[ \t*!]*+
    (?: @generated\b | <auto-?generated
      | (?:(?:warning|note|notice|caution|do\ not\ edit)\W++)*+this\ (?:\w++\ )?(?:file|code)
        \ (?:is|was|has\ been)\ (?:auto(?:matically)?[- ]?|machine[- ])?@?generated\b
      | (?:code\ |file\ )?(?:auto(?:matically)?[- ]?)?generated\b.{0,200}\bdo\ not\ (?:edit|modify)
      | do\ not\ (?:edit|modify)\b.{0,80}generated\b
      | (?:auto-?|automatically\ )generated\ (?:by|from|file)\b
      | generated\ by\ (?:the\ protocol\ buffer|gnu\ autoconf|cython) | a\ bison\ parser,\ made\ by
    )""",
    re.VERBOSE,
)
_MINIFIED_LINE = 1000


def is_generated_name(path: str) -> bool:
    return f"/{path}".lower().endswith(_ENDINGS)


def is_generated_text(head: bytes) -> bool:
    """`head` is the first two kilobytes or so, in UTF-8."""
    return _has_notice(head.lower()) or _is_minified(head)


def _has_notice(head: bytes) -> bool:
    if b"generated" not in head and b"bison" not in head:
        return False
    # In a string or a fence, a notice is a generator's template or an example.
    header = re.split(rb"```|[=(] ?(?:\"{3}|'{3}|`)", head, maxsplit=1)[0]
    return any(map(_NOTICE.match, header.split(b"\n", _HEADER_LINES)[:_HEADER_LINES]))


def _is_minified(head: bytes) -> bool:
    """A very long line with few spaces and much punctuation, which is not just a few characters repeated."""
    # Any line of that length covers one of these places.
    for place in range(_MINIFIED_LINE // 2, len(head), _MINIFIED_LINE):
        start, end = head.rfind(b"\n", 0, place) + 1, head.find(b"\n", place)
        line = head[start : end if end >= 0 else None]
        if len(line) >= _MINIFIED_LINE:
            punctuation = len(line) - len(line.translate(None, b"{};="))
            if line.count(b" ") < len(line) / 11 and punctuation > len(line) / 50 and len(set(line)) >= 16:
                return True
    return False
