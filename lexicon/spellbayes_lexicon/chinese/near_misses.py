"""Tells repeated typos from terms: 卷基层 is a near miss of 卷积层."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from spellbayes_lexicon.chinese.dictionary import pronounce, slips
from spellbayes_lexicon.chinese.language import word_log_probability
from spellbayes_lexicon.chinese.usage import Usage

_OUTNUMBERED = 3  # times
_FAR_LIKELIER = 6.0  # nats


def near_misses(
    suspects: list[str], rivals: Iterable[str], uses: Mapping[str, int], known: Collection[str]
) -> dict[str, str]:
    """Each suspect that a rival of the same sound explains better, with that rival.

    A rival wins if the user has accepted it, if the texts use it far more, or if it is far likelier in general.
    """
    by_sound = defaultdict(list)
    for suspect, sound in zip(suspects, pronounce(suspects), strict=True):
        by_sound[sound].append(suspect)
    rivals = [*known, *rivals]
    pairs = {
        (suspect, rival)
        for rival, sound in zip(rivals, pronounce(rivals), strict=True)
        for suspect in by_sound.get(sound, ())
        if 0 < len(slips(suspect, rival)) <= len(rival) // 2
    }
    in_general = partial(word_log_probability, usage=Usage.of([]))
    # The most used rival comes last, and so stays.
    return {
        suspect: rival
        for suspect, rival in sorted(pairs, key=lambda pair: (uses.get(pair[1], 0), pair))
        if rival in known
        or uses.get(rival, 0) >= _OUTNUMBERED * uses[suspect]
        or in_general(rival) - in_general(suspect) >= _FAR_LIKELIER + math.log(uses[suspect])
    }
