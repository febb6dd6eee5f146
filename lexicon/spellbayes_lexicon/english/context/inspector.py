"""Weighs every place of a text that may hold a mistake: by the model, and by a few rules."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import log

import numpy as np

from spellbayes_lexicon.english.context.article_sounds import article_by_rule, spoken_head
from spellbayes_lexicon.english.context.model import ContextModel
from spellbayes_lexicon.english.context.proposals import Proposals
from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.screen import Holes
from spellbayes_lexicon.english.context.slips import ARTICLE, DOUBLED, NEAR_WORD
from spellbayes_lexicon.english.context.spaces import misplaced_spaces, missing_spaces
from spellbayes_lexicon.english.context.suspicion import SUREST, Suspicion
from spellbayes_lexicon.english.context.symbols import BREAK, CAPITALISED, EDGE, FIRST_WORD, GAP, LOWER
from spellbayes_lexicon.english.word_index import WordIndex

_HOLES_AT_ONCE = 512  # what fits the processor's cache
_LOG_WRONG_ARTICLE = log(0.01)
# `a` is a variable or a label unless the network gives an article at least about this probability.
_LOG_ARTICLE_EXPECTED = -5.0
_NEVER_AFTER_ARTICLES = frozenset(
    """a an and are as at by else equals exists for from has if in instead into is it its of on onto or over than that
    the then these this to under unless until upon was were when where which with""".split()
)
_LOG_DOUBLING_RATE = log(1e-3)
# The network has read doubled words too, so it underrates how wrong they are.
_LOG_DOUBLING = -3.5
_RIGHTLY_DOUBLED = frozenset(
    """that had very really much many far long so no yes blah bla ha bye foo bar dot dash slash star plus minus
    true false null nil none""".split()
)
_CLEFT_OPENERS = frozenset("what whatever where who which how".split())  # what it is is unclear
_CLEFT_REACH = 7
# The model makes these agree with the nearest noun, which is often not their subject.
_AUXILIARIES = "is are was were has have do does isn't aren't hasn't haven't don't doesn't".split()
_AGREEMENT_DOUBT = 1.0  # in log odds
# A common word has rare but right uses that look like slips: `were they not`, `as must things`.
_CONFUSION_DOUBT = 0.85
_LOG_COMMON = -11.5
_SMALL_WORDS = _NEVER_AFTER_ARTICLES | {
    *_AUXILIARIES,
    *"be been but can may must not should we will you".split(),
}


class Inspector:
    """Finds the suspicions in readings."""

    def __init__(self, model: ContextModel, lexicon: WordIndex) -> None:
        self._model = model
        self._lexicon = lexicon
        self.article_before = lru_cache(maxsize=4096)(self._find_article)

    def suspicions(self, reading: TokenizedText, least_log_odds: float) -> list[Suspicion]:
        judged = reading.judged()
        by_rules = [
            *self._wrong_articles(reading, judged),
            *self._doubled_words(reading, judged),
            *misplaced_spaces(reading, self._lexicon),
            *missing_spaces(reading, self._lexicon),
        ]
        found = [suspicion for suspicion in by_rules if suspicion.log_odds >= least_log_odds]
        if holes := self._model.screen.holes(reading, judged):
            for first in range(0, len(holes.starts), _HOLES_AT_ONCE):
                some = Holes(*(column[first : first + _HOLES_AT_ONCE] for column in holes))
                found += self._by_model(reading, some, least_log_odds)
        return found

    def _by_model(self, reading: TokenizedText, holes: Holes, least_log_odds: float) -> Iterator[Suspicion]:
        model = self._model
        if proposals := model.proposer.propose(reading, holes):
            log_odds = model.combiner.log_odds(proposals) - self._doubts(holes, proposals)
            for at in (log_odds >= least_log_odds).nonzero()[0].tolist():
                hole, slip = proposals.holes[at], proposals.slips[at]
                yield Suspicion(
                    int(holes.starts[hole]),
                    int(holes.ends[hole]),
                    model.fillers.texts.at(int(model.slips.fixes[slip])),
                    min(float(log_odds[at]), SUREST),
                    int(model.slips.kinds[slip]),
                    float(proposals.log_ratios[at]),
                    bool(proposals.leans_left[at]),
                )

    def _doubts(self, holes: Holes, proposals: Proposals) -> np.ndarray:
        """What to take from the log odds of the two sorts of fix that most false alarms had in other projects."""
        model = self._model
        is_agreement = self._is_auxiliary.take(proposals.symbols[:, -2:]).all(1)
        is_common = model.fillers.log_frequencies.take(holes.written.take(proposals.holes)) > _LOG_COMMON
        is_confusion = is_common & (model.slips.kinds.take(proposals.slips) == NEAR_WORD)
        doubts: np.ndarray = np.maximum(_AGREEMENT_DOUBT * is_agreement, _CONFUSION_DOUBT * is_confusion)
        return doubts

    def _wrong_articles(self, reading: TokenizedText, judged: np.ndarray) -> Iterator[Suspicion]:
        model, (a, an) = self._model, self._articles
        places = (
            ((reading.fillers == a) & judged) | ((reading.fillers == an) & (reading.shapes <= CAPITALISED))
        ).nonzero()[0]
        if not len(places):
            return
        nexts = reading.origins[places + 1 + (reading.symbols[places + 1] == BREAK)].tolist()
        written = reading.fillers[places]
        wrong = [
            self.article_before(reading.pieces[piece]) == ("an" if article == a else "a")
            for piece, article in zip(nexts, written.tolist(), strict=True)
        ]
        if not any(wrong):
            return
        starts, written = places[wrong], written[wrong]
        right = a + an - written
        for start, fix, (scores, rival) in zip(
            starts.tolist(), right.tolist(), self._accounts(reading, starts, right), strict=True
        ):
            # The network cannot hear a name in code, so either article counts for the right one.
            expected = float(np.logaddexp.reduce(scores))
            log_odds = min(max(expected, rival.log_odds - _LOG_WRONG_ARTICLE) - _LOG_ARTICLE_EXPECTED, SUREST)
            own = Suspicion(start, start + 1, model.fillers.texts.at(fix), log_odds, ARTICLE)
            yield _likelier(own, expected + _LOG_WRONG_ARTICLE, rival)

    def _find_article(self, piece: str) -> str:
        """The article that a piece of text takes, or "either"."""
        head = spoken_head(piece)
        if not head or piece in _NEVER_AFTER_ARTICLES:
            return "either"
        # Of `forms.IntegerField`, people often say only the last part.
        last = spoken_head(piece.rpartition(".")[2])
        heads = {head, last} if head.islower() and last[:1].isupper() else {head}
        articles = {self._model.articles.get(head) or article_by_rule(head, self._lexicon) for head in heads}
        return articles.pop() if len(articles) == 1 else "either"

    def _doubled_words(self, reading: TokenizedText, judged: np.ndarray) -> Iterator[Suspicion]:
        symbols = reading.symbols
        twice = ((symbols[1:] == symbols[:-1]) & (symbols[1:] >= FIRST_WORD)).nonzero()[0].tolist()
        firsts = [first for first in twice if judged[first] and self._is_stutter(reading, first)]
        if not firsts:
            return
        starts = np.add.outer(firsts, (0, 1)).ravel()
        accounts = self._accounts(reading, starts, np.full(len(starts), GAP))
        for first, *both in zip(firsts, accounts[::2], accounts[1::2], strict=True):
            (written, nothing), _ = both[1]
            log_odds = min(nothing - written + _LOG_DOUBLING, SUREST)
            # In `it it set`, the second word is not extra but wrong.
            rival = max(
                (rival._replace(log_odds=rival.log_odds - scores[0]) for scores, rival in both),
                key=lambda rival: rival.log_odds,
            )
            yield _likelier(
                Suspicion(first + 1, first + 2, "", log_odds, DOUBLED),
                nothing - written + _LOG_DOUBLING_RATE,
                rival,
            )

    def _accounts(
        self, reading: TokenizedText, starts: np.ndarray, fixes: np.ndarray
    ) -> list[tuple[list[float], Suspicion]]:
        """For words that break a rule: ln P of the word and of the rule's fix, and the best of the other fixes.

        In the place of its log odds, that one has ln P(fix | context) · P(written | fix).
        """
        model, written = self._model, reading.fillers[starts]
        slips = model.slips.of(written)
        slips[model.slips.fixes[slips] == fixes[:, None]] = 0
        options = np.c_[written, fixes, model.slips.fixes[slips]]
        scores = model.proposer.log_probabilities(reading, Holes(starts, starts + 1, written), options)
        joint = np.where(slips > 0, scores[:, 2:] + model.slips.log_rates(slips), -np.inf)
        accounts = []
        for at, (start, best) in enumerate(zip(starts.tolist(), joint.argmax(1).tolist(), strict=True)):
            fix, kind = model.fillers.texts.at(options[at, best + 2]), int(model.slips.kinds[slips[at, best]])
            ratio = float(scores[at, best + 2] - scores[at, 0])
            accounts.append(
                (
                    scores[at, :2].tolist(),
                    Suspicion(start, start + 1, fix, float(joint[at, best]), kind, ratio, False),
                )
            )
        return accounts

    def _is_stutter(self, reading: TokenizedText, first: int) -> bool:
        """Whether grammar has no use for a word that stands twice."""
        symbols, word = reading.symbols, reading.piece(first + 1)
        if reading.shapes[first + 1] != LOWER or word in _RIGHTLY_DOUBLED or (len(word) == 1 and word != "a"):
            return False
        if symbols[first] in (symbols[first - 1], symbols[first + 2]) or not self._lexicon.knows(word):
            return False
        between = "".join(reading.pieces[reading.origins[first] + 1 : reading.origins[first + 1]])
        if reading.pieces[reading.origins[first] - 1] == "*":  # a pointer: `leaves *in in any state`
            return False
        # Lines of a comment often lack their stops, so one may well start with the noun that ends the last.
        if "[" in between or (between.strip() and word not in _SMALL_WORDS):
            return False
        before = range(max(first - _CLEFT_REACH, 0), first)
        if word in ("is", "was", "do") and any(
            reading.piece(token).lower() in _CLEFT_OPENERS for token in before
        ):
            return False
        # A parameter's description often starts with its name: `size size of the buffer`.
        return bool(symbols[first - 1] != EDGE or word in _NEVER_AFTER_ARTICLES)

    @cached_property
    def _is_auxiliary(self) -> np.ndarray:
        """By symbol."""
        fillers = self._model.fillers
        table = np.zeros(len(fillers.symbols), bool)
        table[list(map(fillers.number, _AUXILIARIES))] = True
        return table

    @cached_property
    def _articles(self) -> tuple[int, int]:
        return self._model.fillers.number("a"), self._model.fillers.number("an")


def _likelier(by_rule: Suspicion, log_weight: float, rival: Suspicion) -> Suspicion:
    """The rule shows that something is wrong. The fix is its own, unless the rival explains the text better."""
    return rival._replace(log_odds=by_rule.log_odds) if rival.log_odds > log_weight else by_rule
