"""Builds the English data files.

The vocabulary starts as SCOWL without its misspellings. A technical word, an abbreviation or a name joins
it only if it is met far more often than the words around it would be mistyped into it, because each known
word hides the typos that spell it. The other words that several packages use are kept as terms.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from math import exp

from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.english.marks import (
    AMERICAN,
    BRITISH,
    ENGLISH,
    EVERY_DIALECT,
    IRREGULAR,
    NAME,
    REGIONAL,
    UNWELCOME,
)
from spellbayes_lexicon.english.word_data import WordData, WordRecord, write_records
from spellbayes_lexicon.indexing import index_words, write_errors_index, write_indexes
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

from . import everyday, sources, word_lists
from .corpus import Counts, count_package
from .technical import TechnicalUse

# The prior is this mixture.
_TECHNICAL, _SPEECH, _GLOSSES = 0.55, 0.33, 0.12
# What being listed adds to a word's frequency, by SCOWL size.
_SIZE_FREQUENCIES = {10: 2e-6, 20: 6e-7, 35: 1e-7, 40: 4e-8, 50: 2e-8, 55: 1e-8, 60: 6e-9, 70: 3e-9}
_LISTED_TECHNICAL_FREQUENCY = 1e-8
_RARE_FREQUENCY = 3e-9

_WIDE_USE = 4  # packages
_TYPO_RATE = 0.04  # of words as they are typed, with room to spare
_PUBLISHED_TYPO_RATE = 0.0005
_LEAST_PAIR_COUNT = 2.2
_IZE = re.compile(r"(?<=...[^se])iz(?=(e|ed|es|ing|ers?|ations?|able)$)")
# Slurs, obscenities, and one letter over and over.
_UNWELCOME = re.compile(
    r".*(fuck|shit(?!ake)|cocksuck|asshole|arsehole).*|(bitch|whore|slut|wank(?!el)|nigg[ae]r?(?!d)|fagg|piss).*"
    r"|(cunt|twat|fag|dyke|kike|spic|spick|chink|gook|coon|wop|dago|wetback|honky|honkie|darkie|darky|retard"
    r"|tranny|jap|paki|negro|negress|squaw|raghead|towelhead|tit|titty|tittie|dick|dickhead|cock|pussy"
    r"|pussie|ass|arse|bastard|jism|turd|homo|lesbo)(e?s)?|retarded|(?P<letter>.)(?P=letter){3,}"
)


def build() -> None:
    misspellings = word_lists.misspellings()
    write_records("misspellings", ((wrong, *fixes) for wrong, fixes in sorted(misspellings.items())))
    write_errors_index()
    use = TechnicalUse(count_package(package.unpacked()) for package in sources.TECHNICAL_CORPUS)
    VocabularyBuilder(use, misspellings).vocabulary().write()
    write_indexes()


class VocabularyBuilder:
    def __init__(self, use: TechnicalUse, misspellings: Mapping[str, list[str]]) -> None:
        self._use = use
        self._misspellings = {wrong for wrong, fixes in misspellings.items() if not use.rivals(wrong, fixes)}
        self._fixes = {fix for fixes in misspellings.values() for fix in fixes}
        self._scowl = word_lists.scowl()
        self._wordnet = word_lists.wordnet_words()
        self._brands = word_lists.brand_names()
        self._speech, self._speech_pairs = everyday.speech(self._scowl.keys() | set(map(fold, self._wordnet)))
        self._glosses: Counts = everyday.glosses()
        self._gloss_counts = Counter(written.lower() for written in self._glosses.prose.elements())
        self._gloss_total = self._gloss_counts.total()

    def vocabulary(self) -> WordData:
        entries = dict(self._dictionary_entries())
        newcomers = dict(self._newcomers(entries))
        common = {word: entry for word, entry in (entries | newcomers).items() if entry.frequency > 2e-7}
        corrector = Corrector(Lexicon(index_words(WordData(common, {}, {}))))
        entries |= {
            word: entry
            for word, entry in newcomers.items()
            if entry.frequency > _TYPO_RATE * _chance_as_typo(word, corrector)
        }
        entries |= dict(self._british_twins(entries))
        irregular = word_lists.irregular_verbs()
        for word, entry in entries.items():
            obscure_name = entry.marks & NAME and entry.frequency < 2 * _RARE_FREQUENCY
            marks = UNWELCOME if obscure_name or _UNWELCOME.fullmatch(word) else 0
            entries[word] = entry._replace(
                marks=entry.marks | marks | (IRREGULAR if word in irregular else 0)
            )
        terms = {
            word: packages
            for word, packages in self._use.packages.items()
            if packages > 1 and word not in entries and self._may_be_term(word, corrector)
        }
        return WordData(entries, dict(self._pairs(entries)), terms)

    def _frequency(self, word: str, for_being_listed: float) -> float:
        return (
            _TECHNICAL * self._use.frequencies.get(word, 0)
            + _SPEECH * self._speech.get(word, 0)
            + _GLOSSES * self._gloss_counts[word] / self._gloss_total
            + for_being_listed
        )

    def _dictionary_entries(self) -> Iterator[tuple[str, WordRecord]]:
        for word, (written, marks, size) in self._scowl.items():
            if word in self._misspellings and (marks & NAME or size > 35 or not marks & (AMERICAN | BRITISH)):
                continue
            if marks & NAME and not _has_inner_capital(written):
                written = self._brands.get(word) or self._use.usual_casing(word) or written
            if self._use.packages_in_lower_case[word] >= 2 * _WIDE_USE or written.islower():
                marks &= ~NAME
            yield word, WordRecord(written, marks, self._frequency(word, _SIZE_FREQUENCIES[size]))

    def _newcomers(self, known: Mapping[str, WordRecord]) -> Iterator[tuple[str, WordRecord]]:
        """The words that may join SCOWL's. Where a word comes twice, the later entry is the better one."""
        names = ((name, NAME, _RARE_FREQUENCY) for name in word_lists.peoples_names())
        # WordNet is full of Latin, so its words need a second witness.
        learned = (
            (word, 0 if word.islower() else NAME, _RARE_FREQUENCY)
            for word in sorted(self._wordnet)
            if fold(word) in self._speech or fold(word) in self._use.packages
        )
        used = ((word, 0, 0.0) for word in self._use.packages if self._is_attested(word))
        listed = ((word, 0, _LISTED_TECHNICAL_FREQUENCY) for word in sorted(word_lists.technical_words()))
        for written, marks, frequency in (*names, *learned, *used, *listed):
            word = fold(written)
            if word in known or word in self._misspellings or not _is_plain_word(word):
                continue
            # An identifier in camel case is checked part by part, so it is a word only if it is used as one.
            if _has_inner_capital(written) and word not in self._brands and not self._use.packages[word]:
                continue
            usual = self._brands.get(word) or self._use.usual_casing(word)
            usual = usual or (
                written if marks or (written.istitle() and word not in self._use.packages) else word
            )
            yield word, WordRecord(usual, EVERY_DIALECT | marks, self._frequency(word, frequency))

    def _british_twins(self, known: Mapping[str, WordRecord]) -> Iterator[tuple[str, WordRecord]]:
        """The corpus is mostly American, so `deserialise` comes from `deserialize`."""
        for word, entry in known.items():
            twin = _IZE.sub("is", word)
            if (
                twin != word
                and not entry.marks & NAME
                and word not in self._scowl
                and twin not in self._scowl
            ):
                yield word, entry._replace(marks=entry.marks | REGIONAL)
                if twin not in self._misspellings:
                    yield (
                        twin,
                        WordRecord(
                            twin, ENGLISH | BRITISH | REGIONAL, max(entry.frequency / 20, _RARE_FREQUENCY)
                        ),
                    )

    def _is_attested(self, word: str) -> bool:
        if word in self._fixes:  # codespell vouches for it
            return True
        # Packages arrive at the same short string by chance more often than at the same long one.
        return self._use.packages[word] >= (_WIDE_USE if len(word) < 6 else _WIDE_USE - 1)

    def _may_be_term(self, word: str, corrector: Corrector) -> bool:
        """Packages have typos too: those that are listed, and those that are no commoner than expected."""
        if not _is_plain_word(word) or (word in self._misspellings and len(word) > 4):
            return False
        return self._use.frequencies[word] > _PUBLISHED_TYPO_RATE * _chance_as_typo(word, corrector)

    def _pairs(self, known: Mapping[str, WordRecord]) -> Iterator[tuple[tuple[str, str], int]]:
        counts = {pair: count for pair, count in self._use.pairs.items() if self._use.pair_packages[pair] > 1}
        for source, weight in ((self._speech_pairs, 1.0), (self._glosses.pairs, 0.7)):
            for pair, count in source.items():
                counts[pair] = counts.get(pair, 0) + weight * count
        for pair, pooled in counts.items():
            left, right = pair.split()
            if pooled >= _LEAST_PAIR_COUNT and left in known and right in known:
                yield (left, right), round(pooled)


def _has_inner_capital(written: str) -> bool:
    return re.search("[a-z][A-Z]", written) is not None


def _is_plain_word(word: str) -> bool:
    return word_lists.is_word(word) and "'" not in word


def _chance_as_typo(word: str, corrector: Corrector) -> float:
    """Σ P(c) · P(word | c) over the single words c."""
    candidates = [fix for fix in corrector.candidates(word, thorough=False) if " " not in fix.word]
    return sum(exp(score) for _, score in corrector.weigh(candidates))
