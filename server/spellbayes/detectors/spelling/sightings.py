"""Reads one line for the unknown words that need a verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from spellbayes.detectors.protocol import Line
from spellbayes.detectors.spelling.clues import MANY_CONTEXTS, MENTION, Place, file_clues, place_clues
from spellbayes.detectors.vocabulary import Vocabulary
from spellbayes.text.foreign import is_foreign
from spellbayes.text.paragraphs import Paragraph, words_of
from spellbayes.text.spans import Role, Span
from spellbayes.text.tokens import Token, tokens

_NEARBY = 10
_JOINS = frozenset({"", " ", "  ", "_", "-", "\u00a0"})

_CONTEXT = 100  # characters


class Sighting(NamedTuple):
    """An unknown word at one place."""

    word: str
    span: Span | None = None
    """None where code uses it: that is no finding, but it speaks of the word's other places."""
    left: str = ""
    right: str = ""
    clues: tuple[str, ...] = ()
    unknown_nearby: tuple[str, ...] = ()
    is_echo: bool = False


def sightings_in(line: Line, wanted: Set[str], vocabulary: Vocabulary) -> list[Sighting]:
    checked, in_code = words_of(line.text, line.paragraphs)
    sightings = [Sighting(token.word) for token in in_code if token.word in wanted]
    for paragraph, words in zip(line.paragraphs, checked, strict=True):
        if paragraph.role in vocabulary.policy.roles and any(token.word in wanted for token in words):
            sightings += _sight(line, paragraph, words, wanted, vocabulary)
    return sightings


def _sight(
    line: Line, paragraph: Paragraph, words: list[Token], wanted: Set[str], vocabulary: Vocabulary
) -> Iterator[Sighting]:
    text, role = line.text, paragraph.role
    above, below = tokens(paragraph.above), tokens(paragraph.below)
    around = [token.word for token in (*above, *words, *below)]
    for at, token in enumerate(words):
        if token.word not in wanted or vocabulary.explains(text, token):
            continue
        nearby = set(around[max(len(above) + at - _NEARBY, 0) : len(above) + at + _NEARBY + 1])
        unknown: tuple[str, ...] = ()
        if role is not Role.IDENTIFIER:
            unknown = tuple(sorted(filter(vocabulary.is_unknown, nearby - {token.word})))
            if is_foreign(nearby, len(unknown) + 1, line.in_foreign_file):
                continue
        before = words[at - 1] if at and text[words[at - 1].end : token.start] in _JOINS else None
        after = (
            words[at + 1] if at + 1 < len(words) and text[token.end : words[at + 1].start] in _JOINS else None
        )
        left, right = before.word if before else "", after.word if after else ""
        if above and above[-1].end == len(paragraph.above) and token.start == paragraph.start:
            left = above[-1].word
        if below and below[0].start == 0 and not text[token.end : token.end + 3].strip():
            right = below[0].word
        whole = Span(paragraph.spans[0].start, paragraph.spans[-1].end, role)
        is_unparsed = line.in_code_file and role is Role.PROSE
        clues = tuple(place_clues(Place(text, whole, token, before, after, len(nearby), is_unparsed)))
        is_echo = MENTION in clues and role is not Role.PROSE
        yield Sighting(token.word, Span(token.start, token.end, role), left, right, clues, unknown, is_echo)


def with_file_clues(notes: Sequence[tuple[int, Sighting]]) -> list[tuple[int, Sighting]]:
    """The sightings in checked spans, with what the file's other sightings say of each."""
    identifier = Role.IDENTIFIER
    in_code = {sighting.word for _, sighting in notes if not sighting.span}
    checked = [(number, sighting, sighting.span.role) for number, sighting in notes if sighting.span]
    defined = {sighting.word for _, sighting, role in checked if role is identifier}
    # A copied line repeats a typo along with its neighbours, so only different contexts count.
    contexts = defaultdict(set)
    for _, sighting, _ in checked:
        contexts[sighting.word].add((sighting.left, sighting.right))
    introduced: set[str] = set()
    # A name may only repeat one that the code has already, as in `moshi: Moshi` after its import.
    first_in_code = {sighting.word: number for number, sighting in reversed(notes) if not sighting.span}
    sightings = []
    for number, sighting, role in checked:
        word = sighting.word
        if first_in_code.get(word, number) < number:
            introduced.add(word)
        usage = min(len(contexts[word]), MANY_CONTEXTS), word in in_code, word in defined, word in introduced
        sightings.append((number, _in_file(sighting, role, *usage)))
        if role is identifier:
            introduced.add(word)
    return sightings


@lru_cache(maxsize=1 << 12)
def _in_file(
    sighting: Sighting, role: Role, contexts: int, in_code: bool, defined: bool, defined_above: bool
) -> Sighting:
    if role is Role.IDENTIFIER:
        is_echo = defined_above
    else:
        is_echo = sighting.is_echo or (role is not Role.PROSE and (in_code or defined))
    clues = (*sighting.clues, *file_clues(contexts, in_code, defined, role))
    return sighting._replace(clues=clues, is_echo=is_echo)


def text_around(sighting: Sighting, line: str) -> tuple[str, str]:
    """What the corrector reads on each side of a word: its line where that is prose, or else the next words."""
    span = sighting.span
    if not span or span.role is Role.IDENTIFIER:
        return sighting.left, sighting.right
    left, right = line[max(span.start - _CONTEXT, 0) : span.start], line[span.end : span.end + _CONTEXT]
    # At either end of the line, the next word is in another line.
    return (
        left if sighting.left in left.lower() else sighting.left,
        right if sighting.right in right.lower() else sighting.right,
    )
