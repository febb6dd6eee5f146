"""The noisy-channel corrector: the best fix of w is argmax P(c | neighbours, workspace) · P(w | c).

`candidates` gives the second factor and depends on the word alone, so callers can cache it. `weigh`
multiplies in the first. `suggest` does both for a word as it is written.
"""

import re
from collections.abc import Iterable, Mapping
from math import exp, log
from typing import NamedTuple

from spellbayes_lexicon.near_words import NearWords
from spellbayes_lexicon.speller import Reranker, Speller
from spellbayes_lexicon.words import LONGEST_WORD, Suggestion, fold, match_case

_MOST_CANDIDATES = 14
_REMEMBERED = 512
_LOG_OWN_WORD = log(2e-5)
_WORKSPACE_WEIGHT = 0.5
_WORKSPACE_SMOOTHING = 5000
_CONTEXT_WEIGHT = 0.8
_LOG_RANDOM_LETTER = log(1 / 27)
_GIBBERISH_MARGIN = 7.0
# For a known word that somebody asks about. A rare one is more often asked about because it is wrong.
_LOG_ODDS_OF_NO_SLIP, _LOG_ODDS_OF_NO_SLIP_IF_RARE = log(3), log(0.05)
_LOG_RARE = -12.0
_CONTEXT_CHARACTERS = 100
_LAST_WORD = r"([^\W\d_]+(?:'[^\W\d_]+)?)[\s_-]*$"
_FIRST_WORD = r"[\s_-]*([^\W\d_]+(?:'[^\W\d_]+)?)"


class Candidate(NamedTuple):
    """A word that may have been meant."""

    word: str  # folded; a split is two words with a space between them
    log_channel: float  # ln P(what was typed | this word was meant and mistyped)


class Usage(NamedTuple):
    """A workspace's evidence: in how many files each folded word occurs, and the sum of those numbers."""

    files: Mapping[str, int]
    total: int


class Corrector:
    """Suggests a speller's words and the user's own `words`, but never `banned` ones."""

    def __init__(self, lexicon: Speller, words: Iterable[str] = (), banned: Iterable[str] = ()) -> None:
        self.lexicon = lexicon
        self.own_words = {fold(word): word for word in words}
        self._near_own_words = NearWords(self.own_words)
        self._banned = frozenset(map(fold, banned))
        self._thorough: dict[str, tuple[Candidate, ...]] = {}

    def candidates(self, word: str, thorough: bool = True) -> tuple[Candidate, ...]:
        """The corrections of a folded word that could matter in some context, likeliest first.

        Unless `thorough`, far ones are skipped, which is several times faster.
        """
        if not 0 < len(word) <= LONGEST_WORD:
            return ()
        if not thorough:
            return self._candidates(word, thorough)
        if word not in self._thorough:
            if len(self._thorough) >= _REMEMBERED:
                self._thorough.clear()
            self._thorough[word] = self._candidates(word, thorough)
        return self._thorough[word]

    def _candidates(self, word: str, thorough: bool) -> tuple[Candidate, ...]:
        found = dict(self._find(word, thorough))
        if (owner := word.removesuffix("'s")) not in (word, ""):
            for fix, log_channel in self._find(owner, thorough).items():
                if fix != word and (self.lexicon.knows(f"{fix}'s") or fix in self.own_words):
                    found[f"{fix}'s"] = log_channel
        allowed = [Candidate(*item) for item in found.items() if not self._is_banned(item[0])]
        if len(allowed) > 1:
            allowed.sort(key=lambda fix: (-fix.log_channel - self._log_prior(fix.word, None), fix.word))
        return tuple(allowed[:_MOST_CANDIDATES])

    def weigh(
        self, candidates: Iterable[Candidate], left: str = "", right: str = "", usage: Usage | None = None
    ) -> list[tuple[str, float]]:
        """Each candidate c with ln P(c | left, usage) · P(right | c) / P(right) · P(w | c), best first."""
        affinity = self.lexicon.log_affinity
        weighed = []
        for word, log_channel in candidates:
            score = log_channel + self._log_prior(word, usage)
            if left:
                score += _CONTEXT_WEIGHT * affinity(left, word.partition(" ")[0])
            if right:
                score += _CONTEXT_WEIGHT * affinity(word.rpartition(" ")[2], right)
            weighed.append((word, score))
        return sorted(weighed, key=lambda item: -item[1])

    def suggest(
        self,
        word: str,
        left: str = "",
        right: str = "",
        usage: Usage | None = None,
        limit: int = 5,
        hurried: bool = False,
    ) -> list[Suggestion]:
        """The best fixes of a word as written, between any text, in its case and with their posteriors.

        A known word gets them only if it is likelier to be a slip for one of them than to be meant.
        If `hurried`, only the next word on each side is read, which needs no model to be loaded.
        """
        folded, left, right = fold(word), left[-_CONTEXT_CHARACTERS:], right[:_CONTEXT_CHARACTERS]
        before, after = re.search(_LAST_WORD, fold(left)), re.match(_FIRST_WORD, fold(right))
        candidates = self.candidates(folded)
        is_known = self.lexicon.knows(folded) and not self._is_banned(folded)
        if is_known:
            is_rare = self.lexicon.log_frequency(folded) < _LOG_RARE
            candidates += (
                Candidate(folded, _LOG_ODDS_OF_NO_SLIP_IF_RARE if is_rare else _LOG_ODDS_OF_NO_SLIP),
            )
        weighed = self.weigh(candidates, before[1] if before else "", after[1] if after else "", usage)
        # No fix is plausible if even random letters explain the word far better.
        if not weighed or weighed[0][1] < _LOG_RANDOM_LETTER * (len(folded) + 1) - _GIBBERISH_MARGIN:
            return []
        if isinstance(self.lexicon, Reranker):
            weighed = self.lexicon.rerank(folded, weighed, *(("", "") if hurried else (left, right)))
        if weighed[0][0] == folded:
            return []
        weighed = [item for item in weighed if item[0] != folded]
        odds = [(fix, exp(score - weighed[0][1])) for fix, score in weighed]
        total = sum(share for _, share in odds)
        return [Suggestion(self.as_written(fix, word), share / total) for fix, share in odds[:limit]]

    def as_written(self, fix: str, original: str) -> str:
        """A folded fix as it should replace `original`: in its case, and with a name's capitals."""
        usual = self.own_words.get(fix) or " ".join(map(self._with_usual_capitals, fix.split()))
        return match_case(original, usual.replace("'", "\u2019") if "\u2019" in original else usual)

    def _find(self, word: str, thorough: bool) -> Mapping[str, float]:
        return self.lexicon.candidates(word, thorough, self._near_own_words.near(word))

    def _with_usual_capitals(self, word: str) -> str:
        owner = word.removesuffix("'s")
        return (self.own_words.get(owner) or self.lexicon.written(owner)) + word[len(owner) :]

    def _is_banned(self, fix: str) -> bool:
        return bool(self._banned) and not self._banned.isdisjoint((fix, *fix.removesuffix("'s").split()))

    def _log_prior(self, word: str, usage: Usage | None) -> float:
        if " " in word and word not in self.own_words:
            first, rest = word.split(" ", 1)
            together = self.lexicon.log_affinity(first, rest)
            return self._log_prior(first, usage) + self._log_prior(rest, usage) + together
        log_prior = self.lexicon.log_frequency(word)
        if word in self.own_words or word.removesuffix("'s") in self.own_words:
            log_prior = max(log_prior, _LOG_OWN_WORD)
        if usage and (other_files := usage.files.get(word, 0) - 1) > 0:
            return log(
                exp(log_prior) + _WORKSPACE_WEIGHT * other_files / (usage.total + _WORKSPACE_SMOOTHING)
            )
        return log_prior
