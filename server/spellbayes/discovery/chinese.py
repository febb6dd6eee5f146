"""Finds a project's Chinese terms."""

from collections.abc import Iterator, Sequence

from spellbayes.detectors.chinese import Chinese
from spellbayes.discovery.examples import Discovered, excerpt
from spellbayes.workspace.index import Index


def discover(index: Index, paths: Sequence[str], everything: bool) -> Iterator[Discovered]:
    leads = index.leads(Chinese.name, paths)
    if not leads:
        return
    from spellbayes_lexicon.chinese import terms  # only Chinese text pays for this

    policy, holders = index.project.settings.general_policy, list(leads)
    texts = ["\n".join([own.lines.get(n, "") for n in range(max(own.lines) + 1)]) for own in leads.values()]
    for term in terms.discover(texts, policy.words | policy.ignored, everything):
        text, number = term.example
        yield Discovered(term, holders[text], excerpt(leads[holders[text]].lines[number], term.term))
