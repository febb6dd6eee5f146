"""Fits the weights that all languages with a Hunspell dictionary share."""

import json

from lexicon.build.hunspell import slips, verdict
from lexicon.build.packages import DATA
from spellbayes_lexicon.hunspell.slips import MODEL as SLIPS_MODEL
from spellbayes_lexicon.hunspell.verdict import MODEL as VERDICT_MODEL
from spellbayes_lexicon.weights import shipped_weights


def build() -> None:
    for model, fit in ((SLIPS_MODEL, slips.fit), (VERDICT_MODEL, verdict.fit)):
        rounded = {name: round(weight, 3) for name, weight in fit().items()}
        (DATA / f"{model}.json").write_text(json.dumps(rounded, indent=1) + "\n", encoding="utf-8")
        shipped_weights.cache_clear()  # The verdict rests on the new rates.
