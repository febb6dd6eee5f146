"""Discovers a project's terms, and tells which entries of its word list have gone stale."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from spellbayes.checker.checker import Checker, Evidence
from spellbayes.checker.clues import IN_A_SENTENCE
from spellbayes.checker.document import Reading
from spellbayes.checker.findings import Finding
from spellbayes.checker.rules import Rules
from spellbayes.syntax.spans import Role
from spellbayes.syntax.tokens import HAN, name_around, split_lines, tokens, word_sequences
from spellbayes.workspace.cache import Memo
from spellbayes.workspace.errors import WorkspaceError
from spellbayes.workspace.index import Index, reread
from spellbayes.workspace.survey import Survey, read_for
from spellbayes_lexicon.discovery import latin
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.discovery.word_text import WordText
from spellbayes_lexicon.words import fold

_SAMPLED_FILES = 6, 2
"""For each word, in a small project and in a large one."""
_LARGE_PROJECT, _SMALL_FILE = 6_000_000, 2_000
"""In bytes. Parsing only keeps other people's names off the list, which matters less the longer the list is."""
_EXAMPLE_WIDTH = 160
_SURELY_A_TYPO = 0.9


class Discovered(NamedTuple):
    term: Term
    path: str
    """Of the example, relative to the project's root."""
    text: str

    def as_json(self, shown_path: str) -> dict[str, object]:
        term = self.term
        return {
            "term": term.term,
            "score": round(term.score, 6),
            "count": term.count,
            "files": term.files,
            "pmi": term.pmi,
            "left_entropy": term.left_entropy,
            "right_entropy": term.right_entropy,
            "example": {"path": shown_path, "line": term.example[1] + 1, "text": self.text},
            "status": term.status.value,
            "fix": term.fix or None,
        }


def discover(index: Index, paths: Sequence[str], everything: bool = False) -> list[Discovered]:
    """Best first. Without `everything`, only the offered terms and the near misses."""
    paths = [path for path in paths if index.entries[path].words or index.entries[path].chinese]
    rules = index.project.settings.general_rules
    word_texts = _start_counting(index, paths)
    found = list(_chinese_terms(index, paths, rules, everything))
    corpus = latin.join(word_texts())
    del word_texts  # It holds as much memory as the corpus does.
    is_large = index.size(path for path in paths if index.entries[path].unusual) > _LARGE_PROJECT
    survey = Survey(index, paths, among=corpus.repeated() if is_large and not everything else None)
    readings = _sample(survey, is_large)
    findings = survey.judge(readings, Checker.verdicts, 1e-5)
    checker = Checker(rules, Evidence(index.usage), survey.assessed.get(rules))
    places = _places(index, paths, readings, findings)
    terms = latin.discover(corpus, places, checker.vocabulary.lexicon, everything)
    found += _with_examples(index, paths, readings, [_with_fix(term, checker) for term in terms])
    return sorted(found, key=lambda discovered: (-discovered.term.score, discovered.term.term))


def audit(index: Index, entries: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """The entries that look like typos, each with its fix, and with None those that no file uses."""
    rules = index.project.settings.general_rules
    unaided = Checker(Rules(rules.dialect), Evidence(index.usage))
    chinese = "\n".join(index.entries[path].chinese for path in index.paths)
    for entry in entries:
        words = [token.word for token in tokens(entry)]
        if not (entry in chinese if HAN.search(entry) else all(word in index.usage.files for word in words)):
            yield entry, None
        elif len(words) == 1 and entry.isalpha() and unaided.vocabulary.is_unknown(word := words[0]):
            doubt = unaided.judge.probability(word, unaided.judge.assess(word), clues=IN_A_SENTENCE)
            if doubt >= _SURELY_A_TYPO and (fixes := unaided.suggest(entry)):
                yield entry, fixes[0].word


def _sample(survey: Survey, is_large: bool) -> dict[str, Reading]:
    """Reads each word in a few of its files, and if it could be a typo in all. A large project is skimmed."""
    index = survey.index
    sizes = {path: index.entries[path].stamp[0] for path, words in survey.unknown.items() if words}
    wanted = {
        path: set() if is_large else survey.unknown[path] & survey.suspects[index.rules[path]]
        for path in sizes
    }
    taken: Counter[str] = Counter()
    # Small files cost least, and those that have to be parsed anyway less still.
    for path in sorted(sizes, key=lambda path: (not wanted[path], sizes[path])):
        wanted[path] |= {word for word in survey.unknown[path] if taken[word] < _SAMPLED_FILES[is_large]}
        taken.update(wanted[path])
    wanted = {path: words for path, words in wanted.items() if words}
    skimmed = {path for path in wanted if is_large and sizes[path] > _SMALL_FILE}
    memo: Memo[tuple[Set[str], Reading]] = Memo(index.cache, "terms")
    readings = read_for(index, wanted, memo, chinese=False, skimmed=skimmed)
    memo.save(index.entries)
    return readings


def _places(
    index: Index,
    paths: Sequence[str],
    readings: Mapping[str, Reading],
    findings: Mapping[str, Sequence[Finding]],
) -> dict[str, list[latin.Place]]:
    places: dict[str, list[latin.Place]] = defaultdict(list)
    for text, path in enumerate(paths):
        for finding in findings.get(path, ()):
            assert finding.sighting
            line, extent = readings[path].lines[finding.line], (finding.start, finding.end)
            in_name = finding.role is Role.IDENTIFIER or name_around(line, *extent, "_") != extent
            place = latin.Place(text, finding.line, line, *extent, finding.probability, in_name)
            places[finding.sighting.word].append(place)
    # A name in more files than were sampled may well be defined in one of the others.
    for text, path in enumerate(paths):
        for word, number in readings.get(path, Reading()).names.items():
            if word not in places and index.usage.files.get(word, 0) > max(_SAMPLED_FILES):
                places[word].append(latin.Place(text, number, "", 0, 0, 0.0, in_name=True))
    return places


def _with_fix(term: Term, checker: Checker) -> Term:
    needs_fix = term.status is Status.NEAR_MISS and not term.fix
    return term._replace(fix=checker.likely_fix(fold(term.term))) if needs_fix else term


def _with_examples(
    index: Index, paths: Sequence[str], readings: Mapping[str, Reading], terms: Sequence[Term]
) -> Iterator[Discovered]:
    @lru_cache(maxsize=1)
    def lines_of(path: str) -> dict[int, str]:
        return dict(enumerate(split_lines(_text_of(index.root + path, index.entries[path].encoding))))

    for term in sorted(terms, key=lambda term: term.example):
        path, number = paths[term.example[0]], term.example[1]
        line = readings.get(path, Reading()).lines.get(number) or lines_of(path).get(number, "")
        yield Discovered(term, path, excerpt(line, term.term))


def _start_counting(index: Index, paths: Sequence[str]) -> Callable[[], list[WordText]]:
    """Other processes turn the files into sequences of words, until the result is asked for."""
    memo: Memo[WordText] = Memo(index.cache, "sequences")
    texts = {path: memo.get(path, index.entries[path].stamp) for path in paths}
    stale = [path for path, text in texts.items() if text is None]
    files = [(index.root + path, index.entries[path].encoding) for path in stale]
    fresh = index.workers.map("Counting", _read_sequences, files, index.size(stale) / 30e6, 3)

    def result() -> list[WordText]:
        for path, text in zip(stale, fresh, strict=True):
            texts[path] = text
            memo.put(path, index.entries[path].stamp, text)
        memo.save(index.entries)
        return [text for text in texts.values() if text]

    return result


def _read_sequences(files: Sequence[tuple[str, str]]) -> list[WordText]:
    return word_sequences(_text_of(*file) for file in files)


def _text_of(path: str, encoding: str) -> str:
    with suppress(WorkspaceError):  # It was read a moment ago; a file that has gone since holds no terms.
        return reread(path, encoding)
    return ""


def _chinese_terms(
    index: Index, paths: Sequence[str], rules: Rules, everything: bool
) -> Iterator[Discovered]:
    paths = [path for path in paths if index.entries[path].chinese and index.rules[path].chinese]
    if paths:
        from spellbayes_lexicon.chinese import terms as chinese  # only Chinese text pays for this

        texts = [index.entries[path].chinese for path in paths]
        lines = [text.split("\n") for text in texts]
        for term in chinese.discover(texts, rules.words | rules.ignored, everything):
            text, number = term.example
            yield Discovered(term, paths[text], excerpt(lines[text][number], term.term))


def excerpt(line: str, term: str, width: int = _EXAMPLE_WIDTH) -> str:
    """The part of a line around a term, from the start of a word if there is one."""
    if len(line := line.strip()) <= width:
        return line
    at = max(line.lower().find(term.lower().partition(" ")[0]), 0)
    start = max(at - width // 3, 0)
    if start:
        start = line.find(" ", start - 1, at) + 1 or start
    return line[start : start + width]
