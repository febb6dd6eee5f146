"""Derives the arrays that the lexicon, the search and the models read at run time."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import log
from pathlib import Path

import numpy as np

from spellbayes_lexicon.english.channel import LONGEST_EDIT, edit_keys, edits
from spellbayes_lexicon.english.marks import NAME, UNWELCOME
from spellbayes_lexicon.english.search import PREFIX_LENGTH, deletions, shelf, sound
from spellbayes_lexicon.english.term_training import compound_model, letter_model
from spellbayes_lexicon.english.word_data import WordData, WordRecord, read_records
from spellbayes_lexicon.english.word_index import ERRORS_INDEX, WORDS_INDEX
from spellbayes_lexicon.packing import costs, hash_table, integers, replace_file, serialise, strings
from spellbayes_lexicon.tables import DATA, STEPS_PER_NAT, Arrays

_WORDS_A_SOUND = 16
_SHELVED_WORDS = 30_000
_MOST_EDITS_LEARNED = 3


def write_indexes() -> None:
    """Derives the shipped index files from the data files beside them."""
    write_errors_index()
    replace_file(Path(DATA, WORDS_INDEX), serialise(index_words(WordData.read())))


def write_errors_index() -> None:
    misspellings = {wrong: fixes for wrong, *fixes in read_records("misspellings")}
    replace_file(Path(DATA, ERRORS_INDEX), serialise(index_misspellings(misspellings)))


def index_words(vocabulary: WordData) -> Arrays:
    words = ["", *sorted(vocabulary.entries)]  # number 0 stands for every unknown word
    entries = [vocabulary.entries.get(word, WordRecord("", 0, 0.0)) for word in words]
    terms = sorted(vocabulary.terms)
    names = [word for word, entry in zip(words, entries, strict=True) if entry.marks & NAME]
    return {
        **strings("words", words),
        **hash_table("numbers", ((word, number) for number, word in enumerate(words) if word)),
        "marks": integers([entry.marks for entry in entries]),
        "costs": costs([entry.frequency for entry in entries]),
        **hash_table("capitals", _capitals(vocabulary.entries)),
        **hash_table("terms", vocabulary.terms.items()),
        **hash_table("web", vocabulary.web.items()),
        **_index_pairs(words, vocabulary.pairs),
        **_index_deletions(words, entries),
        **_index_by_frequency(words, entries),
        **letter_model(terms + names[::2] if terms else words[1:]),
        **compound_model(words, entries, terms),
    }


def index_misspellings(misspellings: Mapping[str, Sequence[str]]) -> Arrays:
    """The list itself, and the counts of edits from which `channel` computes its rates."""
    edit_counts: Counter[str] = Counter()
    intended: Counter[str] = Counter()
    for wrong, (right, *_) in misspellings.items():
        found = edits(right, wrong)
        if len(found) <= _MOST_EDITS_LEARNED and " " not in right:
            intended[f"^{right}$"] += 1
            for edit in found:
                if max(len(edit[1]), len(edit[2])) <= LONGEST_EDIT:
                    edit_counts.update(edit_keys(edit))
    chances: Counter[str] = Counter()
    for word, count in intended.items():
        for length in range(LONGEST_EDIT + 3):
            for at in range(len(word) - length + 1 if length else len(word) - 1):
                chances[word[at : at + length]] += count
    fixes = ["", *sorted({fix for listed in misspellings.values() for fix in listed})]
    numbers = {fix: number for number, fix in enumerate(fixes)}
    listed = ((wrong, numbers[fix]) for wrong in misspellings for fix in misspellings[wrong])
    return {
        **strings("fixes", fixes),
        **hash_table("misspellings", listed),
        **hash_table("edits", edit_counts.items()),
        **hash_table("chances", chances.items()),
    }


def _capitals(entries: Mapping[str, WordRecord]) -> list[tuple[str, int]]:
    """For each word that has capitals, a bit for each of them."""
    return [
        (word, sum(letter.isupper() << at for at, letter in enumerate(entry.written)))
        for word, entry in entries.items()
        if entry.written != word
    ]


def _index_pairs(words: Sequence[str], pairs: Mapping[tuple[str, str], int]) -> Arrays:
    in_pairs: Counter[str] = Counter()
    for (left, right), count in pairs.items():
        in_pairs[left] += count
        in_pairs[right] += count
    total = sum(pairs.values())
    steps = ((" ".join(pair), 1 + round(STEPS_PER_NAT * log(count))) for pair, count in pairs.items())
    return {
        **hash_table("pairs", steps),
        "pair_shares": costs(np.array([in_pairs[word] for word in words]) / (2 * total or 1)),
        "pair_total": integers([total]),
    }


def _index_deletions(words: Sequence[str], entries: Sequence[WordRecord]) -> Arrays:
    sizes = [0] * len(words)
    keys: list[tuple[str, int]] = []
    for prefix, group in groupby(range(1, len(words)), lambda number: words[number][:PREFIX_LENGTH]):
        if wanted := [number for number in group if not entries[number].marks & UNWELCOME]:
            sizes[wanted[0]] = wanted[-1] - wanted[0] + 1
            keys += ((key, wanted[0]) for key in deletions(prefix))
    return {**hash_table("deletions", keys), "prefix_sizes": integers(sizes)}


def _index_by_frequency(words: Sequence[str], entries: Sequence[WordRecord]) -> Arrays:
    """The indexes that have room only for the commoner words: sounds and shelves."""
    wanted = (number for number in range(1, len(words)) if not entries[number].marks & UNWELCOME)
    commonest_first = sorted(wanted, key=lambda number: -entries[number].frequency)
    sounds = defaultdict(list)
    for number in commonest_first:
        sounds[sound(words[number])].append(number)
    shelves = defaultdict(list)
    for number in sorted(commonest_first[:_SHELVED_WORDS]):
        shelves[shelf(words[number][0], len(words[number]))].append(words[number])
    return {
        **hash_table("sounds", ((key, number) for key in sounds for number in sounds[key][:_WORDS_A_SOUND])),
        **hash_table("shelf_numbers", ((key, number) for number, key in enumerate(shelves, 1))),
        **strings("shelves", ["", *map(" ".join, shelves.values())]),
    }
