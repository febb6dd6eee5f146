"""Checks many files at once, doing as little as it can.

1. Each distinct unknown word is assessed once, by its letters and by the number of files that hold it.
2. Only files with a word that could still be reported are read in full, and only for those words.
3. The places found are judged by the evidence as it is now.

The first two steps are cached. Every step runs on all cores where that pays.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence, Set
from functools import partial
from typing import NamedTuple

from spellbayes.checker.checker import Checker, Evidence
from spellbayes.checker.document import Document, Reading, Skim
from spellbayes.checker.findings import Finding, Kind
from spellbayes.checker.rules import Rules
from spellbayes.checker.vocabulary import vocabulary_of
from spellbayes.workspace.cache import Memo
from spellbayes.workspace.errors import WorkspaceError
from spellbayes.workspace.index import Index, reread, rules_digest
from spellbayes_lexicon.verdict import Assessment

_Verdicts = Callable[[Checker, Reading], list[Finding]]


class Report(NamedTuple):
    path: str
    """Relative to the project's root."""
    findings: Sequence[Finding]
    lines: Mapping[int, str]
    """The text of the lines that hold the findings."""
    problems: Sequence[str]


class _Task(NamedTuple):
    path: str
    encoding: str
    rules: Rules
    words: set[str]
    is_skimmed: bool


class Survey:
    def __init__(self, index: Index, paths: Sequence[str], among: Set[str] | None = None) -> None:
        """With `among`, all other words are passed over."""
        self.index = index
        self._among = among
        self.paths = paths
        self.unknown: dict[str, set[str]] = {}
        """For each file, its words that its rules do not accept."""
        self.suspects: dict[Rules, set[str]] = {}
        """Those of them that could be typos, or are forbidden."""
        self.assessed: dict[Rules, dict[str, Assessment]] = {}
        by_rules = defaultdict(list)
        for path in paths:
            by_rules[index.rules[path]].append(path)
        kept: dict[str, dict[str, Assessment]] = index.cache.load("words") or {}
        count = sum(map(len, kept.values()))
        for rules, group in by_rules.items():
            self._assess(rules, group, kept.setdefault(rules_digest(rules), {}))
        if sum(map(len, kept.values())) > count:
            current = set(map(rules_digest, set(index.rules.values())))
            index.cache.save("words", {key: words for key, words in kept.items() if key in current})

    def check(self, strict: bool = False) -> list[Report]:
        """A report for each file that has something to report, with suggestions."""
        wanted = {
            path: words if strict else words & self.suspects[self.index.rules[path]]
            for path, words in self.unknown.items()
        }
        memo: Memo[tuple[Set[str], Reading]] = Memo(self.index.cache, "unknown" if strict else "typos")
        readings = read_for(
            self.index,
            {p: words for p, words in wanted.items() if words or self.index.entries[p].chinese},
            memo,
        )
        memo.save(self.index.entries)
        latin = self.judge(readings, partial(reported, strict=strict), 2e-4 if strict else 5e-5)
        chinese = self._judge_chinese(readings)
        reports = []
        for path in self.paths:
            findings = sorted([*latin.get(path, ()), *chinese.get(path, ())], key=lambda finding: finding[:3])
            if findings or (path in readings and readings[path].problems):
                reports.append(Report(path, findings, readings[path].lines, readings[path].problems))
        return reports

    def judge(
        self, readings: Mapping[str, Reading], verdicts: _Verdicts, seconds_each: float
    ) -> dict[str, list[Finding]]:
        """What `verdicts` makes of the Latin words of each reading."""
        found: dict[str, list[Finding]] = {}
        for rules, assessed in self.assessed.items():
            group = {
                p: r._replace(passages=())
                for p, r in readings.items()
                if r.sightings and self.index.rules[p] == rules
            }
            words = [sighting.word for reading in group.values() for _, sighting in reading.sightings]
            nearby = (
                word for r in group.values() for _, sighting in r.sightings for word in sighting.strangers
            )
            needed = {word: assessed[word] for word in assessed.keys() & {*words, *nearby}}
            work = partial(_judge, rules, Evidence(self.index.usage), needed, verdicts)
            seconds = len(words) * seconds_each
            found.update(
                zip(
                    group, self.index.workers.map("Judging", work, [*group.values()], seconds, 3), strict=True
                )
            )
        return found

    def _assess(self, rules: Rules, paths: Sequence[str], assessed: dict[str, Assessment]) -> None:
        vocabulary, entries = vocabulary_of(rules), self.index.entries
        unusual = {path: entries[path].unusual.split() for path in paths}
        candidates = set[str]().union(*unusual.values())
        unknown = set(
            filter(vocabulary.is_unknown, candidates if self._among is None else candidates & self._among)
        )
        for path, words in unusual.items():
            self.unknown[path] = unknown.intersection(words)
            if vocabulary.forbidden_words:
                self.unknown[path] |= vocabulary.forbidden_words.intersection(entries[path].words.split())
        new = list(unknown - assessed.keys())
        results = self.index.workers.map(
            "Assessing words", partial(_assess_words, rules), new, len(new) * 1.7e-4
        )
        assessed.update(zip(new, results, strict=True))
        judge = Checker(rules, Evidence(self.index.usage)).judge
        suspects = {word for word in unknown if judge.could_be_typo(word, assessed[word].log_odds)}
        self.suspects[rules] = suspects | vocabulary.forbidden_words
        self.assessed[rules] = assessed

    def _judge_chinese(self, readings: Mapping[str, Reading]) -> dict[str, list[Finding]]:
        index = self.index
        passages = {
            path: reading._replace(sightings=()) for path, reading in readings.items() if reading.passages
        }
        if not passages:
            return {}
        memo: Memo[list[Finding]] = Memo(index.cache, "chinese")
        sources = {
            p: (index.entries[p].stamp, rules_digest(index.rules[p]), index.chinese_digest) for p in passages
        }
        found = {path: kept for path in passages if (kept := memo.get(path, sources[path])) is not None}
        for rules in self.assessed:
            stale = [path for path in passages if path not in found and index.rules[path] == rules]
            if stale:
                work = partial(_judge, rules, Evidence(chinese=index.chinese_usage), {}, Checker.findings)
                seconds = sum(len(index.entries[path].chinese) for path in stale) / 1e6
                results = index.workers.map("Judging Chinese", work, [passages[p] for p in stale], seconds, 1)
                for path, findings in zip(stale, results, strict=True):
                    found[path] = findings
                    memo.put(path, sources[path], findings)
        memo.save(index.entries)
        return found


def read_for(
    index: Index,
    wanted: Mapping[str, Set[str]],
    memo: Memo[tuple[Set[str], Reading]],
    chinese: bool = True,
    skimmed: Container[str] = (),
) -> dict[str, Reading]:
    """Each file's reading for the words that are wanted of it."""
    readings = {}
    stale = []
    sources = {p: (index.entries[p].stamp, rules_digest(index.rules[p]), p in skimmed) for p in wanted}
    for path, words in wanted.items():
        asked, reading = memo.get(path, sources[path]) or (set(), None)
        if reading is not None and words <= asked:
            readings[path] = reading
        else:
            rules = index.rules[path] if chinese else index.rules[path]._replace(chinese=False)
            stale.append(_Task(path, index.entries[path].encoding, rules, {*words, *asked}, path in skimmed))
    seconds = index.size(task.path for task in stale) / 6e6
    fresh = index.workers.map("Finding words", partial(_read_files, index.root), stale, seconds)
    for task, reading in zip(stale, fresh, strict=True):
        readings[task.path] = reading
        if not reading.problems:
            memo.put(task.path, sources[task.path], (task.words, reading))
    return {
        path: reading._replace(sightings=[seen for seen in reading.sightings if seen[1].word in wanted[path]])
        for path, reading in readings.items()
    }


def reported(checker: Checker, reading: Reading, strict: bool) -> list[Finding]:
    """The typos, and if `strict` the unknown words too, with their suggestions."""
    findings = [finding for finding in checker.findings(reading) if strict or finding.kind is Kind.TYPO]
    return [finding._replace(suggestions=checker.suggestions(finding)) for finding in findings]


def _assess_words(rules: Rules, words: Sequence[str]) -> list[Assessment]:
    return list(map(Checker(rules).judge.assess, words))


def _read_files(root: str, tasks: Sequence[_Task]) -> list[Reading]:
    readings = []
    for path, encoding, rules, words, is_skimmed in tasks:
        reader = Skim if is_skimmed else Document
        try:
            readings.append(reader(reread(root + path, encoding), rules, path, only=words).reading())
        except WorkspaceError as error:
            readings.append(Reading(problems=[str(error)]))
    return readings


def _judge(
    rules: Rules,
    evidence: Evidence,
    assessed: Mapping[str, Assessment],
    verdicts: _Verdicts,
    readings: Sequence[Reading],
) -> list[list[Finding]]:
    checker = Checker(rules, evidence, assessed)
    return [verdicts(checker, reading) for reading in readings]
