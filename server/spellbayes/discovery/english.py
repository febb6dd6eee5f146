"""Finds a project's own Latin words and phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from spellbayes.checker.checker import Checker, Reading
from spellbayes.checker.document import Suspects
from spellbayes.detectors.spelling.detector import Spelling
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.discovery.examples import Discovered, excerpt
from spellbayes.disk.errors import WorkspaceError
from spellbayes.text.spans import Role
from spellbayes.text.tokens import name_around, split_lines, word_sequences
from spellbayes.workspace import survey
from spellbayes.workspace.index import Index
from spellbayes.workspace.runner import Stage
from spellbayes.workspace.screening import reread
from spellbayes.workspace.survey import Report
from spellbayes_lexicon.discovery import latin
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.discovery.word_text import WordText
from spellbayes_lexicon.words import fold

_SAMPLED_FILES = 6, 2
"""For each word, in a small project and in a large one."""
_LARGE_PROJECT = 6_000_000


def discover(index: Index, paths: Sequence[str], everything: bool) -> Iterator[Discovered]:
    paths = [path for path in paths if index.files[path].words]
    corpus = latin.join(_word_texts(index, paths))
    is_large = index.size(paths) > _LARGE_PROJECT
    reports: dict[str, Report] = {}
    for policy, group in survey.by_policy(index, paths).items():
        assessed = survey.assess(
            index, policy, group, corpus.repeated() if is_large and not everything else None
        )
        wanted = _sample(index, Checker(policy, index.evidence, assessed), group, is_large)
        readings = survey.read(index, policy, wanted, "terms")
        reports |= survey.judge(index, policy, Spelling.name, readings, assessed, _verdicts)
    policy = index.project.settings.general_policy
    spelling = Spelling(policy, index.evidence, {})
    terms = latin.discover(corpus, _places(paths, reports), vocabulary_of(policy).lexicon, everything)
    return _with_examples(index, paths, reports, [_with_fix(term, spelling) for term in terms])


def _verdicts(checker: Checker, reading: Reading) -> Report:
    return Report("", checker.verdicts(reading), lines=reading.lines)


def _sample(index: Index, checker: Checker, paths: Sequence[str], is_large: bool) -> survey.Wanted:
    """Each word is read in a few of its files, and if it could be a typo in all."""
    unknown, suspects = (
        {path: own[Spelling.name].words for path, own in wanted.items() if Spelling.name in own}
        for wanted in (survey.suspects(index, checker, paths, typos_only) for typos_only in (False, True))
    )
    wanted = {path: frozenset[str]() if is_large else suspects.get(path, frozenset()) for path in unknown}
    taken: Counter[str] = Counter()
    # Small files cost least, and those that have to be parsed anyway less still.
    for path in sorted(unknown, key=lambda path: (not wanted[path], index.files[path].stamp.size)):
        wanted[path] |= {word for word in unknown[path] if taken[word] < _SAMPLED_FILES[is_large]}
        taken.update(wanted[path])
    return {path: {Spelling.name: Suspects(words)} for path, words in wanted.items() if words}


def _places(paths: Sequence[str], reports: Mapping[str, Report]) -> dict[str, list[latin.Place]]:
    places: dict[str, list[latin.Place]] = defaultdict(list)
    for text, path in enumerate(paths):
        for finding in reports[path].findings if path in reports else ():
            line, extent = reports[path].lines[finding.line], (finding.start, finding.end)
            in_name = finding.role is Role.IDENTIFIER or name_around(line, *extent, "_") != extent
            place = latin.Place(text, finding.line, line, *extent, finding.probability, in_name)
            places[fold(finding.entry)].append(place)
    return places


def _with_fix(term: Term, spelling: Spelling) -> Term:
    needs_fix = term.status is Status.NEAR_MISS and not term.fix
    return term._replace(fix=spelling.likely_fix(fold(term.term))) if needs_fix else term


def _with_examples(
    index: Index, paths: Sequence[str], reports: Mapping[str, Report], terms: Sequence[Term]
) -> Iterator[Discovered]:
    @lru_cache(maxsize=1)
    def lines_of(path: str) -> dict[int, str]:
        return dict(enumerate(split_lines(_text_of(index.root + path, index.files[path].encoding))))

    for term in sorted(terms, key=lambda term: term.example):
        path, number = paths[term.example[0]], term.example[1]
        line = reports.get(path, Report(path)).lines.get(number) or lines_of(path).get(number, "")
        yield Discovered(term, path, excerpt(line, term.term))


def _word_texts(index: Index, paths: Sequence[str]) -> list[WordText]:
    stage = Stage(
        "Counting",
        partial(_sequences, index.root),
        lambda task: index.size([task[0]]) / 30e6,
        "sequences",
        batches=3,
    )
    sources = {path: index.files[path].version for path in paths}
    return [
        *index.runner.run(stage, sources, lambda path: (path, index.files[path].encoding), index.has).values()
    ]


def _sequences(root: str, files: Sequence[tuple[str, str]]) -> list[WordText]:
    return word_sequences(_text_of(root + path, encoding) for path, encoding in files)


def _text_of(path: str, encoding: str) -> str:
    with suppress(WorkspaceError):  # It was read a moment ago; a file that has gone since holds no terms.
        return reread(path, encoding)
    return ""
