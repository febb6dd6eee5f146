"""Finds sure typos in the names of files and folders. Each name is judged as if code defined it."""

import os
import re
from collections.abc import Mapping, Sequence, Set
from functools import partial

from spellbayes.checker.checker import Checker, Reading, readers_for
from spellbayes.checker.exemptions import exemptions_of
from spellbayes.detectors.findings import Advice, Finding, Rule
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Line
from spellbayes.text.paragraphs import paragraphs_of
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role, Span
from spellbayes.text.tokens import lines_holding, words_in
from spellbayes.workspace.cache import digest, policy_digest
from spellbayes.workspace.index import Index
from spellbayes.workspace.reports import Report
from spellbayes.workspace.runner import Stage
from spellbayes.workspace.survey import assess_words, by_policy
from spellbayes_lexicon.words import fold

FILE_NAME = Rule(
    "file-name",
    "A typo in the name of a file or folder",
    "Rename it, along with whatever refers to it. If the word is a name or term, add it to .spellbayes-words.txt.",
)
# What lies in such a folder is named by its content, or in another language.
_FOLDERS_OF_DATA = r"(?i)(?:^|/)(?:data(?:sets?)?|samples|locales?|i18n|l10n|translations?)/"
_SUFFIXES_OF_DATA = (
    ".csv",
    ".tsv",
    ".dat",
    ".log",
    ".out",
    ".jsonl",
    ".ndjson",
    ".golden",
    ".patch",
    ".diff",
)
_WORTH_CACHING = 100
"""Files. The few that a commit hook passes should not displace the whole project's names from the cache."""


def is_about_a_name(finding: Finding) -> bool:
    return finding.rule == FILE_NAME


def check_names(index: Index, paths: Sequence[str], contents: Sequence[Report]) -> list[Report]:
    """A report for each name of these files, or of a folder above them, that has a sure typo.

    Its one line is the path of that file or folder, a folder's with a slash at its end. A folder is reported
    under its first file, since a file is all that code review can point at. `contents` are the files' own reports.
    """
    judged: dict[str, Report] = {}
    for policy, group in by_policy(index, paths).items():
        if policy.file_names and Role.IDENTIFIER in policy.roles:
            judged = _judged(index, policy, group, is_cached=len(paths) >= _WORTH_CACHING) | judged
    failing = {(report.path, fold(f.word)) for report in contents for f in report.findings if f.fails}
    reports = []
    for named, report in sorted(judged.items()):
        if not report.findings or _is_data_or_others(named):
            continue
        # A file's text says far more of a word than its name does: it may be a person, a term, or ignored there.
        own = index.files[named].words.split() if named == report.path else ()
        if kept := [
            f for f in report.findings if fold(f.word) not in own or (report.path, fold(f.word)) in failing
        ]:
            reports.append(report._replace(findings=kept))
    return reports


def _judged(index: Index, policy: Policy, paths: Sequence[str], is_cached: bool) -> dict[str, Report]:
    """Screens all the names as one text, and judges only those that hold a suspect word."""
    key, current = policy_digest(policy), set(map(policy_digest, index.distinct_policies))
    screening = Stage("Reading names", partial(_leads, paths), lambda _: 0, "names" * is_cached)
    leads = index.runner.run(screening, {key: digest(*paths)}, lambda _: policy, current.__contains__)[key]
    assessed = {name: assess_words(index, policy, name, words.split()) for name, words in leads.items()}
    checker = Checker(policy, index.evidence, assessed)
    suspects = {
        name: {word for word in words if checker.detectors[name].is_suspect(word, typos_only=True)}
        for name, words in assessed.items()
    }
    first_files = _holders(paths, set[str]().union(*suspects.values()))
    given = key, *map(index.evidence_version, assessed)
    judging = Stage(
        "Judging names", partial(_judge, checker, suspects), lambda _: 0, "judged-names" * is_cached
    )
    return index.runner.run(
        judging,
        {named: (path, *given) for named, path in first_files.items()},
        lambda named: (named, first_files[named]),
        lambda named: os.path.lexists(index.root + named),
    )


def _leads(paths: Sequence[str], policies: Sequence[Policy]) -> list[dict[str, str]]:
    """For each policy, the words of the names that each of its detectors would look at."""
    raw = RawText("\n".join({*"/".join(paths).split("/")}))
    return [
        {name: words for name, each in readers_for(policy).items() if (words := each.screen([raw])[0].words)}
        for policy in policies
    ]


def _holders(paths: Sequence[str], words: Set[str]) -> dict[str, str]:
    """The files and folders whose names hold one of the words, each with its first file."""
    first_files: dict[str, str] = {}
    for at in lines_holding([path.replace("\n", " ") for path in paths], words) if words else ():
        for name in re.finditer("[^/]+/?", paths[at]):
            named = paths[at][: name.end()]
            if named not in first_files and not words.isdisjoint(words_in(name[0])):
                first_files[named] = paths[at]
    return first_files


def _is_data_or_others(named: str) -> bool:
    from spellbayes.fixing.ownership import is_not_ours  # Only a name with a typo pays for its patterns.

    is_a_tools = os.path.basename(named.rstrip("/")).startswith(".")
    is_data = re.search(_FOLDERS_OF_DATA, named) or named.lower().endswith(_SUFFIXES_OF_DATA)
    return bool(is_a_tools or is_data or is_not_ours(named))


def _judge(
    checker: Checker, suspects: Mapping[str, Set[str]], tasks: Sequence[tuple[str, str]]
) -> list[Report]:
    reports = []
    for named, path in tasks:
        start = named.rstrip("/").rfind("/") + 1
        end = len(named) - 1 if named.endswith("/") else len(os.path.splitext(named)[0])
        text = " " * start + named[start:end]
        line = Line(text, paragraphs_of(text, [Span(start, end, Role.IDENTIFIER)]), path)
        notes = {
            name: [(0, note) for note in checker.detectors[name].read(line, words)]
            for name, words in suspects.items()
        }
        exemptions = exemptions_of([named], {0}, (), checker.policy, set())
        findings = [f for f in checker.findings(Reading(notes, {0: named}, exemptions)) if f.fails]
        advice = {f.place: _of_name(checker.advise(f), named) for f in findings}
        reports.append(Report(path, [f._replace(rule=FILE_NAME) for f in findings], advice, {0: named}))
    return reports


def _of_name(advice: Advice, named: str) -> Advice:
    whose = f"the name of the folder {named.split('/')[-2]}" if named.endswith("/") else "the file's name"
    return Advice(f"{advice.message}, in {whose}", advice.suggestions)
