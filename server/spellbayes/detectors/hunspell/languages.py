"""Gives files and paragraphs their natural language, where the settings list more than English."""

from collections.abc import Sequence
from functools import lru_cache

from spellbayes.detectors.hunspell.acceptance import is_camel_case
from spellbayes.detectors.policy import Policy
from spellbayes.text.alphabets import written_words
from spellbayes.text.nonwords import nonwords
from spellbayes.text.paragraphs import Paragraph
from spellbayes.text.spans import Role
from spellbayes.text.tokens import tokens
from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.identification import ENGLISH, UNLISTED, identifier_of
from spellbayes_lexicon.hunspell.speller import speller_of
from spellbayes_lexicon.lexicon import Lexicon

_SHORTEST_IN_A_NAME = 4
"""Shorter parts of names are abbreviations, and some dictionary has almost any of them."""


@lru_cache(maxsize=16)
def language_of_file(head: str, dictionaries: tuple[Dictionary, ...]) -> str:
    """The tag of a listed language, `ENGLISH` or `UNLISTED`."""
    return identifier_of(dictionaries).of_file(list(map(telling_words, head.split("\n"))))


def with_languages(paragraphs: Sequence[Paragraph], policy: Policy, usual: str) -> list[Paragraph]:
    """`usual` is the language of their file."""
    return [paragraph._replace(language=_language(paragraph, policy, usual)) for paragraph in paragraphs]


@lru_cache(maxsize=1 << 10)
def telling_words(text: str) -> tuple[str, ...]:
    """Those that say something of a text's language: no names in camel case, and no parts of an address."""
    if "/" in text or "@" in text:
        letters = list(text)
        for start, end in nonwords(text):
            letters[start:end] = " " * (end - start)
        text = "".join(letters)
    return tuple([word for word in written_words(text) if not is_camel_case(word)])


def _language(paragraph: Paragraph, policy: Policy, usual: str) -> str:
    if paragraph.role is Role.IDENTIFIER:
        return "" if policy.english and not _is_foreign_name(paragraph.checked, policy) else UNLISTED
    words = [
        word for text in (paragraph.above, paragraph.checked, paragraph.below) for word in telling_words(text)
    ]
    found = identifier_of(policy.dictionaries).of_passage(words, usual)
    if found not in (ENGLISH, UNLISTED):
        return found
    return "" if policy.english else UNLISTED


def _is_foreign_name(name: str, policy: Policy) -> bool:
    """Names keep neither capitals nor accents, so they cannot be judged; but they are no English typos."""
    words = [word for _, _, word in tokens(name) if len(word) >= _SHORTEST_IN_A_NAME]
    return any(
        speller_of(dictionary).knows_without_accents(word)
        for word in words
        if not Lexicon.shipped().knows(word)
        for dictionary in policy.dictionaries
    )
