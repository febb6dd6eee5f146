"""The marks that a word of the English data can have. Each is one bit."""

from typing import Literal

Dialect = Literal["en", "en-US", "en-GB"]

ENGLISH = 1
AMERICAN = 2
BRITISH = 4
REGIONAL = 8  # spelled otherwise somewhere
NAME = 16  # known only with a capital
UNWELCOME = 32  # known, but never suggested
IRREGULAR = 64  # its past tense does not end in -ed

EVERY_DIALECT = ENGLISH | AMERICAN | BRITISH
DIALECT_MARKS = {"en": ENGLISH, "en-US": AMERICAN, "en-GB": BRITISH}
