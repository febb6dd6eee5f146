"""The clues that the verdict weighs. A field's name is its stable id in `data/verdict.json`.

A clue is a number; a flag counts as 0 or 1. The defaults are those of a word in an ordinary sentence, in a
workspace of which nothing is known.
"""

from typing import NamedTuple

USUAL_TYPO_RATE = -11.0
"""log2 of the well-known misspellings per distinct word of a file, in text that nobody has read over."""


class WordClues(NamedTuple):
    """What its letters alone say. Logarithms are natural."""

    length: int
    log_typo: float
    """That of the sum, over its corrections c, of P(c) · P(word | c)."""
    odds: float
    """`log_typo`, less ln P(word | it is a term)."""
    log_letter: float
    """The mean of its letters under the model of terms."""
    compound: float
    """With `derivation`, the share that this story has in its being a term."""
    derivation: float
    derivation_odds: float
    """`log_typo`, less ln P(word | it is a derivation)."""
    is_inflection: bool
    """Whether it is a regular form of a known word, of which the lexicon has another form."""
    shortest_part: int
    """With the next two, of its best split into known words."""
    commonest_part: float
    parts_fit: float
    is_listed: bool
    packages: int
    log_web: float
    web_excess: float
    """How much more often the web has it than typos would explain."""
    has_accent: bool
    """Unless its correction has one too."""


class NearestClues(NamedTuple):
    """How it differs from its nearest known word. A glance has these in the place of `FixClues`."""

    nearest_edits: int
    nearest_growth: int
    nearest_start: int
    """With the next, how many letters the two share there."""
    nearest_end: int
    nearest_changes: int
    """The letters that either has and the other lacks, whatever their order and number."""


class FixClues(NamedTuple):
    """How it differs from its likeliest correction."""

    edits: int = 9
    edit_share: float = 1.0
    log_channel: float = -45.0
    fix_frequency: float = -45.0
    lacks_end: int = 0
    """With the next three, how many letters, if that is the whole difference."""
    lacks_start: int = 0
    extra_end: int = 0
    extra_start: int = 0
    lacks_letters: bool = False
    """Whether it has no letters but the correction's, in order, as an abbreviation does."""
    lacks_only_vowels: bool = False
    swaps_letters: bool = False
    differs_in_doubling: bool = False
    same_start: int = 0
    same_end: int = 0
    lacks_space: bool = False
    lacks_apostrophe: bool = False
    fix_is_name: bool = False
    fix_is_term: bool = False
    """Whether the correction is the workspace's own word, which the lexicon lacks."""


class FitClues(NamedTuple):
    """How its corrections suit this place and this workspace."""

    fit: float
    """What the neighbours and the workspace add to `log_typo`."""
    odds_in_place: float
    left_fit: float
    right_fit: float
    fix_share: float
    fix_files: float
    """With the other counts of files, as log2(1 + n)."""
    fix_is_nearby: bool
    left_frequency: float
    right_frequency: float


class SpreadClues(NamedTuple):
    """How the workspace uses it."""

    files: float
    other_form_files: float
    """Those of its singular or plural, if that is unknown too."""
    siblings: int
    """The workspace's unknown words that differ in the first or last letter alone, as `argc` and `argd` do."""
    workspace_size: int


class PlaceClues(NamedTuple):
    """What its line says."""

    in_name: bool = False
    in_comment: bool = False
    in_string: bool = False
    in_key: bool = False
    in_code_span: bool = False
    in_use: bool = False
    in_unparsed_code: bool = False

    in_capitals: bool = False
    is_capitalised: bool = False
    capitalised_neighbours: int = 0
    follows_capital: bool = False

    name_length: int = 0
    """That of the rest of the name which it is part of."""
    starts_name: bool = True
    ends_name: bool = True
    touches_digit: bool = False
    is_called: bool = False
    is_assigned: bool = False
    names_test: bool = False

    before_apostrophe: bool = False
    is_quoted: bool = False
    is_bracketed: bool = False
    after_hyphen: bool = False
    before_hyphen: bool = False
    is_cut: bool = False
    """Whether it touches a mark that cuts a word short: a bracket, an ellipsis, a hyphen at a line's end."""
    after_symbol: bool = False
    before_symbol: bool = False
    before_colon: bool = False
    before_stop: bool = False

    has_left: bool = True
    has_right: bool = True
    nearby_words: int = 14
    small_words: int = 3
    """How many of the commonest English words are near; `foreign_words` counts those of other languages."""
    foreign_words: int = 0
    unknown_nearby: int = 0
    letter_tenths: int = 9
    """The share of letters and spaces in the text around it."""
    digit_tenths: int = 0
    line_length: int = 7
    """In bits."""
    gives_credit: bool = False
    speaks_of_errors: bool = False
    is_command: bool = False


class FileClues(NamedTuple):
    """What the rest of its file says, and how carefully that file and its workspace are written."""

    places: int = 1
    contexts: int = 1
    code_uses: int = 0
    is_defined: bool = False

    in_tests: bool = False
    in_data: bool = False
    in_history: bool = False
    in_credits: bool = False
    in_prose_file: bool = True

    unusual_percent: int = 2
    """The share of the file's distinct words that are unknown."""
    file_typos: int = 0
    """With the two rates, this counts other well-known misspellings."""
    typo_rate: float = USUAL_TYPO_RATE
    typo_rate_of_kind: float = USUAL_TYPO_RATE
    """In the workspace's files of the same kind: tests, prose or the rest."""


GLANCE_CLUES = (*WordClues._fields, *NearestClues._fields)
SCREEN_CLUES = (*WordClues._fields, *FixClues._fields)
ALL_CLUES = (*SCREEN_CLUES, *FitClues._fields, *SpreadClues._fields, *PlaceClues._fields, *FileClues._fields)

TOPICS = {
    "length": "its length",
    "log_typo": "the odds of a misspelling against a name or term",
    "is_listed": "whether it is a well-known misspelling",
    "packages": "whether published packages and the web use it",
    "has_accent": "its accents",
    "edits": "how it differs from its likeliest correction",
    "fit": "how a correction suits its neighbours and the workspace",
    "files": "how the workspace uses it, and words like it",
    "in_name": "whether it is in prose, a comment, a string or a name",
    "in_capitals": "its capitals",
    "name_length": "the name that it is part of",
    "before_apostrophe": "the punctuation around it",
    "has_left": "the text around it",
    "places": "how this file uses it",
    "in_tests": "the kind of file",
    "unusual_percent": "how many typos and unknown words the file and the workspace have",
}
"""Reasons are told by topic. Each starts at the clue that is named here, and goes on to the next."""
