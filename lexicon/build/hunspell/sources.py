"""The pinned packages that the weights for other languages are fitted on. No word of theirs is shipped."""

import html
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexicon.build.packages import Package
from spellbayes.text.foreign import ENGLISH
from spellbayes_lexicon.hunspell.files import Dictionary, find_dictionary

_LIBREOFFICE = "1:7.5.0-1"
DICTIONARIES = {
    "ca": Package("debian", "hunspell-ca", "3.0.7+repack1-5", "GPL-2.0-or-later OR LGPL-2.1-or-later"),
    "cs": Package("debian", "hunspell-cs", _LIBREOFFICE, "GPL-2.0"),
    "da": Package("debian", "hunspell-da", _LIBREOFFICE, "GPL-2.0 OR LGPL-2.1 OR MPL-1.1"),
    "de": Package("debian", "hunspell-de-de-frami", _LIBREOFFICE, "GPL-2.0 OR GPL-3.0"),
    "el": Package("debian", "hunspell-el", _LIBREOFFICE, "GPL-2.0 OR LGPL-2.1 OR MPL-1.1"),
    "es": Package("debian", "hunspell-es", _LIBREOFFICE, "GPL-3.0 OR LGPL-3.0 OR MPL-1.1"),
    "fr": Package("debian", "hunspell-fr-classical", "1:7.0-1", "MPL-2.0"),
    "gl": Package("debian", "hunspell-gl", _LIBREOFFICE, "GPL-3.0"),
    "it": Package("debian", "hunspell-it", _LIBREOFFICE, "GPL-3.0"),
    "nl": Package("debian", "hunspell-nl", "2:2.20.19-2", "BSD-3-Clause OR CC-BY-3.0"),
    "pl": Package("debian", "hunspell-pl", _LIBREOFFICE, "GPL OR LGPL OR MPL OR Apache-2.0"),
    "pt-BR": Package("debian", "hunspell-pt-br", _LIBREOFFICE, "LGPL-3.0 OR MPL"),
    "ru": Package("debian", "hunspell-ru", _LIBREOFFICE, "BSD-like"),
    "sv": Package("debian", "hunspell-sv", _LIBREOFFICE, "LGPL-3.0"),
    "uk": Package("debian", "hunspell-uk", _LIBREOFFICE, "MPL-1.1"),
}
AUTOCORRECT = Package("debian", "libreoffice-common", "4:7.4.7-1+deb12u14", "MPL-2.0")
HANDBOOK = Package("debian", "debian-handbook", "11.20220922", "GPL-2.0-or-later OR CC-BY-SA-3.0")
INSTALLATION_GUIDE = Package("debian", "installation-guide-amd64", "20230508+deb12u1", "GPL-2.0")
GNOME_HELP = Package("debian", "gnome-user-docs", "43.0-2", "CC-BY-SA-3.0")

_BLOCK = re.compile(r'<(p|h[1-4]|title|desc|div(?= class="para"))\b[^>]*>(.*?)</\1>', re.DOTALL)
_CODE = re.compile(r"<(code|tt|pre|kbd|cmd|sys|file|input|key)\b[^>]*>(.*?)</\1>", re.DOTALL)


class Manual(NamedTuple):
    """A translated manual in HTML or Mallard."""

    tag: str
    package: Package
    glob: str

    def pages(self) -> Iterator[list[str]]:
        """Each page's paragraphs, as Markdown."""
        for path in sorted(self.package.unpacked().glob(self.glob)):
            if paragraphs := _paragraphs(path):
                yield paragraphs

    def translated(self) -> Iterator[str]:
        """Its distinct paragraphs, without those that are still English."""
        for paragraph in dict.fromkeys(paragraph for page in self.pages() for paragraph in page):
            if (
                len(ENGLISH.intersection(paragraph.lower().split()) - {"for", "to", "by", "is", "was", "we"})
                < 2
            ):
                yield paragraph


def gnome_help(tag: str) -> Manual:
    return Manual(tag, GNOME_HELP, f"usr/share/help/{tag.replace('-', '_')}/*/*.page")


def installation_guide(tag: str) -> Manual:
    return Manual(tag, INSTALLATION_GUIDE, f"usr/share/doc/*/{tag}/*.html")


def handbook(tag: str) -> Manual:
    return Manual(tag, HANDBOOK, f"usr/share/doc/debian-handbook/html/{tag}*/*.html")


def dictionary_of(tag: str) -> Dictionary:
    dictionary = find_dictionary(tag, [str(DICTIONARIES[tag].unpacked() / "usr/share/hunspell")])
    assert dictionary
    return dictionary


def real_misspellings(tag: str) -> list[tuple[str, str]]:
    """Pairs of what was typed and what was meant, from LibreOffice's autocorrection; none for some languages."""
    lists = sorted(AUTOCORRECT.unpacked().rglob(f"acor_{tag}*.dat"))
    if not lists:
        return []
    with zipfile.ZipFile(lists[-1]) as archive:
        entries = html.unescape(archive.read("DocumentList.xml").decode())
    pairs = re.findall(r'''-name="(\w+)" block-list:name="([\w '-]+)"''', entries.replace("’", "'"))
    return sorted(
        {(typed.lower(), meant.lower()) for typed, meant in pairs if typed.isalpha() and len(typed) > 2}
    )


def real_typos(tag: str) -> set[str]:
    """Those that the manuals in a language have."""
    rows = (row.split() for row in Path(__file__).with_name("real_typos.txt").read_text("utf-8").splitlines())
    return {word for row in rows if row[0] == f"{tag}:" for word in row[1:]}


def _paragraphs(path: Path) -> list[str]:
    def plain(markup: str) -> str:
        return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).replace("`", "'").split())

    blocks = (block[2] for block in _BLOCK.finditer(path.read_text("utf-8", "replace")))
    marked = (_CODE.sub(lambda code: f"\0{code[2]}\0", block) for block in blocks)
    return list(dict.fromkeys(filter(None, (plain(block).replace("\0", "`") for block in marked))))
