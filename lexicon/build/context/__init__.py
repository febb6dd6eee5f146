"""Builds the model of English context from pinned packages: `python -m lexicon.build context`."""

from collections.abc import Callable
from pathlib import Path

from spellbayes_lexicon.english.context.model import ContextModel, file_name
from spellbayes_lexicon.packing import replace_file, serialise
from spellbayes_lexicon.tables import DATA, Arrays


def build() -> None:
    """Makes each part whose file is missing, and all the parts after it."""
    from lexicon.build.context import (
        articles,
        combiner,
        corpus,
        counts,
        revisions,
        screen,
        slips,
        sources,
        training,
        vocabulary,
    )

    model = ContextModel()
    steps: dict[str, Callable[[], Arrays]] = {
        "fillers": vocabulary.choose_fillers,
        "counts": lambda: counts.count_ngrams(corpus.symbol_corpus(model.fillers)),
        "network": lambda: training.train_network(corpus.symbol_corpus(model.fillers), model.fillers),
        "articles": articles.learn_articles,
        "slips": lambda: slips.learn_slips(
            model.fillers, [revisions.changes(r, model.fillers) for r in sources.FITTED]
        ),
        "screen": lambda: screen.fit_screen(model),
        "combiner": lambda: combiner.fit_combiner(model),
    }
    is_stale = False
    for part, make in steps.items():
        path = Path(DATA, file_name(part))
        if is_stale := is_stale or not path.exists():
            replace_file(path, serialise(make()))
