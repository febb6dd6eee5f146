"""Reads a paragraph for the words that its language's dictionary rejects, and for what their places say."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from spellbayes.detectors.policy import Policy
from spellbayes.detectors.vocabulary import could_be_flagged, vocabulary_of
from spellbayes.text.alphabets import Word, plain, words_in_any_script
from spellbayes.text.extents import Extents
from spellbayes.text.nonwords import nonwords
from spellbayes.text.paragraphs import Paragraph
from spellbayes.text.spans import Span
from spellbayes.text.tokens import unescaped
from spellbayes_lexicon.hunspell.coinage import LONGEST_ENDING
from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.letters import scripts_of, unstressed
from spellbayes_lexicon.hunspell.lookups import lookups_of
from spellbayes_lexicon.hunspell.verdict import Occurrence
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

_NEARBY = 8
_LONGEST_ACRONYM = 6
_APOSTROPHE = re.compile(r"\\?'+|[’ʼ]|&(?:rsquo|apos|#39|#8217);")
_MID_SENTENCE = re.compile(r"[\w,;)`*_»”'’…-][\s*_\[(]*$")
# As in fichier(s), Leser*innen and utilisateur·rice; and the rest of a word that a line's end has broken.
_BEFORE_A_FRAGMENT = re.compile(r"[^\W\d][(·*:)\]]$")
_BROKEN = re.compile(r"[^\W\d_][-\u00ad]$")
_QUOTES = "'\"‘’“”„«»*_"


class Sighting(NamedTuple):
    """A rejected word at one place."""

    tag: str
    span: Span
    occurrence: Occurrence
    surroundings: tuple[str, str]
    """A little of the text on either side, which tells a copied line from another use."""


class Acceptance:
    """Which words need no verdict in one language: its own, English ones, and those of the user's lists."""

    def __init__(self, policy: Policy, dictionary: Dictionary) -> None:
        self._policy = policy
        self._dictionary = dictionary
        self.rejected_part = lru_cache(1 << 14)(self._rejected_part)

    def is_native(self, written: str) -> bool:
        """With de-DE and de-CH both listed, either's spelling is right."""
        own = self._dictionary.language
        return any(lookups_of(d).accepts(written) for d in self._policy.dictionaries if d.language == own)

    def is_listed(self, word: str) -> bool:
        """A listed term also stands for its forms, and for compounds that end or begin with it."""
        listed = vocabulary_of(self._policy).listed
        if word in listed:
            return True
        spelled = lookups_of(self._dictionary).spelled
        for cut in range(3, len(word)):
            head, tail = word[:cut], word[cut:]
            if head in listed and (
                len(tail) <= LONGEST_ENDING or spelled(tail) or spelled(tail.removeprefix("s"))
            ):
                return True
            if tail in listed and len(tail) > 3 and (spelled(head) or spelled(head.removesuffix("s"))):
                return True
        return False

    def is_in_listed_phrase(self, word: str, line: str) -> bool:
        return any(phrase in fold(line) for phrase in self._phrases.get(word, ()))

    def _rejected_part(self, written: str) -> int | None:
        """Of a word's parts between apostrophes, the number of the one to judge. The others are small words."""
        parts = written.split("'")
        at = max(range(len(parts)), key=lambda at: (len(parts[at]), at))
        part, word = parts[at], fold(parts[at])
        is_name = not (part[2:].islower() or part.isupper() or part[2:] == part[2:].lower())
        if is_name or not could_be_flagged(word) or Lexicon.shipped().knows(word) or self.is_listed(word):
            return None
        forms = written, part, f"{part}.", unstressed(part)
        if any(map(self.is_native, forms)) or Lexicon.shipped().knows(fold(written)):
            return None
        scripts = scripts_of(word)
        return at if scripts & {"LATIN", lookups_of(self._dictionary).script} else None

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        phrases = defaultdict(list)
        for entry in vocabulary_of(self._policy).listed:
            for word in () if entry.isalpha() else re.findall(r"[^\W\d_]+", entry):
                phrases[word].append(entry)
        return phrases


@lru_cache(maxsize=64)
def acceptance_of(policy: Policy, dictionary: Dictionary) -> Acceptance:
    return Acceptance(policy, dictionary)


def sightings_in(paragraph: Paragraph, policy: Policy, dictionary: Dictionary) -> Iterator[Sighting]:
    line, acceptance = paragraph.line, acceptance_of(policy, dictionary)
    own = words_in_any_script(paragraph.checked, paragraph.start)
    if all(acceptance.rejected_part(word.written) is None for word in own):
        return
    skipped, above = Extents(nonwords(line)), words_in_any_script(paragraph.above)
    own = [word for word in own if not skipped.overlap(word.start, word.end)]
    around = [*above, *own, *words_in_any_script(paragraph.below)]
    others = [acceptance_of(policy, other) for other in policy.dictionaries if other != dictionary]
    for at, word in enumerate(own, len(above)):
        if (part := acceptance.rejected_part(word.written)) is None:
            continue
        span, written = _part(paragraph, word, part), word.written.split("'")[part]
        before = line[max(word.start - 40, paragraph.start) : word.start]
        before = before if before.strip() or not paragraph.above else f"{paragraph.above[-40:]} "
        after = line[word.end : min(word.end + 40, paragraph.end)]
        if _is_fragment(written, before, after, acceptance) or acceptance.is_in_listed_phrase(
            fold(written), line
        ):
            continue
        first, last = max(at - 1, 0), at + 2
        sides = [other.written for other in (*around[first:at], *around[at + 1 : last])]
        nearby = {other.written for other in around[max(at - _NEARBY, 0) : at + _NEARBY + 1]} - {word.written}
        starts = not part and not _MID_SENTENCE.search(before)
        clues = [*_of_marks(before, after), *_of_company(written, starts, sides, nearby, acceptance)]
        # A word of another listed language is as likely to be meant as one in quotation marks.
        clues += ["quoted"] * ("quoted" not in clues and any(other.is_native(written) for other in others))
        left, right = _neighbours(word.written.split("'"), part, before, after)
        clues += ["has-ending"] * (part < word.written.count("'"))
        yield Sighting(
            dictionary.tag,
            span,
            Occurrence(written, left, right, starts, tuple(clues)),
            (before[-12:], after[:12]),
        )


def with_file_clues(notes: Sequence[tuple[int, Sighting]]) -> Iterator[tuple[int, Sighting]]:
    """A copied line repeats a typo along with its neighbours, so only different contexts count."""
    contexts = defaultdict(set)
    for _, sighting in notes:
        contexts[sighting.occurrence.written.lower()].add(sighting.surroundings)
    for number, sighting in notes:
        count = len(contexts[sighting.occurrence.written.lower()])
        yield number, _recurring(sighting, count > 2) if count > 1 else sighting


@lru_cache(maxsize=1 << 12)
def _recurring(sighting: Sighting, is_often: bool) -> Sighting:
    clues = (*sighting.occurrence.clues, "often-in-file" if is_often else "twice-in-file")
    return sighting._replace(occurrence=sighting.occurrence._replace(clues=clues))


def _part(paragraph: Paragraph, word: Word, number: int) -> Span:
    marks = list(_APOSTROPHE.finditer(paragraph.line, word.start, word.end))
    if len(marks) != word.written.count("'"):
        return Span(word.start, word.end, paragraph.role)
    start = marks[number - 1].end() if number else word.start
    return Span(start, marks[number].start() if number < len(marks) else word.end, paragraph.role)


def _neighbours(parts: Sequence[str], at: int, before: str, after: str) -> tuple[str, str]:
    """The folded words directly beside one of a word's parts."""
    found = re.search(r"(?<!\w)([^\W\d_]++)\s++$", before), re.match(r"\s++([^\W\d_]++)", after)
    first, last = (neighbour[1] if neighbour else "" for neighbour in found)
    left, _, right = [first, *parts, last][at : at + 3]
    return fold(left), fold(right)


def _is_fragment(written: str, before: str, after: str, acceptance: Acceptance) -> bool:
    """Or a part of a hyphenated word that is right as a whole."""
    if after[:1] == "-" and not after[1:2].isalnum():
        return True
    if after[:1] in ("'", "’") and before[-1:] not in ("'", "‘"):  # It is elided before a name in markup.
        return True
    if _BROKEN.search(before.rstrip()) and before[-1:].isspace():
        return True
    if written.islower() and len(written) <= 5 and _BEFORE_A_FRAGMENT.search(before):
        return True
    head, tail = re.search(r"(?:\w+-)*+$", before), re.match(r"(?:-\w+)*+", after)
    left, right = (plain(unescaped(found[0])) if found else "" for found in (head, tail))
    if not (left or right):
        return False
    wholes = left + written + right, left + written, written + right, written.capitalize() * bool(left)
    return any(map(acceptance.is_native, filter(None, wholes))) or Lexicon.shipped().knows(
        fold(wholes[0]).replace("-", "")
    )


def _of_marks(before: str, after: str) -> Iterator[str]:
    opening, closing = before[-1:] or " ", after[:1] or " "
    if opening in _QUOTES and closing in _QUOTES:
        yield "quoted"
    elif opening == "-" or closing == "-":
        yield "hyphenated"
    elif opening in "=<>{}|\\/:&#%+^~." or closing in "=<>{}[(|\\/+^~":
        yield "touches-symbols"
    elif opening in "([" and closing in ")]":
        yield "bracketed"
    elif closing == "." and after[1:3].strip().islower():
        yield "abbreviated"


def _of_company(
    written: str, starts_sentence: bool, sides: Sequence[str], nearby: set[str], acceptance: Acceptance
) -> Iterator[str]:
    if written.isupper():
        yield "acronym" if len(written) <= _LONGEST_ACRONYM else "in-capitals"
    elif written[0].isupper():
        yield "starts-sentence" if starts_sentence else "capitalised"
        if any(side[0].isupper() for side in sides):
            yield "beside-capital"
    if len(nearby) < 3:
        yield "label"
    foreign = [side for side in sides if not acceptance.is_native(side)]
    if foreign:
        yield "among-foreign" if len(foreign) == len(sides) else "beside-foreign"
    if unknown := sum(acceptance.rejected_part(other) is not None for other in nearby):
        yield "among-unknown" if unknown > 1 and 4 * unknown > len(nearby) else "near-unknown"
