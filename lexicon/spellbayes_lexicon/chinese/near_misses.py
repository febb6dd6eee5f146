"""Tells repeated typos from terms: 卷基层 is a near miss of 卷积层."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import log

from spellbayes_lexicon.chinese.character_model import word_log_probability
from spellbayes_lexicon.chinese.sound_index import pronounce, slips
from spellbayes_lexicon.chinese.usage import no_usage

_OUTNUMBERED = 3  # times
_FAR_LIKELIER = 7.0  # nats, for a suspect with two uses
_NOT_FAR_BEHIND = -10.0


def near_misses(
    suspects: list[str],
    rivals: Iterable[str],
    uses: Mapping[str, int],
    known: Collection[str],
    terms: Collection[str],
) -> dict[str, str]:
    """Each suspect that a rival of the same sound explains better, with that rival.

    A rival wins if the user has accepted it, if the texts use it far more, or if it is far likelier in general.
    One of the texts' `terms` needs only to be used more, and not to be far less likely.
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
    fixes: dict[str, str] = {}
    for suspect, rival in sorted(pairs, key=lambda pair: (-uses.get(pair[1], 0), pair)):
        often = max(_OUTNUMBERED, uses[suspect] / 2) * uses[suspect]  # few writers repeat a slip often
        # 运行示例 is no slip for 运行实例 where 示例 is used in other phrases too.
        around = (suspect[max(at - 1, 0) :][:2] for slip in slips(suspect, rival) for at in (slip, slip + 1))
        is_usual = any(uses.get(pair, 0) >= often for pair in around)
        is_ahead = rival in terms and uses[rival] > uses[suspect]
        needed = _NOT_FAR_BEHIND if is_ahead else _FAR_LIKELIER + 2 * log(uses[suspect] / 2)
        if (
            rival in known
            or uses.get(rival, 0) >= often
            or (not is_usual and _advantage(rival, suspect) >= needed)
        ):
            fixes.setdefault(suspect, rival)
    return fixes


def _advantage(word: str, other: str) -> float:
    return word_log_probability(word, no_usage()) - word_log_probability(other, no_usage())
