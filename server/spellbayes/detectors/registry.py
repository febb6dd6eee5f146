"""The list of detectors."""

from typing import Any

from spellbayes.detectors.chinese import Chinese
from spellbayes.detectors.flagged import Flagged
from spellbayes.detectors.forbidden import Forbidden
from spellbayes.detectors.hunspell.detector import Hunspell
from spellbayes.detectors.protocol import Detector
from spellbayes.detectors.real_words import RealWords
from spellbayes.detectors.spelling.detector import Spelling

DETECTORS: tuple[type[Detector[Any]], ...] = (Forbidden, Flagged, Chinese, Hunspell, RealWords, Spelling)
"""Where the typos of two overlap, the earlier one's stands."""
