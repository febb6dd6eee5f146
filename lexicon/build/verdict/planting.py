"""Plants typos in a copy of a real project, wherever its words are checked."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy
from spellbayes.text.foreign import ENGLISH
from spellbayes.text.paragraphs import words_of
from spellbayes.text.spans import MentionKind, Role
from spellbayes.text.tokens import Token, name_around
from spellbayes_lexicon.english.word_data import read_records
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.own_terms import ESTABLISHED_FILES, SHORTEST_TERM
from spellbayes_lexicon.words import match_case

_LISTED_SHARE, _HUMAN_SHARE = 0.35, 0.3
_LONG_WORD = 10
_TWICE_SHARES = 0.08, 0.3
"""How often a word of over six letters has two slips, and two mistakes of habit. A long one has them twice as often."""
_REPEATED_SHARE = 0.12
_TERM_SHARE = 0.06
_FAR_KEY_SHARE = 0.3
_MOST_TYPOS = 700
_SAMPLED_LINES = 25_000
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SENTENCE_WORDS = 6
_OUTSIDE_SENTENCES = 0.25
"""Beside a word of a sentence, the chance that one of a name or a label is mistyped, and stays so."""


class _Place(NamedTuple):
    path: str
    line: int
    token: Token
    role: Role
    in_sentence: bool


def plant(
    folder: Path, files: Mapping[str, int], words_per_typo: int, rng: random.Random, listed_only: bool = False
) -> dict[str, str]:
    """Rewrites some lines, each once, and returns the word that each typo stands for.

    `files` counts the files that hold each word of the project. No typo is one of those words, or a known one.
    """
    lexicon = Lexicon.shipped()
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    documents = {
        path: Document((folder / path).read_text("utf-8", "replace"), Policy(), path) for path in paths
    }
    lines = [
        (path, n) for path in paths for n, line in enumerate(documents[path].lines) if 10 < len(line) < 500
    ]
    sampled = sorted(rng.sample(lines, min(len(lines), _SAMPLED_LINES)))
    places = [place for path, number in sampled for place in _places(documents[path], number)]
    wanted = min(len(places) * len(lines) // len(sampled) // words_per_typo + 2, _MOST_TYPOS)
    places = [place for place in places if place.in_sentence or rng.random() < _OUTSIDE_SENTENCES]
    by_word = defaultdict(list)
    for place in places:
        by_word[place.token.word].append(place)
    known = [place for place in places if lexicon.knows(place.token.word)]
    terms = [
        place
        for place in places
        if len(word := place.token.word) > SHORTEST_TERM and place.in_sentence
        if files.get(word, 0) >= ESTABLISHED_FILES and not lexicon.knows(word)
    ]
    # A finger slips on any word, but people misspell the words that they seldom write.
    seldom = [rng.choice(by_word[word]) for word in sorted({place.token.word for place in known})]
    shares = (known, 0.6), (seldom, 0.4), (terms, 0 if listed_only else _TERM_SHARE)
    typos: dict[str, str] = {}
    rewritten: dict[tuple[str, int], str] = {}
    for place in [
        p for group, share in shares for p in rng.sample(group, min(round(wanted * share), len(group)))
    ]:
        word = place.token.word
        typo = _misspell(word, rng, listed_only or (place.role is Role.MENTION and rng.random() < 0.5))
        if len(typo) < 3 or typo in files or typo in typos or lexicon.knows(typo):
            continue
        for chosen in (place, *_repeats(place, by_word[word], rng)):
            changed = dict(_misspelled_lines(documents[chosen.path], chosen, typo, rng))
            if rewritten.keys().isdisjoint(changed):
                rewritten |= changed
                typos[typo] = word
    for (path, number), line in rewritten.items():
        documents[path].lines[number] = line
    for path in {path for path, _ in rewritten}:
        (folder / path).write_text("\n".join(documents[path].lines), encoding="utf-8")
    return typos


def _places(document: Document, number: int) -> Iterator[_Place]:
    paragraphs = document.paragraphs(number)
    checked, in_code = words_of(document.lines[number], paragraphs)
    for start, end, kind in document.structure.mentions(number) if in_code else ():
        own = (token for token in in_code if start <= token.start < end and token.word.isascii())
        if kind is not MentionKind.USE:
            yield from (
                _Place(document.path, number, token, Role.MENTION, False)
                for token in own
                if token.word.isalpha() and len(token.word) > 5
            )
    for paragraph, words in zip(paragraphs, checked, strict=True):
        in_sentence = len(words) >= _SENTENCE_WORDS and not ENGLISH.isdisjoint(token.word for token in words)
        for token in words:
            if len(token.word) >= 3 and token.word.isascii() and token.word.isalpha():
                yield _Place(document.path, number, token, paragraph.role, in_sentence)


def _repeats(place: _Place, others: list[_Place], rng: random.Random) -> list[_Place]:
    """Some typos are made again, as often in the same file as in any."""
    if rng.random() >= _REPEATED_SHARE:
        return []
    if rng.random() < 0.5:
        others = [other for other in others if other.path == place.path]
    return rng.choices(others, k=rng.randint(1, 4))


def _misspelled_lines(
    document: Document, place: _Place, typo: str, rng: random.Random
) -> Iterator[tuple[tuple[str, int], str]]:
    """A misspelled name is misspelled wherever it is used, unless it has only just been typed."""
    path, number, (start, end, _), role, _ = place
    line = document.lines[number]
    first, last = name_around(line, start, end, "_")
    name = line[first:start] + match_case(line[start:end], typo) + line[end:last]
    yield (path, number), line[:first] + name + line[last:]
    if role is Role.IDENTIFIER and rng.random() < 0.5:
        old = re.compile(rf"\b{re.escape(line[first:last])}\b")
        for at, other in enumerate(document.lines):
            if at != number and old.search(other):
                yield (path, at), old.sub(lambda _: name, other)


def _misspell(word: str, rng: random.Random, listed_only: bool) -> str:
    listed, _ = _real_misspellings()
    if listed_only or (rng.random() < _LISTED_SHARE and word in listed):
        return rng.choice(listed.get(word, [""]))
    err = _by_habit if rng.random() < _HUMAN_SHARE else _slip
    typo = err(word, rng)
    twice = _TWICE_SHARES[err is _by_habit] * (1 + (len(word) >= _LONG_WORD))
    return err(typo, rng) if len(typo) > 6 and rng.random() < twice else typo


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
    if rng.random() < _FAR_KEY_SHARE:
        near = rng.choice("".join(_KEY_ROWS))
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
