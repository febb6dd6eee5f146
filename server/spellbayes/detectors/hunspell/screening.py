"""Finds the lines that may hold a rejected word in a paragraph of a listed language."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from spellbayes.detectors.hunspell.acceptance import acceptance_of
from spellbayes.detectors.hunspell.languages import language_of_file
from spellbayes.detectors.policy import Policy
from spellbayes.text.alphabets import written_words
from spellbayes.text.raw import RawText
from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.identification import ENGLISH, UNLISTED, identifier_of
from spellbayes_lexicon.hunspell.workspace_words import ending_pairs
from spellbayes_lexicon.words import fold


class RejectionScreen(NamedTuple):
    """What a text has in the listed languages, as far as its raw lines show."""

    words: Sequence[str]
    rejected: Sequence[tuple[str, str]]
    """The tag of the text's own language, with each word that is likely to need a verdict in it."""
    pairs: Mapping[tuple[str, str], int]
    """Of the endings of neighbouring words."""
    lines: Mapping[int, str]


def screened(raw: RawText, dictionaries: tuple[Dictionary, ...]) -> RejectionScreen:
    """The user's word lists play no part, so that the result outlasts a change to them."""
    usual, policy = language_of_file(raw.head, dictionaries), Policy(dictionaries=dictionaries)
    written = list(map(written_words, raw.lines))
    numbers: Collection[int] = range(len(written))
    if usual in (ENGLISH, UNLISTED):
        has_sign = identifier_of(dictionaries).has_sign
        signs = {word for word in set[str]().union(*written) if has_sign(word)}
        marked = [number for number, words in enumerate(written) if not signs.isdisjoint(words)]
        numbers = {near for number in marked for near in (number - 1, number, number + 1) if near in numbers}
    distinct = set[str]().union(*(written[number] for number in numbers))
    suspects, rejected = set(), set()
    for dictionary in dictionaries:
        rejected_part = acceptance_of(policy, dictionary).rejected_part
        for word in distinct:
            if (part := rejected_part(word)) is not None:
                suspects.add(word)
                if dictionary.tag == usual:
                    rejected.add((usual, fold(word).split("'")[part]))
    folded = [fold(" ".join(written[number])).replace("'", " ").split() for number in numbers]
    return RejectionScreen(
        sorted(set[str]().union(*folded)),
        sorted(rejected),
        ending_pairs(folded),
        {number: raw.lines[number] for number in sorted(numbers) if not suspects.isdisjoint(written[number])},
    )
