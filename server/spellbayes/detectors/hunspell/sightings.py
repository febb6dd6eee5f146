"""Reads a paragraph for the words that its language's dictionary rejects."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from spellbayes.detectors.hunspell.acceptance import acceptance_of
from spellbayes.detectors.hunspell.clues import case_clues, company_clues, is_fragment, mark_clues
from spellbayes.detectors.policy import Policy
from spellbayes.text.alphabets import Word, parts_of, words_in_any_script, written_words
from spellbayes.text.extents import Extents
from spellbayes.text.nonwords import nonwords
from spellbayes.text.paragraphs import Paragraph
from spellbayes.text.spans import Span
from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.verdict import Occurrence
from spellbayes_lexicon.words import LONGEST_WORD, fold

_NEARBY = 8
_SURROUNDINGS = 12
_MID_SENTENCE = re.compile(r"[\w,;)`*_»”'’…-][\s*_\[(]*$")


class RejectedWord(NamedTuple):
    """A rejected word at one place, in a paragraph of the language that `tag` names."""

    tag: str
    span: Span
    occurrence: Occurrence
    surroundings: tuple[str, str]
    """A little of the text on either side, which tells a copied line from another use."""


def sightings_in(paragraph: Paragraph, policy: Policy, dictionary: Dictionary) -> Iterator[RejectedWord]:
    line, acceptance = paragraph.line, acceptance_of(policy, dictionary)
    if all(acceptance.rejected_part(word) is None for word in written_words(paragraph.checked)):
        return
    skipped, above = _nonwords(line), written_words(paragraph.above)
    own = words_in_any_script(paragraph.checked, paragraph.start)
    own = [word for word in own if not skipped.overlap(word.start, word.end)]
    around = [*above, *(word.written for word in own), *written_words(paragraph.below)]
    others = [acceptance_of(policy, other) for other in policy.dictionaries if other != dictionary]
    for at, word in enumerate(own, len(above)):
        if (part := acceptance.rejected_part(word.written)) is None:
            continue
        parts, (before, after) = word.written.split("'"), _sides(paragraph, word)
        written, starts = parts[part], not part and not _MID_SENTENCE.search(before)
        close = before + word.written + after
        if is_fragment(written, before, after, acceptance) or acceptance.is_in_listed_phrase(
            fold(written), close
        ):
            continue
        sides = [*around[max(at - 1, 0) : at], *around[at + 1 : at + 2]]
        nearby = set(around[max(at - _NEARBY, 0) : at + _NEARBY + 1]) - {word.written}
        clues = [*mark_clues(before, after), *case_clues(written, starts, sides)]
        clues += company_clues(sides, nearby, acceptance)
        if "label" in clues and written.islower() and acceptance.is_native(written.capitalize()):
            continue  # Keys, tags and the like are in lower case on purpose.
        # A word of another listed language is as likely to be meant as one in quotation marks.
        if "quoted" not in clues and any(other.is_native(written) for other in others):
            clues.append("quoted")
        occurrence = Occurrence(written, *_neighbours(parts, part, before, after), starts, tuple(clues))
        surroundings = before[-_SURROUNDINGS:], after[:_SURROUNDINGS]
        span = Span(*parts_of(line, word)[part], paragraph.role)
        yield RejectedWord(dictionary.tag, span, occurrence, surroundings)


def with_file_clues(notes: Sequence[tuple[int, RejectedWord]]) -> Iterator[tuple[int, RejectedWord]]:
    """A copied line repeats a typo along with its neighbours, so only different contexts count."""
    contexts = defaultdict(set)
    for _, sighting in notes:
        contexts[sighting.occurrence.written.lower()].add(sighting.surroundings)
    for number, sighting in notes:
        count = len(contexts[sighting.occurrence.written.lower()])
        yield number, _recurring(sighting, count > 2) if count > 1 else sighting


@lru_cache(maxsize=1 << 12)
def _recurring(sighting: RejectedWord, is_often: bool) -> RejectedWord:
    clues = (*sighting.occurrence.clues, "often-in-file" if is_often else "twice-in-file")
    return sighting._replace(occurrence=sighting.occurrence._replace(clues=clues))


@lru_cache(maxsize=1)
def _nonwords(line: str) -> Extents:
    """One line may hold thousands of paragraphs, as minified JSON does."""
    return Extents(nonwords(line))


def _sides(paragraph: Paragraph, word: Word) -> tuple[str, str]:
    before = paragraph.line[max(word.start - LONGEST_WORD, paragraph.start) : word.start]
    if paragraph.above and not before.strip():
        before = f"{paragraph.above[-LONGEST_WORD:]} "
    return before, paragraph.line[word.end : min(word.end + LONGEST_WORD, paragraph.end)]


def _neighbours(parts: Sequence[str], at: int, before: str, after: str) -> tuple[str, str]:
    """The folded words directly beside one of a word's parts."""
    found = re.search(r"(?<!\w)([^\W\d_]++)\s++$", before), re.match(r"\s++([^\W\d_]++)", after)
    first, last = (neighbour[1] if neighbour else "" for neighbour in found)
    left, _, right = [first, *parts, last][at : at + 3]
    return fold(left), fold(right)
