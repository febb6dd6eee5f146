"""A text before anything is known of its syntax."""

from functools import cached_property

from spellbayes.text.directives import PREFIX_WORDS, flagged_in
from spellbayes.text.foreign import SAMPLE
from spellbayes.text.tokens import split_lines, words_in


class RawText:
    """A text, with the views of it that several detectors screen. Each view is made once, on first need."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def head(self) -> str:
        """The start of its file, which decides the file's language. Whoever screens a part of a file sets it."""
        return "\n".join(split_lines(self.text[: 2 * SAMPLE]))[:SAMPLE]

    @cached_property
    def words(self) -> set[str]:
        return words_in(self.text)

    @cached_property
    def flagged(self) -> frozenset[str]:
        """What its directives forbid. For a part of a text, this is set to what the whole forbids."""
        return frozenset() if PREFIX_WORDS.isdisjoint(self.words) else flagged_in(self.text)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)
