"""How often the web at large writes the words that the lexicon lacks: rare words, names, and common typos too."""

import gzip
import math

import msgpack

from lexicon.build import sources
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.english.word_data import write_records
from spellbayes_lexicon.indexing import write_indexes
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.tables import STEPS_PER_NAT

_LEAST_LOG_TYPO = -27.0
"""A word that is less likely than this as a typo needs no further witness."""


def build() -> None:
    lexicon = Lexicon.shipped()
    corrector = Corrector(lexicon)
    packed = (sources.WEB_FREQUENCIES.unpacked() / "wordfreq/data/large_en.msgpack.gz").read_bytes()
    # After a header, list n holds the words whose frequency is 10 ** (-n / 100).
    _, *lists = msgpack.unpackb(gzip.decompress(packed))
    records = [
        (word, round(STEPS_PER_NAT * math.log(10) * number / 100))
        for number, words in enumerate(lists)
        for word in words
        if word.isascii() and word.isalpha() and len(word) > 2 and not lexicon.knows(word)
        if any(
            log_joint > _LEAST_LOG_TYPO
            for _, log_joint in corrector.weigh(corrector.candidates(word, False)[:1])
        )
    ]
    write_records("web", sorted(records))
    write_indexes()
