"""Finds a project's own English words and phrases.

Its unknown words are read and judged as `check --strict` would. A large project is sampled instead: only words
that several files hold are candidates, and each is read at a few places.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache
from math import isqrt

from spellbayes.checker.document import Suspects
from spellbayes.detectors.findings import Kind
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.spelling.detector import Spelling
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.discovery.discovered import Discovered, Discovery, excerpt
from spellbayes.discovery.sequences import text_of, word_texts
from spellbayes.discovery.standing import PlacedFinding, is_worth_showing, judged
from spellbayes.text.tokens import split_lines
from spellbayes.workspace import survey
from spellbayes.workspace.index import Index
from spellbayes.workspace.judging import judge
from spellbayes.workspace.reports import verdicts_of
from spellbayes_lexicon.discovery import latin
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.near_words import NearWords
from spellbayes_lexicon.own_terms import OwnTerms
from spellbayes_lexicon.words import TYPO_FROM, fold

_LARGE_PROJECTS = 6_000_000, 15_000_000
"""In bytes. Past each, a word must be in one more file: a team takes only so many terms, and parsing is dear."""
_SAMPLED_USES = 2
_Words = Mapping[str, frozenset[str]]
_Occurrences = Mapping[str, Sequence[PlacedFinding]]


def discover(index: Index, paths: Sequence[str], everything: bool) -> Discovery:
    unknown = _unknown_words(index, paths)
    fewest_files = 1 if everything else 1 + sum(index.size(unknown) > size for size in _LARGE_PROJECTS)
    spread = Counter(word for words in unknown.values() for word in words)
    candidates = frozenset(word for word, files in spread.items() if files >= fewest_files)
    held = {path: own for path, words in unknown.items() if (own := words & candidates)}
    is_sampled = fewest_files > 1
    read = _sample(index, held, spread) if is_sampled else held
    occurrences, assessed = _occurrences(index, read, candidates, _SAMPLED_USES if is_sampled else None)

    policy = index.project.settings.general_policy
    spelling = Spelling(policy, index.evidence, assessed)
    counted: Mapping[str, frozenset[str] | None] = dict.fromkeys(index.leads(Spelling.name, paths))
    if is_sampled:
        occurrences = {word: own for word, own in occurrences.items() if any(one.is_reported for one in own)}
        counted = _worth_counting(index, paths, occurrences.keys(), set(map(fold, policy.words)))
    corpus = latin.join(word_texts(index, counted))
    terms = {
        t.term: t for t in latin.statistics(corpus, occurrences, vocabulary_of(policy).lexicon, everything)
    }
    files_read = Counter(word for words in read.values() for word in words)
    for word in occurrences.keys() & terms.keys():
        terms[word] = judged(
            terms[word], occurrences[word], spelling.assessment(word).clues, files_read[word]
        )
    outside_names = {word for word, own in occurrences.items() if not any(o.in_name for o in own)}
    terms |= latin.slips(terms, outside_names, latin.uses(corpus, policy.words))
    _withhold_misleading(index, policy, terms, occurrences, spread.keys())
    terms |= latin.fixed_phrases(
        terms, lambda word: [(o.line, o.finding.start) for o in occurrences.get(word, ())]
    )

    findings = sum(term.removes for term in terms.values())
    if is_sampled:
        # The other words are taken to make as many findings in each of their files as those that were read.
        reported = sum(one.is_reported for own in occurrences.values() for one in own)
        findings += (spread.total() - sum(map(len, held.values()))) * reported // max(files_read.total(), 1)
    shown = {word: term for word, term in terms.items() if everything or is_worth_showing(term)}
    return Discovery(
        list(_with_examples(index, list(counted), shown, occurrences, spelling)), findings, is_sampled
    )


def _unknown_words(index: Index, paths: Sequence[str]) -> dict[str, frozenset[str]]:
    unknown: dict[str, frozenset[str]] = {}
    for policy, group in survey.by_policy(index, paths).items():
        leads = {path: own.words.split() for path, own in index.leads(Spelling.name, group).items()}
        words = frozenset(filter(vocabulary_of(policy).is_unknown, set[str]().union(*leads.values())))
        unknown |= {path: own for path, unusual in leads.items() if (own := words.intersection(unusual))}
    return unknown


def _sample(index: Index, held: _Words, spread: Mapping[str, int]) -> _Words:
    """Each word in some of its files: more, if many hold it, since such words make most of the findings.

    Files with many unusual words for their size come first, so that few and small ones are read. No word's files
    depend on which others are accepted.
    """
    taken: Counter[str] = Counter()
    sample = {}
    unusual = {path: own.words.count(" ") + 1 for path, own in index.leads(Spelling.name, held).items()}
    for path in sorted(held, key=lambda path: (index.files[path].stamp.size / unusual[path], path)):
        if words := frozenset(word for word in held[path] if taken[word] < isqrt(spread[word])):
            sample[path] = words
            taken.update(words)
    return sample


def _worth_counting(index: Index, paths: Sequence[str], words: Set[str], accepted: Set[str]) -> _Words:
    """Each file's share of the words that could be offered, and of the accepted ones that those may be slips for."""
    near = NearWords(accepted).near
    wanted = frozenset(words).union(*(near(word, most_edits=1) for word in words))
    leads = index.leads(Spelling.name, paths)
    return {path: own for path in leads if (own := wanted.intersection(leads[path].words.split()))}


def _occurrences(
    index: Index, read: _Words, candidates: Set[str], sample: int | None
) -> tuple[_Occurrences, Mapping[str, object]]:
    """Also the words' assessments."""
    occurrences = defaultdict(list)
    assessments: dict[str, object] = {}
    for policy, group in survey.by_policy(index, sorted(read)).items():
        assessed = survey.assess(index, policy, group, candidates)
        assessments |= assessed[Spelling.name]
        readings = survey.read(
            index,
            policy,
            {path: {Spelling.name: Suspects(read[path], sample=sample)} for path in group},
            "terms",
        )
        for path, report in judge(index, policy, Spelling.name, readings, assessed, verdicts_of).items():
            for finding in report.findings:
                occurrence = PlacedFinding(path, report.lines[finding.line], finding)
                occurrences[occurrence.sighting.word].append(occurrence)
    return dict(occurrences), assessments


def _withhold_misleading(
    index: Index, policy: Policy, terms: dict[str, Term], occurrences: _Occurrences, unknown: Set[str]
) -> None:
    """An accepted word becomes a correction. One that would make a typo of a word that is none is not offered."""
    files, lexicon = index.usage.files, Lexicon.shipped()
    before = OwnTerms(map(fold, policy.words), files, lexicon, files)
    while offered := {word for word, term in terms.items() if term.status is Status.OFFERED}:
        after = Spelling(policy._replace(words=policy.words | offered), index.evidence, {})
        misleading = {
            term
            for word in unknown - offered
            if not (word in terms and terms[word].fix)
            if (new := set(after.verdicts.terms_near(word)).intersection(offered))
            if (new := new.difference(before.near(word))) and _becomes_typo(after, occurrences.get(word))
            for term in new
        }
        if not misleading:
            return
        terms |= {word: terms[word]._replace(status=Status.WEAK) for word in misleading}


def _becomes_typo(spelling: Spelling, occurrences: Sequence[PlacedFinding] | None) -> bool:
    """A word that was not read might."""
    return occurrences is None or any(
        one.finding.kind is not Kind.TYPO and spelling.probability(*one.finding.note[:2]) >= TYPO_FROM
        for one in occurrences
    )


def _with_examples(
    index: Index,
    paths: Sequence[str],
    terms: Mapping[str, Term],
    occurrences: _Occurrences,
    spelling: Spelling,
) -> Iterator[Discovered]:
    @lru_cache(maxsize=1)
    def lines_of(path: str) -> dict[int, str]:
        return dict(enumerate(split_lines(text_of(index.root, path, index.files[path].encoding))))

    for key, term in sorted(terms.items(), key=lambda item: item[1].example):
        if term.status is Status.NEAR_MISS and not term.fix:
            term = term._replace(fix=spelling.likely_fix(key))
        is_whole = term.length == 1 or term.status is Status.OFFERED
        if own := [one for word in key.split() * is_whole for one in occurrences.get(word, ())]:
            path, line, finding = min(own, key=lambda one: one.in_name)
            term = term._replace(example=(0, finding.line))
        else:
            path = paths[term.example[0]]
            line = lines_of(path).get(term.example[1], "")
        yield Discovered(term, path, excerpt(line, term.term))
