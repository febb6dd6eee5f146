"""The examples that the verdict is fitted on: every unknown word of a package, at a few of its places.

Each package is read as it is, with the labels of `labels.tsv`, and again with typos planted at some rate. That
teaches how the odds move with a workspace's rate of typos. The planted copy is also judged file by file and line by
line, as a lone file, a new project or an editor before its index would be.
"""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lexicon.build.packages import Package
from lexicon.build.verdict.planting import plant
from lexicon.build.verdict.samples import copy_sample
from spellbayes.checker.checker import Checker, Reading
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.spelling.care import Care
from spellbayes.detectors.spelling.detector import Spelling
from spellbayes.detectors.spelling.sightings import Sighting, by_word, in_file
from spellbayes.settings.snapshot import Settings
from spellbayes.text.raw import RawText
from spellbayes.workspace import survey
from spellbayes.workspace.index import open_index
from spellbayes.workspace.project import Project
from spellbayes.workspace.workers import Workers
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.english.clues import FixClues, WordClues
from spellbayes_lexicon.verdict import Assessment

_POLICY = Policy(chinese=False, real_words=False)
_MOST_PLACES = 4
_WORDS_PER_TYPO = 250, 500, 1500, 6000
_LONE_FILES, _LONE_LINES, _LONE_TYPOS = 12, 900, 150
_Notes = Sequence[tuple[int, Sighting]]


class View(IntEnum):
    """How a package was read."""

    AS_IT_IS = 0
    PLANTED = 1
    IN_PIECES = 2


class Example(NamedTuple):
    """One place of an unknown word."""

    word: str
    is_typo: bool
    is_planted: bool
    view: View
    weight: float
    has_term_near: bool
    screen: tuple[WordClues, FixClues]
    clues: Sequence[float]
    where: tuple[str, int]


@cache
def labels() -> Mapping[tuple[str, str], str]:
    """By package and word: "typo", or "either" for a deliberate or disputed one. All other words are no typos."""
    rows = (
        line.split("\t")
        for line in Path(__file__).with_name("labels.tsv").read_text("utf-8").splitlines()[1:]
    )
    return {(package, word): label for package, label, words in rows for word in words.split()}


def examples_of(package: Package) -> list[Example]:
    rng, reader = random.Random(package.name), _Reader(package.name)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        copy_sample(package, folder)
        care, readings = _read(folder)
        examples = list(reader.examples(View.AS_IT_IS, care, readings.values(), rng))
        reader.planted = plant(folder, care.usage.files, rng.choice(_WORDS_PER_TYPO), rng)
        care, readings = _read(folder)
        examples += reader.examples(View.PLANTED, care, readings.values(), rng)
        for path in rng.sample(sorted(readings), min(len(readings), _LONE_FILES)):
            alone = (
                _care_of(path, (folder / path).read_text("utf-8", "replace"))
                if rng.random() < 0.5
                else Care()
            )
            examples += reader.examples(View.IN_PIECES, alone, [readings[path]], rng)
    lines = [(path, number) for path, reading in readings.items() for number in reading.lines]
    with_typos = {
        (path, n) for path, r in readings.items() for n, seen in _notes(r) if seen.word in reader.planted
    }
    # In a text of a few lines, which somebody is writing just now, an unknown word is often a typo.
    chosen = (
        rng.sample(lines, min(len(lines), _LONE_LINES))
        + sorted(with_typos)[:: len(with_typos) // _LONE_TYPOS + 1]
    )
    for path, number in chosen:
        notes = [(number, seen) for n, seen in _notes(readings[path]) if n == number]
        care = _care_of(path, readings[path].lines[number])
        examples += reader.examples(View.IN_PIECES, care, [Reading({Spelling.name: notes})], rng)
    return examples


class _Reader:
    """Turns the notes of one package into examples."""

    def __init__(self, package: str) -> None:
        self.planted: Mapping[str, str] = {}
        self._package = package
        self._words: dict[str, tuple[Assessment, FixClues]] = {}

    def examples(
        self, view: View, care: Care, readings: Iterable[Reading], rng: random.Random
    ) -> Iterator[Example]:
        spelling = Spelling(_POLICY, {Spelling.name: care}, {})
        judge = spelling.verdicts
        places = defaultdict(list)
        for reading in readings:
            for number, seen, use in chain.from_iterable(map(in_file, by_word(_notes(reading)).values())):
                if not (seen.clues.in_use and care.usage.files.get(seen.word, 0) > 1):
                    places[seen.word].append((number, seen, use))
        for word, own in places.items():
            if (label := labels().get((self._package, word))) == "either":
                continue
            if word not in self._words:
                clues, candidates, fix = judge.screen_clues(word)
                self._words[word] = Assessment(0.0, clues, candidates), fix
            assessment, fix = self._words[word]
            is_planted = word in self.planted
            chosen = rng.sample(own, min(len(own), _MOST_PLACES))
            for number, seen, use in chosen:
                values = judge.clues(
                    word, assessment, seen.left, seen.right, spelling.surroundings(seen, use)
                )
                yield Example(
                    word,
                    is_planted or label == "typo",
                    is_planted,
                    view,
                    len(chosen) ** -0.5,
                    bool(judge.terms_near(word)),
                    (assessment.clues, fix),
                    values,
                    (seen.path, number),
                )


def _read(folder: Path) -> tuple[Care, dict[str, Reading]]:
    settings = Settings.load(None, {"chinese": False, "real-words": False})
    with (
        Workers(processes=1) as workers,
        open_index(Project(folder, settings), workers, use_cache=False) as index,
    ):
        words = {Spelling.name: dict.fromkeys(index.usage.files)}
        checker = Checker(_POLICY, index.evidence, defaultdict(dict, words))
        wanted = survey.suspects(index, checker, index.paths, typos_only=False)
        return index.evidence[Spelling.name], survey.read(index, _POLICY, wanted)


def _care_of(path: str, text: str) -> Care:
    raw = RawText(text)
    (leads,) = Spelling(_POLICY, {}, {}).screen([raw])
    return Spelling.gather({path: leads}, Usage(Counter(raw.words), len(raw.words)))


def _notes(reading: Reading) -> _Notes:
    return reading.notes.get(Spelling.name, ())
