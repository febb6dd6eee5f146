"""Finds a string's neighbours in a short list of words, such as the user's own."""

from collections import defaultdict
from collections.abc import Iterable


class NearWords:
    """`NearWords(["zorblax"]).near("zorblx")` is `["zorblax"]`."""

    def __init__(self, words: Iterable[str]) -> None:
        # One slip leaves the first letter or the last as it was.
        self._by_edge: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._by_edge[word[:1] + "-"].append(word)
            self._by_edge["-" + word[-1:]].append(word)

    def near(self, word: str, most_edits: int = 2) -> list[str]:
        found: dict[str, None] = {}
        for edge in (word[:1] + "-", "-" + word[-1:]):
            if words := self._by_edge.get(edge):
                from rapidfuzz import distance, process

                limit = most_edits if len(word) > 2 else 1
                close = process.extract(word, words, scorer=distance.OSA.distance, score_cutoff=limit)
                found |= dict.fromkeys(other for other, _, _ in close if other != word)
        return list(found)
