"""Discovers a project's terms in every language, and tells which entries of its word list have gone stale."""

from collections.abc import Iterator, Sequence

from spellbayes.checker.checker import Checker
from spellbayes.detectors.policy import Policy
from spellbayes.discovery import chinese, english
from spellbayes.discovery.examples import Discovered
from spellbayes.text.tokens import tokens
from spellbayes.workspace.index import Index

_SOURCES = english.discover, chinese.discover
_SURELY_A_TYPO = 0.9


def discover(index: Index, paths: Sequence[str], everything: bool = False) -> list[Discovered]:
    """Best first. Without `everything`, only the offered terms and the near misses."""
    found = [discovered for source in _SOURCES for discovered in source(index, paths, everything)]
    return sorted(found, key=lambda discovered: (-discovered.term.score, discovered.term.term))


def audit(index: Index, entries: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """The entries that look like typos, each with its fix, and with None those that no file uses."""
    unaided = Checker(Policy(index.project.settings.general_policy.dialect), index.evidence)
    leads = (leads for path in index.paths for leads in index.files[path].leads.values())
    lines = "\n".join([line for own in leads for line in own.lines.values()])
    for entry in entries:
        words = [token.word for token in tokens(entry)]
        if not (entry in lines or (words and all(word in index.usage.files for word in words))):
            yield entry, None
        elif len(words) == 1 and entry.isalpha():
            verdict = unaided.look_up(entry)
            if verdict.probability >= _SURELY_A_TYPO and verdict.suggestions:
                yield entry, verdict.suggestions[0].word
