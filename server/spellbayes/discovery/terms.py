"""Discovers a project's terms in every language, and tells which entries of its word list have gone stale."""

from collections.abc import Iterator, Sequence

from spellbayes.checker.checker import Checker
from spellbayes.detectors.hunspell.detector import Hunspell
from spellbayes.detectors.policy import Policy
from spellbayes.discovery import chinese, english, hunspell
from spellbayes.discovery.examples import Discovered
from spellbayes.text.tokens import tokens
from spellbayes.workspace.index import Index
from spellbayes_lexicon.discovery.term import Status
from spellbayes_lexicon.words import fold

_SOURCES = english.discover, hunspell.discover, chinese.discover
_SURELY_A_TYPO = 0.9


def discover(index: Index, paths: Sequence[str], everything: bool = False) -> list[Discovered]:
    """Best first. Without `everything`, only the offered terms and the near misses."""
    found = [discovered for source in _SOURCES for discovered in source(index, paths, everything)]
    # A name in both an English and a German paragraph is one term, and what holds it back counts first.
    found.sort(key=lambda discovered: (discovered.term.status is Status.NEAR_MISS, discovered.term.score))
    distinct = {fold(discovered.term.term): discovered for discovered in found}.values()
    return sorted(distinct, key=lambda discovered: (-discovered.term.score, discovered.term.term))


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
            if verdict.probability >= _SURELY_A_TYPO and verdict.suggestions:
                yield entry, verdict.suggestions[0].word
