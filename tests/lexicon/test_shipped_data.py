import re
from fnmatch import fnmatch
from pathlib import Path

import pytest

from spellbayes_lexicon.tables import DATA
from spellbayes_lexicon.weights import shipped_weights

ROOT = Path(__file__).parents[2]
SHIPPED = sorted(path.name for path in Path(DATA).iterdir() if path.suffix not in ("", ".index"))


def test_the_notice_credits_every_data_file():
    notice = (ROOT / "NOTICE").read_text("utf-8")
    named = re.findall(r"\w[\w*-]*(?:\.\w+)+", notice)
    assert SHIPPED and [name for name in SHIPPED if not any(fnmatch(name, glob) for glob in named)] == []
    assert "Unicode, Inc." in notice  # The readings of Chinese characters come from Unihan.


@pytest.mark.parametrize("model", ["zh-typos", "zh-terms", "hunspell-slips", "hunspell-verdict"])
def test_a_weight_that_is_missing_is_an_error(model):
    with pytest.raises(KeyError):
        shipped_weights(model)["reworded"]
