"""Reads one line for the unknown words that need a verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from spellbayes.detectors.protocol import Line
from spellbayes.detectors.spelling.clues import Place, place_clues
from spellbayes.detectors.vocabulary import Vocabulary, is_unusual
from spellbayes.text.extents import Extents
from spellbayes.text.foreign import is_foreign
from spellbayes.text.nonwords import nonwords
from spellbayes.text.paragraphs import Paragraph, words_of
from spellbayes.text.spans import MentionKind, Role, Span
from spellbayes.text.tokens import Token, name_around, tokens
from spellbayes_lexicon.english.clues import PlaceClues
from spellbayes_lexicon.verdict import LONG_MISSPELLING, MANY_USES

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
    clues: PlaceClues = PlaceClues()
    nearby: str = ""
    """The words around it, with spaces between them."""
    path: str = ""
    in_prose_file: bool = True
    is_excused: bool = False
    """Whether it is neither checked nor code, as in an accepted phrase. It then only counts as a use."""


class FileUse(NamedTuple):
    """What a file's other sightings of a word say of one. Counts have a ceiling, so that one more seldom changes it."""

    places: int = 1
    contexts: int = 1
    code_uses: int = 0
    is_defined: bool = False
    is_echo: bool = False
    uses: int = 1


def sightings_in(line: Line, wanted: Set[str], vocabulary: Vocabulary) -> list[Sighting]:
    checked, in_code = words_of(line.text, line.paragraphs)
    used = [token for token in in_code if token.word in wanted]
    mentioned = list(_mentioned(line, used, vocabulary))
    starts = {sighting.span.start for sighting in mentioned if sighting.span}
    sightings = [*mentioned, *(Sighting(token.word) for token in used if token.start not in starts)]
    for paragraph, words in zip(line.paragraphs, checked, strict=True):
        if held := [token for token in words if token.word in wanted]:
            is_checked = paragraph.role in vocabulary.policy.roles
            own = list(_sight(line, paragraph, words, wanted, vocabulary)) if is_checked else []
            starts = {sighting.span.start for sighting in own if sighting.span}
            sightings += [*own, *(Sighting(t.word, is_excused=True) for t in held if t.start not in starts)]
    return sorted(sightings, key=lambda sighting: sighting.span or ()) if mentioned else sightings


def _sight(
    line: Line, paragraph: Paragraph, words: list[Token], wanted: Set[str], vocabulary: Vocabulary
) -> Iterator[Sighting]:
    text, role = line.text, paragraph.role
    above, below = tokens(paragraph.above), tokens(paragraph.below)
    around = [token.word for token in (*above, *words, *below)]
    whole = Span(paragraph.spans[0].start, paragraph.spans[-1].end, role)
    for at, token in enumerate(words):
        if token.word not in wanted or vocabulary.explains(text, token):
            continue
        if _is_hyphenated(paragraph, token, above, below, vocabulary):
            continue
        nearby = set(around[max(len(above) + at - _NEARBY, 0) : len(above) + at + _NEARBY + 1])
        # The user's words count too, so that accepting one changes no other verdict.
        unknown = sum(map(is_unusual, nearby))
        if role is not Role.IDENTIFIER and is_foreign(nearby, unknown, line.in_foreign_file):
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
        yield _sighting(
            line, Place(text, whole, token, before, after, nearby), left, right, max(unknown - 1, 0)
        )


def _is_hyphenated(
    paragraph: Paragraph, token: Token, above: list[Token], below: list[Token], vocabulary: Vocabulary
) -> bool:
    """Whether it is half of a known word that a hyphen breaks at a line's end."""
    if above and token.start == paragraph.start and paragraph.above[above[-1].end :] == "-":
        return vocabulary.knows(above[-1].word + token.word)
    is_broken = below and paragraph.line[token.end : token.end + 3].strip() == "-"
    return bool(is_broken and vocabulary.knows(token.word + below[0].word))


def _mentioned(line: Line, used: Sequence[Token], vocabulary: Vocabulary) -> Iterator[Sighting]:
    """A code span or a use of a name is seldom a word at all, so only a well-known misspelling counts there."""
    is_misspelling = vocabulary.lexicon.is_misspelling
    doubted = [
        token
        for token in used
        if len(token.word) >= LONG_MISSPELLING
        and (is_misspelling(token.word) or _may_be_key(line.text, token))
    ]
    if not doubted or Role.IDENTIFIER not in vocabulary.policy.roles or line.in_foreign_file:
        return
    mentions, skipped = iter(line.mentions()), Extents(nonwords(line.text))
    mention = next(mentions, None)
    for token in doubted:
        while mention and mention.end < token.end:
            mention = next(mentions, None)
        if not mention or token.start < mention.start or vocabulary.explains(line.text, token):
            continue
        if mention.kind not in (MentionKind.KEY, MentionKind.SYMBOL) and not is_misspelling(token.word):
            continue
        if mention.kind is MentionKind.USE or not skipped.overlap(token.start, token.end):
            span = Span(mention.start, mention.end, Role.MENTION)
            yield _sighting(
                line, Place(line.text, span, token, None, None, {token.word}, mention.kind), "", "", 0
            )


def _may_be_key(line: str, token: Token) -> bool:
    """Most lines are spared the search for their mentions."""
    start, end = name_around(line, token.start, token.end, "_-")
    return line[start - 1 : start] in ("'", '"', ":") or line[end : end + 1] == ":"


def _sighting(line: Line, place: Place, left: str, right: str, unknown_nearby: int) -> Sighting:
    start, end, word = place.token
    clues = place_clues(place, left, right, unknown_nearby, line.in_code_file)
    nearby = " ".join(sorted(place.nearby))
    return Sighting(
        word, Span(start, end, place.span.role), left, right, clues, nearby, line.path, not line.in_code_file
    )


def by_word(notes: Sequence[tuple[int, Sighting]]) -> dict[str, list[tuple[int, Sighting]]]:
    grouped = defaultdict(list)
    for note in notes:
        grouped[note[1].word].append(note)
    return grouped


def in_file(notes: Sequence[tuple[int, Sighting]]) -> Iterator[tuple[int, Sighting, FileUse]]:
    """Of all a file's sightings of one word, those that need a verdict, with what the others say of each."""
    checked = [(number, seen, seen.span.role) for number, seen in notes if seen.span]
    in_code = [number for number, seen in notes if not (seen.span or seen.is_excused)]
    roles = [role for _, _, role in checked]
    mentions, is_defined = roles.count(Role.MENTION), Role.IDENTIFIER in roles
    # A copied line repeats a typo along with its neighbours, so only different contexts count.
    contexts = {(seen.left, seen.right) for _, seen, _ in checked}
    counts = [
        min(count, MANY_USES) for count in (len(checked) - mentions, len(contexts), len(in_code) + mentions)
    ]
    introduced: set[Role] = set()
    for number, seen, role in checked:
        if seen.clues.in_use and (is_defined or in_code or Role.MENTION in introduced):
            continue  # A name is reported where it is defined, or else once, unless it is somebody else's.
        if role is Role.IDENTIFIER:
            # A name may only repeat one that the code has already, as in `moshi: Moshi` after its import.
            is_echo = role in introduced or bool(in_code and in_code[0] < number)
        else:
            is_name = bool(seen.clues.name_length or in_code or mentions or is_defined)
            is_echo = role is Role.MENTION or (role is not Role.PROSE and is_name)
        introduced.add(role)
        yield (
            number,
            seen,
            FileUse(counts[0], counts[1], counts[2], is_defined, is_echo, min(len(notes), MANY_USES)),
        )


def text_around(sighting: Sighting, line: str) -> tuple[str, str]:
    """What the corrector reads on each side of a word: its line where that is prose, or else the next words."""
    span = sighting.span
    if not span or span.role is Role.IDENTIFIER:
        return sighting.left, sighting.right
    left, right = (
        line[max(span.start - _CONTEXT, 0) : span.start],
        line[span.end : span.end + _CONTEXT].rstrip(),
    )
    # At either end of the line, the next word is in another line.
    return (
        left if sighting.left in left.lower() else sighting.left,
        right if sighting.right in right.lower() else sighting.right,
    )
