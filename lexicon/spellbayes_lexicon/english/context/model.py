"""The parts of the shipped model, each mapped into memory on first need."""

from functools import cache, cached_property

from spellbayes_lexicon.english.context.combiner import Combiner
from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.network import Network
from spellbayes_lexicon.english.context.ngram_counts import NgramCounts
from spellbayes_lexicon.english.context.proposals import Proposer
from spellbayes_lexicon.english.context.screen import Glance, TokenScreen
from spellbayes_lexicon.english.context.slips import Slips
from spellbayes_lexicon.tables import Strings, map_arrays


def file_name(part: str) -> str:
    return f"context-{part}.arrays"


class ContextModel:
    """`lexicon.build.context` makes the parts in this order, each with the help of those before it."""

    @staticmethod
    @cache
    def shipped() -> "ContextModel":
        return ContextModel()

    @cached_property
    def fillers(self) -> Fillers:
        return Fillers(map_arrays(file_name("fillers")))

    @cached_property
    def counts(self) -> NgramCounts:
        return NgramCounts(map_arrays(file_name("counts")))

    @cached_property
    def network(self) -> Network:
        return Network(map_arrays(file_name("network")))

    @cached_property
    def slips(self) -> Slips:
        return Slips(map_arrays(file_name("slips")))

    @cached_property
    def articles(self) -> dict[str, str]:
        """The heads of words whose article is not what their letters suggest."""
        arrays = map_arrays(file_name("articles"))
        lines = Strings(arrays, "articles").between(0, len(arrays["articles.starts"]) - 1)
        return dict(map(str.split, lines))

    @cached_property
    def proposer(self) -> Proposer:
        return Proposer(self.fillers, self.slips, self.network, self.counts)

    @cached_property
    def glance(self) -> Glance:
        return Glance(self.fillers, self.slips, self.counts)

    @cached_property
    def screen(self) -> TokenScreen:
        return TokenScreen(map_arrays(file_name("screen")), self.fillers, self.glance)

    @cached_property
    def combiner(self) -> Combiner:
        return Combiner(map_arrays(file_name("combiner")), self.screen.traits)
