"""Finds a project's Chinese terms."""

from collections.abc import Sequence

from spellbayes.detectors.chinese import Chinese
from spellbayes.discovery.discovered import Discovered, Discovery, excerpt
from spellbayes.workspace.index import Index


def discover(index: Index, paths: Sequence[str], everything: bool) -> Discovery:
    leads = index.leads(Chinese.name, paths)
    if not leads:
        return Discovery()
    from spellbayes_lexicon.chinese import terms  # only Chinese text pays for this

    policy, holders = index.project.settings.general_policy, list(leads)
    texts = ["\n".join([own.lines.get(n, "") for n in range(max(own.lines) + 1)]) for own in leads.values()]
    found = []
    for term in terms.discover(texts, policy.words | policy.ignored, everything):
        text, number = term.example
        found.append(Discovered(term, holders[text], excerpt(leads[holders[text]].lines[number], term.term)))
    return Discovery(found)
