"""Decides from an unknown English word's findings whether to offer it, and among which terms."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.detectors.findings import Finding, Kind
from spellbayes.detectors.spelling.care import path_clues
from spellbayes.detectors.spelling.sightings import Sighting
from spellbayes.text.spans import Role
from spellbayes_lexicon.discovery.term import Group, Status, Term
from spellbayes_lexicon.english.clues import WordClues
from spellbayes_lexicon.verdict import LONG_MISSPELLING
from spellbayes_lexicon.words import fold

NEAR_MISS_FROM = 0.1
"""Accepting in bulk is how typos get into dictionaries, so a word is held back well before it is a typo."""
_PLAIN_NEAR_MISS_FROM = 0.02
"""The same, for a word that neither a capital nor any code vouches for."""
_LONE_TERM_BELOW = 0.02
_RANDOM_LETTER = -3.9
"""Below this mean ln P, letters are about as unlikely as those of a hash. Abbreviations lie above it."""
_RANDOM_LETTERS = 5
_MANGLED_NAME = 24
_SENTENCE_WORDS = 6


class PlacedFinding(NamedTuple):
    """A finding of an unknown word, reported or not, with its file and line."""

    path: str
    line: str
    finding: Finding

    @property
    def sighting(self) -> Sighting:
        sighting: Sighting = self.finding.note[0]
        return sighting

    @property
    def is_reported(self) -> bool:
        return self.finding.kind is Kind.TYPO or not self.finding.is_echo

    @property
    def in_name(self) -> bool:
        """A name's casing follows a convention, and says nothing of the word's own."""
        return self.finding.role in (Role.IDENTIFIER, Role.MENTION) or self.sighting.clues.name_length > 0


def judged(term: Term, occurrences: Sequence[PlacedFinding], word: WordClues, files_read: int) -> Term:
    """`term` comes with its figures, and gets its casing, status, group, score and the findings that it removes."""
    casings = Counter(one.finding.word for one in occurrences if not one.in_name)
    usual = next((written for written, _ in casings.most_common() if fold(written) == term.term), term.term)
    doubt = max(one.finding.probability for one in occurrences)
    reported = sum(one.is_reported for one in occurrences)
    is_well_formed = usual != term.term or word.packages > 0 or word.compound + word.derivation > 0.5
    is_only_prose = all(
        _is_in_sentence(one) and one.finding.word.islower() and not one.finding.is_echo for one in occurrences
    )
    if doubt >= (_PLAIN_NEAR_MISS_FROM if is_only_prose else NEAR_MISS_FROM) or (
        word.is_listed and word.length >= LONG_MISSPELLING
    ):
        status = Status.NEAR_MISS
    elif not reported or _is_noise(term, occurrences, word):
        status = Status.WEAK
    else:
        status = (
            Status.OFFERED if term.count > 1 or (doubt < _LONE_TERM_BELOW and is_well_formed) else Status.WEAK
        )
    return term._replace(
        term=usual,
        score=term.score * (1 - doubt),
        status=status,
        removes=max(min(round(reported * term.files / files_read), term.count), reported),
        group=_group(term, occurrences),
    )


def is_worth_showing(term: Term) -> bool:
    return term.status is Status.OFFERED or (term.status is Status.NEAR_MISS and term.count > 1)


def _is_noise(term: Term, occurrences: Sequence[PlacedFinding], word: WordClues) -> bool:
    """Whether it is another language's word, random letters, a fragment, a mangled symbol or one test's data."""
    if all(map(_is_foreign, occurrences)) or all(map(_is_fragment, occurrences)):
        return True
    if any(map(_is_in_sentence, occurrences)) or word.packages:
        return False
    if word.log_letter < _RANDOM_LETTER and word.length >= _RANDOM_LETTERS and word.compound < 0.5:
        return term.files < 3
    return term.files == 1 and all(map(_is_test_data, occurrences))


def _is_foreign(occurrence: PlacedFinding) -> bool:
    clues, written = occurrence.sighting.clues, occurrence.finding.word
    if occurrence.in_name or clues.small_words or clues.gives_credit:
        return False
    is_among_unknown = clues.unknown_nearby >= 2 and 2 * (clues.unknown_nearby + 1) >= clues.nearby_words
    if clues.foreign_words and clues.unknown_nearby:
        return True
    if clues.is_capitalised:  # A line of names has no word in lower case.
        return clues.unknown_nearby + 1 == clues.nearby_words > 2 and not occurrence.line.istitle()
    return not written.isascii() or is_among_unknown


def _is_fragment(occurrence: PlacedFinding) -> bool:
    clues = occurrence.sighting.clues
    is_mangled = not clues.in_name and clues.name_length >= _MANGLED_NAME and clues.touches_digit
    return clues.is_cut or is_mangled or clues.letter_tenths < 4 <= clues.digit_tenths + 1


def _is_test_data(occurrence: PlacedFinding) -> bool:
    file = path_clues(occurrence.path)
    return (file.in_tests or file.in_data) and occurrence.finding.role not in (Role.IDENTIFIER, Role.COMMENT)


def _is_in_sentence(occurrence: PlacedFinding) -> bool:
    clues = occurrence.sighting.clues
    is_data = _is_test_data(occurrence)
    return (
        not (occurrence.in_name or is_data)
        and clues.nearby_words >= _SENTENCE_WORDS
        and clues.small_words > 0
    )


def _is_person(occurrence: PlacedFinding) -> bool:
    clues, file = occurrence.sighting.clues, path_clues(occurrence.path)
    if occurrence.in_name or clues.in_capitals:
        return False
    is_full_name = clues.is_capitalised and clues.capitalised_neighbours > 0
    return file.in_credits or (is_full_name and (clues.gives_credit or file.in_history))


def _group(term: Term, occurrences: Sequence[PlacedFinding]) -> Group:
    if 2 * sum(map(_is_person, occurrences)) > len(occurrences):
        return Group.PEOPLE
    return Group.TERMS if term.count > 1 and any(map(_is_in_sentence, occurrences)) else Group.OTHER
