"""Discovers a project's terms in every language, and tells which entries of its word list have gone stale."""

from collections.abc import Iterator, Sequence

from spellbayes.checker.checker import Checker
from spellbayes.detectors.hunspell.detector import Hunspell
from spellbayes.detectors.policy import FAIL_FROM, Policy
from spellbayes.discovery import chinese, english, hunspell
from spellbayes.discovery.discovered import Discovered, Discovery
from spellbayes.text.tokens import tokens
from spellbayes.workspace.index import Index
from spellbayes_lexicon.discovery.term import Status
from spellbayes_lexicon.words import fold

_SOURCES = english.discover, hunspell.discover, chinese.discover


def discover(index: Index, paths: Sequence[str], everything: bool = False) -> Discovery:
    """Those that remove most findings come first. Without `everything`, only offered terms and near misses."""
    parts = [source(index, paths, everything) for source in _SOURCES]
    # A name in both an English and a German paragraph is one term, and what holds it back counts first.
    distinct: dict[str, Discovered] = {}
    for one in sorted(
        (one for part in parts for one in part.found), key=lambda one: one.term.status is Status.NEAR_MISS
    ):
        other = distinct.get(key := fold(one.term.term))
        distinct[key] = (
            one._replace(term=one.term._replace(removes=one.term.removes + other.term.removes))
            if other
            else one
        )
    found = sorted(distinct.values(), key=_rank)
    return Discovery(found, sum(part.findings for part in parts), any(part.is_estimate for part in parts))


def _rank(discovered: Discovered) -> tuple[int, float, str]:
    term = discovered.term
    return -term.removes * (term.status is Status.OFFERED), -term.score, term.term


def audit(index: Index, entries: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """The entries that look like typos, each with its fix, and with None those that no file uses."""
    policy = index.project.settings.general_policy
    unaided = Checker(Policy(policy.dialect, dictionaries=policy.dictionaries), index.evidence)
    in_other_languages = (
        index.evidence[Hunspell.name].usage.files if index.evidence_version(Hunspell.name) else {}
    )
    leads = (leads for path in index.paths for leads in index.files[path].leads.values())
    lines = "\n".join([line for own in leads for line in own.lines.values()])
    for entry in entries:
        words = [token.word for token in tokens(entry)]
        is_foreign = fold(entry) in in_other_languages
        if not (is_foreign or entry in lines or (words and all(word in index.usage.files for word in words))):
            yield entry, None
        elif (is_foreign or len(words) == 1) and entry.isalpha():
            verdict = unaided.look_up(entry)
            if verdict.probability >= FAIL_FROM and verdict.suggestions:
                yield entry, verdict.suggestions[0].word
