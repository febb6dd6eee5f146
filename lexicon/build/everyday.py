"""The frequencies of ordinary English, from a speech recogniser's language model and WordNet's glosses."""

from collections import Counter
from collections.abc import Iterable

from pocketsphinx import NGramModel

from . import sources
from .corpus import Counts, count_prose

_LOG_BASE = 1.0001  # of pocketsphinx's integer scores
_PAIRED_WORDS = 4000
_SPEECH_TOKENS = 2_500_000


def speech(words: Iterable[str]) -> tuple[dict[str, float], Counter[str]]:
    """P(word), and the counts of pairs of common words that a text of `_SPEECH_TOKENS` would have."""
    path = sources.SPEECH_MODEL.unpacked() / "usr/share/pocketsphinx/model/en-us/en-us.lm.bin"
    score = NGramModel.readfile(str(path)).prob
    frequencies = {word: frequency for word in words if (frequency := _LOG_BASE ** score([word]))}
    common = sorted(frequencies, key=lambda word: (-frequencies[word], word))[:_PAIRED_WORDS]
    pairs: Counter[str] = Counter()
    for left in common:
        for right in common:
            if count := round(_SPEECH_TOKENS * frequencies[left] * _LOG_BASE ** score([right, left])):
                pairs[f"{left} {right}"] = count
    return frequencies, pairs


def glosses() -> Counts:
    paths = sorted((sources.WORDNET.unpacked() / "usr/share/wordnet").glob("data.*"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return count_prose("\n".join(line.partition(" | ")[2] for line in lines))
