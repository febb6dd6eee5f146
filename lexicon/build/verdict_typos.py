"""Plants typos in a copy of a real project, wherever its words are checked."""

import random
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from spellbayes.checker.document import Document, why_passed_over
from spellbayes.detectors.policy import Policy
from spellbayes.settings.names import is_never_checked
from spellbayes.syntax.lookup import file_type_of
from spellbayes.text.extents import Extents
from spellbayes.text.nonwords import nonwords
from spellbayes.text.spans import Role
from spellbayes.text.tokens import Token, name_around, split_lines, tokens, words_in
from spellbayes.workspace.listing import list_files
from spellbayes_lexicon.english.word_data import read_records
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import match_case

_MOST_BYTES = 2_500_000
_LARGEST_FILE = 300_000
_WORDS_PER_TYPO = 250
_LISTED_SHARE, _HUMAN_SHARE = 0.2, 0.4
_TWICE_SHARES = 0.05, 0.35
"""How often a long word has two slips, and two mistakes of habit."""
_REPEATED_SHARE = 0.1
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


class Planted(NamedTuple):
    typos: dict[str, str]
    """The word that each stands for."""
    places: int
    checked_words: int


class _Place(NamedTuple):
    path: str
    line: int
    token: Token
    role: Role


def copy_sources(source: Path, target: Path, rng: random.Random) -> dict[str, list[str]]:
    """Copies a sample of the files that people wrote, and returns their lines."""
    paths = [
        path
        for path in sorted(list_files(source).paths)
        if (source / path).is_file()
        and not ((source / path).is_symlink() or is_never_checked(Path(path).name))
        and not re.search(r"\.(html|js\.map)$|/(dist|_static)/|searchindex", path)
    ]
    texts, size = {}, 0
    for path in rng.sample(paths, len(paths)):
        file_type, data = file_type_of(path), (source / path).read_bytes()
        text = data.decode(errors="replace")
        is_source = file_type.grammar or file_type.markup or file_type.lexis.line_comments
        if is_source and len(data) < _LARGEST_FILE and not why_passed_over(path, text):
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / path, target / path)
            texts[path] = split_lines(text)
            if (size := size + len(data)) > _MOST_BYTES:
                break
    return texts


def plant(
    folder: Path, texts: dict[str, list[str]], rng: random.Random, listed_only: bool = False
) -> Planted:
    """Rewrites some lines, each once. No typo is a known word, or one that the project had before."""
    lexicon = Lexicon.shipped()
    documents = {path: Document("\n".join(lines), Policy(), path) for path, lines in texts.items()}
    places = [place for path, document in documents.items() for place in _places(path, document)]
    by_word = defaultdict(list)
    for place in places:
        by_word[place.token.word].append(place)
    taken = set().union(*(words_in("\n".join(lines)) for lines in texts.values()))
    typos: dict[str, str] = {}
    rewritten: dict[tuple[str, int], str] = {}
    count = 0
    # A finger slips on any word, but people misspell the words that they seldom write.
    half = len(places) // _WORDS_PER_TYPO // 2
    seldom = [rng.choice(by_word[word]) for word in rng.sample(sorted(by_word), min(half, len(by_word)))]
    for place in [*rng.sample(places, half), *seldom]:
        word = place.token.word
        if not (word.isascii() and word.isalpha() and lexicon.knows(word)):
            continue
        typo = _misspell(word, rng, listed_only)
        if len(typo) < 3 or typo in taken or typo in typos or lexicon.knows(typo):
            continue
        for chosen in (place, *_repeats(place, by_word[word], rng)):
            lines = dict(_misspelled_lines(documents[chosen.path], chosen, typo))
            if rewritten.keys().isdisjoint(lines):
                rewritten |= lines
                typos[typo] = word
                count += 1
    for (path, number), line in rewritten.items():
        texts[path][number] = line
    for path in {path for path, _ in rewritten}:
        (folder / path).write_text("\n".join(texts[path]), encoding="utf-8")
    return Planted(typos, count, len(places))


def _places(path: str, document: Document) -> Iterator[_Place]:
    for number, line in enumerate(document.lines):
        if spans := document.structure.spans(number) if line else ():
            skipped = Extents(nonwords(line))
            for token in tokens(line):
                role = next((s.role for s in spans if s.start <= token.start and token.end <= s.end), None)
                if role and len(token.word) >= 3 and not skipped.overlap(token.start, token.end):
                    yield _Place(path, number, token, role)


def _repeats(place: _Place, others: list[_Place], rng: random.Random) -> list[_Place]:
    """Some typos are made again, as often in the same file as in any."""
    if rng.random() >= _REPEATED_SHARE:
        return []
    if rng.random() < 0.5:
        others = [other for other in others if other.path == place.path]
    return rng.choices(others, k=rng.randint(1, 4))


def _misspelled_lines(document: Document, place: _Place, typo: str) -> Iterator[tuple[tuple[str, int], str]]:
    """A misspelled name is misspelled wherever it is used."""
    path, number, (start, end, _), role = place
    line = document.lines[number]
    first, last = name_around(line, start, end, "_")
    name = line[first:start] + match_case(line[start:end], typo) + line[end:last]
    uses = _uses(document, line[first:last]) if role is Role.IDENTIFIER else ()
    for at, column in (*uses, (number, first)):
        yield (path, at), document.lines[at][:column] + name + document.lines[at][column + last - first :]


def _uses(document: Document, name: str) -> Iterator[tuple[int, int]]:
    """Where the code spells a name, outside its comments and strings."""
    whole = re.compile(rf"\b{re.escape(name)}\b")
    for number, line in enumerate(document.lines):
        for match in whole.finditer(line) if name in line else ():
            texts = [span for span in document.structure.spans(number) if span.role is not Role.IDENTIFIER]
            if not any(span.start <= match.start() < span.end for span in texts):
                yield number, match.start()


def _misspell(word: str, rng: random.Random, listed_only: bool) -> str:
    listed, _ = _real_misspellings()
    if listed_only or (rng.random() < _LISTED_SHARE and word in listed):
        return rng.choice(listed.get(word, [""]))
    err = _by_habit if rng.random() < _HUMAN_SHARE else _slip
    typo = err(word, rng)
    return err(typo, rng) if len(typo) > 6 and rng.random() < _TWICE_SHARES[err is _by_habit] else typo


def _by_habit(word: str, rng: random.Random) -> str:
    """A mistake that people make in some other word with the same letters."""
    _, habits = _real_misspellings()
    marked = f"^{word}$"
    pieces = [marked[at : at + size] for size in (2, 3, 4, 5) for at in range(len(marked) - size + 1)]
    options = [(piece, wrong) for piece in pieces for wrong in habits.get(piece, ())]
    return marked.replace(*rng.choice(options), 1).strip("^$") if options else word


def _slip(word: str, rng: random.Random) -> str:
    at = rng.randrange(len(word))
    key = word[at]
    row = next(row for row in _KEY_ROWS if key in row)
    near = rng.choice([other for other in row if abs(row.index(other) - row.index(key)) == 1])
    swapped = word[at + 1 : at + 2] + key + word[at + 2 :]
    rest = word[at + 1 :]
    return word[:at] + rng.choice([rest, rest, swapped, key + key + rest, near + rest, key + near + rest])


@cache
def _real_misspellings() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Listed misspellings by word, and the stretches that they change, with a letter of context on each side."""
    listed, habits = defaultdict(list), defaultdict(list)
    for wrong, right, *_ in read_records("misspellings"):
        if (wrong + right).isascii() and (wrong + right).isalpha():
            listed[right].append(wrong)
            wrong, right = f"^{wrong}$", f"^{right}$"
            start = Prefix.similarity(wrong, right)
            end = Postfix.similarity(wrong[start:], right[start:])
            habits[right[start - 1 : len(right) - end + 1]].append(wrong[start - 1 : len(wrong) - end + 1])
    return dict(listed), dict(habits)
