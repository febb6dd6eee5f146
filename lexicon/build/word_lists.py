"""Reads the word lists: SCOWL, cspell's dictionaries, people's names, WordNet's and codespell's."""

import ast
import gzip
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from spellbayes_lexicon.english.marks import AMERICAN, BRITISH, ENGLISH, EVERY_DIALECT, NAME, REGIONAL
from spellbayes_lexicon.words import LONGEST_WORD, fold

from . import sources

_LARGEST_SCOWL_SIZE = 70
_SCOWL_MARKS = {
    "english": EVERY_DIALECT,
    "special": EVERY_DIALECT,
    "american": ENGLISH | AMERICAN | REGIONAL,
    "british": ENGLISH | BRITISH | REGIONAL,
    "british_z": ENGLISH | BRITISH,
    "variant_1": ENGLISH | AMERICAN,
    "british_variant_1": ENGLISH | BRITISH,
    "variant_2": ENGLISH,
    "british_variant_2": ENGLISH,
}
# The lists that are left out were scraped from source code, typos and all.
_CURATED_LISTS = r"(?!cpp\.|cpp-legacy|cpp-compound|python\.txt)"
_BRAND_LISTS = r"companies|software-tools|fullstack|webServices"
# Accented spellings that SCOWL lacks.
_LOANWORDS = """
naïve naïvely naïveté naïvety façade façades résumé résumés rôle rôles déjà voilà cliché clichés élite début
débris crème première régime coöperate coördinate reëlect über doppelgänger tête à fiancé fiancée
""".split()
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


class Listed(NamedTuple):
    written: str
    marks: int
    size: int  # SCOWL's: 10 holds the commonest words, 70 rare ones


def is_word(text: str) -> bool:
    return len(text) <= LONGEST_WORD and _WORD.fullmatch(text) is not None


def without_accents(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))


def scowl() -> dict[str, Listed]:
    """Each word by its folded form. Possessives are left to the lexicon's rule."""
    words: dict[str, Listed] = {}
    for path in sorted((sources.SCOWL.unpacked() / "usr/share/dict/scowl").iterdir()):
        region, size = path.name.split("-")[0], int(path.suffix[1:])
        if region not in _SCOWL_MARKS or size > _LARGEST_SCOWL_SIZE:
            continue
        for written in filter(is_word, path.read_text(encoding="utf-8").split()):
            if not written.endswith("'s") or "contractions" in path.name:
                for form in (written, without_accents(written)):
                    marks = _SCOWL_MARKS[region] | (0 if form.islower() else NAME)
                    listed = Listed(form, marks, size if form == written else _LARGEST_SCOWL_SIZE)
                    words[fold(form)] = _merged(words.get(fold(form), listed), listed)
    return {word: Listed(word, EVERY_DIALECT, _LARGEST_SCOWL_SIZE) for word in _LOANWORDS} | words


def _merged(one: Listed, other: Listed) -> Listed:
    """A lower-case word hides a name: `color` stays American although `Color` may be anyone's name."""
    if (one.marks ^ other.marks) & NAME:
        return other if one.marks & NAME else one
    return min(one, other, key=lambda listed: listed.size)._replace(marks=one.marks | other.marks)


def technical_words() -> set[str]:
    return set(_cspell_words(_CURATED_LISTS))


def brand_names() -> dict[str, str]:
    """Names with capitals inside them, such as GitHub and macOS, by their folded forms."""
    return {fold(word): word for word in _cspell_words(_BRAND_LISTS) if re.search("[a-z][A-Z]", word)}


def _cspell_words(file_name: str) -> Iterator[str]:
    for package in sources.CSPELL_DICTIONARIES:
        for path in sorted(package.unpacked().rglob("*.txt*")):
            if re.match(file_name, path.name):
                data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
                yield from filter(is_word, re.sub(r"#.*|(?m:^[!~].*)|[-/@]", " ", data.decode()).split())


def peoples_names() -> Iterator[str]:
    """First names and surnames from many countries, as they are written in Latin letters."""
    for path in sorted(sources.FAKER.unpacked().glob("faker/providers/person/*/__init__.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(name := node.value, str):
                plain = without_accents(name)
                if is_word(name) and name.istitle() and plain.isascii() and len(name) > 2:
                    yield from (name, plain)


def wordnet_words() -> set[str]:
    """The words of WordNet's entries, which hold the sciences' terms and the parts of places' names."""
    paths = (sources.WORDNET.unpacked() / "usr/share/wordnet").glob("data.*")
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    records = (line.split() for line in lines if not line.startswith(" "))
    lemmas = (lemma for record in records for lemma in record[4 : 4 + 2 * int(record[3], 16) : 2])
    return {word for lemma in lemmas for word in lemma.split("_") if is_word(word)}


def irregular_verbs() -> set[str]:
    lines = (
        (sources.WORDNET.unpacked() / "usr/share/wordnet/verb.exc").read_text(encoding="utf-8").splitlines()
    )
    forms = [line.split()[:2] for line in lines]
    regular = {verb for form, verb in forms if form.endswith("ed")}
    doubling = {verb for form, verb in forms if form == f"{verb}{verb[-1]}ing"}
    return ({verb for form, verb in forms if not form.endswith(("ing", "s"))} | doubling) - regular


def misspellings() -> dict[str, list[str]]:
    """codespell's sure misspellings, each with its fixes."""
    path = sources.CODESPELL.unpacked() / "codespell_lib/data/dictionary.txt"
    listed = {}
    for line in fold(path.read_text(encoding="utf-8")).splitlines():
        wrong, _, right = line.partition("->")
        # After the last comma comes a remark, if anything.
        fixes = [fix.strip() for fix in right.split(",")[:-1] or [right]]
        fixes = [fix for fix in fixes if fix != wrong and all(map(is_word, fix.split(" ")))]
        if is_word(wrong) and fixes:
            listed[wrong] = fixes
    return listed
