"""Finds a project's own terms in the languages that have a Hunspell dictionary."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log10

from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Suspects
from spellbayes.detectors.hunspell.detector import Hunspell
from spellbayes.detectors.policy import Policy
from spellbayes.discovery.discovered import Discovered, Discovery, excerpt
from spellbayes.discovery.standing import PlacedFinding, is_worth_showing
from spellbayes.workspace import survey
from spellbayes.workspace.index import Index
from spellbayes.workspace.judging import judge
from spellbayes.workspace.reports import Report, verdicts_of
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.words import fold

_NEAR_MISS_FROM = 0.2
_LONE_TERM_BELOW = 0.02


def discover(index: Index, paths: Sequence[str], everything: bool) -> Discovery:
    uses: dict[str, list[PlacedFinding]] = defaultdict(list)
    for policy, group in survey.by_policy(index, list(index.leads(Hunspell.name, paths))).items():
        for path, report in _reports(index, policy, group).items():
            for finding in report.findings:
                uses[fold(finding.entry)].append(PlacedFinding(path, report.lines[finding.line], finding))
    checkers = (
        {policy: Checker(policy, index.evidence) for policy in survey.by_policy(index, paths)} if uses else {}
    )
    found = []
    for own in uses.values():
        term, (path, line, finding) = _term(own), own[0]
        if everything or is_worth_showing(term):
            if term.status is Status.NEAR_MISS:
                fixes = checkers[index.policies[path]].advise(finding).suggestions
                term = term._replace(fix=fixes[0].word if fixes else "")
            found.append(Discovered(term, path, excerpt(line, finding.word)))
    return Discovery(found, sum(map(len, uses.values())))


def _reports(index: Index, policy: Policy, paths: Sequence[str]) -> dict[str, Report]:
    leads = index.leads(Hunspell.name, paths)
    wanted = {
        path: {Hunspell.name: Suspects(lines=frozenset(own.lines))}
        for path, own in leads.items()
        if own.lines
    }
    readings = survey.read(index, policy, wanted, "terms-hunspell")
    return judge(index, policy, Hunspell.name, readings, survey.assess(index, policy, paths), verdicts_of)


def _term(uses: Sequence[PlacedFinding]) -> Term:
    findings = [use.finding for use in uses]
    doubt, files = max(finding.probability for finding in findings), len({use.path for use in uses})
    if doubt >= _NEAR_MISS_FROM:
        status = Status.NEAR_MISS
    else:
        status = Status.OFFERED if len(uses) > 1 or doubt < _LONE_TERM_BELOW else Status.WEAK
    places = [finding.note.occurrence for finding in findings]
    left, right = _entropy([place.left for place in places]), _entropy([place.right for place in places])
    # A sentence's first word has a capital that is not its own.
    casings = Counter(place.written for place in places if not place.starts_sentence)
    usual = casings.most_common(1)[0][0] if casings else places[0].written
    score = (log10(2 * len(uses) * files) + min(left, right)) * (1 - doubt)
    return Term(
        usual, 1, score, len(uses), files, 0.0, left, right, status, (0, findings[0].line), removes=len(uses)
    )


def _entropy(neighbours: Sequence[str]) -> float:
    """In digits, as for n-grams. Where there is no word beside it, that counts as one never seen before."""
    counts = [*Counter(filter(None, neighbours)).values(), *[1] * neighbours.count("")]
    return sum(count * log10(len(neighbours) / count) for count in counts) / len(neighbours)
