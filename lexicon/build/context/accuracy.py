"""Measures the model on projects that nothing was fitted on: `python -m lexicon.build.context.accuracy`."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexicon.build.context.corpus import batches
from lexicon.build.context.prose import paragraphs
from lexicon.build.context.ranking import misspellings
from lexicon.build.context.revisions import Change, changes
from lexicon.build.context.sources import HELD_OUT
from spellbayes_lexicon.carelessness import PLAIN_FROM
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.english.context.model import ContextModel
from spellbayes_lexicon.english.context.reading import read
from spellbayes_lexicon.english.context.slips import ARTICLE, DOUBLED, EXTRA, FORM, MISSING
from spellbayes_lexicon.english.context.suspicion import Suspicion
from spellbayes_lexicon.english.context.symbols import GAP
from spellbayes_lexicon.english.context.wording import Wording
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.real_words import RealWordChecker
from spellbayes_lexicon.words import fold

_SURE = 0.7  # from which a finding fails a check by default
_SORTS = {ARTICLE: "a or an", DOUBLED: "doubled", FORM: "wrong form", MISSING: "missing", EXTRA: "extra"}


def main() -> None:
    checker, fillers = RealWordChecker(), ContextModel.shipped().fillers
    totals: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for change in (change for revision in HELD_OUT for change in changes(revision, fillers)):
        for kind in _kind_of(change):
            sort = _SORTS.get(kind, "wrong word")
            totals[sort] += 1
            found[sort] += _is_mended(change, kind, checker)
    for sort, total in sorted(totals.items()):
        print(f"{sort}: {found[sort] / total:.0%} of {total} changes are flagged, with the same fix")

    texts = [text for revision in HELD_OUT for text in batches(paragraphs(revision.releases()[1]))]
    words = sum(int(read(text, fillers).is_word.sum()) for text in texts)
    chances = [mistake.probability for text in texts for mistake in checker.check(text)]
    sure = sum(chance >= _SURE for chance in chances)
    print(
        f"{words:,} words. In 10,000, sure: {1e4 * sure / words:.1f}; all: {1e4 * len(chances) / words:.1f}"
    )

    screenings = checker.screen(texts)
    plain = sum(
        len({s.phrase for s in screening.suspects if s.probability >= PLAIN_FROM}) for screening in screenings
    )
    print(f"Plain mistakes a word: {plain / sum(screening.words for screening in screenings):.1e}")

    corrector, cases = Corrector(Lexicon.shipped()), list(misspellings(HELD_OUT))
    for hurried in (True, False):
        firsts = [
            corrector.suggest(word, left, right, limit=1, hurried=hurried) for word, _, left, right in cases
        ]
        right = sum(
            fold(fix.word) == case.fix for case, first in zip(cases, firsts, strict=True) for fix in first
        )
        print(f"First fix of {len(cases)} misspellings, {hurried=}: {right / len(cases):.1%}")


def _kind_of(change: Change) -> Iterator[int]:
    """The kind of slip that a change between real words could be. Most other changes are of meaning."""
    model = ContextModel.shipped()
    if not all(map(Lexicon.shipped().knows, change.written.split())):
        return
    written, fix = (model.fillers.number(text) if text else GAP for text in change[2:])
    around = read(change.paragraph, model.fillers).fillers[[change.start - 1, change.start + 1]]
    if {change.written, change.fix} == {"a", "an"}:
        yield ARTICLE
    elif fix == GAP and written and written in around:
        yield DOUBLED
    elif written and fix:
        slips = model.slips.of(np.array([written]))
        yield from model.slips.kinds[slips[model.slips.fixes[slips] == fix]].tolist()


def _is_mended(change: Change, kind: int, checker: RealWordChecker) -> bool:
    text, end = change.paragraph, change.start + len(change.written.split())
    wording = Wording(text, read(text, ContextModel.shipped().fillers))
    wanted = wording.replacement(Suspicion(change.start, end, change.fix, 0, kind))
    edits = [(mistake.start, mistake.end, mistake.suggestions[0].word) for mistake in checker.check(text)]

    def applied(start: int, end: int, fix: str) -> list[str]:
        return f"{text[:start]}{fix}{text[end:]}".split()

    return wanted is not None and any(applied(*edit) == applied(*wanted) for edit in edits)


if __name__ == "__main__":
    main()
