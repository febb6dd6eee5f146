"""Takes the paragraphs of prose out of a package: its manuals, comments, docstrings and messages."""

import gzip
import html
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from lexicon.build.packages import DOWNLOADS, Package
from spellbayes_lexicon.english.context.prose_lines import prose_stretches

WORK = DOWNLOADS / "context"
"""Where each stage keeps its result. Delete a file to have it made again."""

_CHARACTERS_READ = 150_000_000
_CHARACTERS_KEPT = 25_000_000  # so that no package's style prevails
_TEXT_FILE = re.compile(
    r"\.(mdx?|rst|txt|html|json|pyi?|pyx|[cm]?js|[cm]?tsx?|go|rs|[ch](pp|xx)?|cc|ipp|java|kt|rb|php|lua|[eh]rl"
    r"|cmake|sh|proto|sol)(\.gz)?$"
)
# Other people's code, translations, listings, the projects on which accuracy is measured, and a share-alike book.
_LEFT_OUT = re.compile(
    r"vendor|third_?party|node_modules|/externa?l?s?/|/deps/|/compiled/|testdata|locale|\.min\.|changelog\.Debian"
    r"|/manual/(?!en/)|/_(sources|modules|static)/|/html/(core|std|alloc|src)/|/src/.*\.html|licen[cs]e|copying"
    r"|curl|sympy|django|rails|postgres|prometheus|tokio|fastify|/rich/|mercurial|meson|beets|influx"
    r"|embedded-book",
    re.IGNORECASE,
)
_NOT_SHOWN = re.compile(r"<(pre|script|style|head|nav)\b.*?</\1>", re.DOTALL)
_CODE = re.compile(r"<(code|tt|kbd|samp|var)\b[^>]*>(.*?)</\1>", re.DOTALL)
_BLOCK = re.compile(r"</?(?:p|li|[uod]l|d[dt]|t[dhr]|h\d|div|br|blockquote|section)\b[^>]*>")
_TAG = re.compile(r"<[^<>]*>")
_DESCRIPTION = re.compile(r'"(?:documentation|description)": ?("(?:[^"\\]++|\\.)*+")')
_SMALL_WORD = re.compile(
    r" (?:the|a|an|to|of|is|in|and|for|be|if|that|this|with|not|are|it|on|as|by|or|from) "
)
_LONG_PARAGRAPH = 80


def paragraphs(package: Package) -> list[str]:
    """Each different paragraph once, with its line ends, comment marks and inline markup."""
    folder = package.unpacked()
    kept = WORK / "prose" / f"{folder.name}.txt"
    if not kept.exists():
        found: dict[str, None] = {}
        room = _CHARACTERS_KEPT
        for text in _texts(folder):
            for paragraph in re.split(r"\n[\s#*/]*\n", "\n".join([*prose_stretches(text)[0], ""])):
                paragraph = re.sub(r"(?m)^[ \t]+|\r", "", paragraph).strip()
                is_english = len(paragraph) < _LONG_PARAGRAPH or _SMALL_WORD.search(paragraph)
                if paragraph and is_english and paragraph not in found:
                    found[paragraph] = None
                    room -= len(paragraph)
            if room < 0:
                break
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text("\n\n".join(found), encoding="utf-8")
    return kept.read_text(encoding="utf-8").split("\n\n")


def _texts(folder: Path) -> Iterator[str]:
    """The package's own text files. Of a huge package, a fixed sample."""
    names = [f"/{path.relative_to(folder).as_posix()}" for path in folder.rglob("*")]
    room = _CHARACTERS_READ
    for name in sorted(names, key=lambda name: (zlib.crc32(name.encode()), name)):
        path = folder / name[1:]
        if not _TEXT_FILE.search(name) or _LEFT_OUT.search(name) or path.is_symlink() or not path.is_file():
            continue
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        text = data.decode(errors="replace")
        if ".json" in name:
            descriptions = dict.fromkeys(_DESCRIPTION.findall(text))
            text = "\n\n".join(_from_html(json.loads(string, strict=False)) for string in descriptions)
        yield (_from_html(text) if ".html" in name else text).encode(errors="replace").decode()
        room -= len(text)
        if room < 0:
            return


def _from_html(page: str) -> str:
    page = _CODE.sub(lambda code: f"`{' '.join(_TAG.sub('', code[2]).split())}`", _NOT_SHOWN.sub("<p>", page))
    return html.unescape(_TAG.sub("", _BLOCK.sub("\n\n", page)))
