"""Settings and word lists as release 0.1.0 documented and wrote them. These files never change."""

import pytest

from spellbayes.settings.snapshot import Settings
from spellbayes.settings.wordlists import add_words, user_list

SETTINGS = r"""
language = "en-GB"
chinese = false
check = ["comments", "strings", "identifiers", "prose"]
words = ["zlib"]
ignore-words = ["fo"]
forbid = ["blacklist -> denylist, blocklist", "utilize"]
ignore-patterns = ['\bTICKET-\w+']
exclude = ["vendor/", "*.{svg,po}", "!keep.po", "/build", "@(x|y).md"]
severity = { typo = "warning", unknown = "off" }
max-diagnostics = 50
disabled-languages = ["json"]

[[overrides]]
files = ["tests/**"]
language = "en-US"
chinese = true
check = ["comments"]
words = ["mock"]
ignore-words = ["ba"]
forbid = ["master"]
ignore-patterns = ['(?m)^>.*']
"""
WORD_LIST = """# One word or phrase a line. 每行一个词语，后面可以有注释。
kubectl
GitHub    # A comment may follow an entry.
github
de facto
C#
卷积层
"""


@pytest.mark.parametrize(
    "files",
    [
        {"spellbayes.toml": SETTINGS},
        {"pyproject.toml": "[tool.spellbayes]" + SETTINGS.replace("[[", "[[tool.spellbayes.")},
    ],
)
def test_settings_open_whole(write, files):
    settings = Settings.load(write(files))
    assert settings.errors == settings.notices == []
    top, tests = settings.policy_for("keep.po"), settings.policy_for("tests/a.py")
    assert (top.dialect, top.chinese, top.words, top.ignored) == ("en-GB", False, {"zlib"}, {"fo"})
    assert top.roles >= {"comments", "strings", "identifiers", "prose"}
    assert dict(top.forbidden) == {"blacklist": ("denylist", "blocklist"), "utilize": ()}
    assert (tests.dialect, tests.chinese, tests.roles) == ("en-US", True, {"comments"})
    assert (tests.words, tests.ignored, len(tests.forbidden)) == ({"zlib", "mock"}, {"fo", "ba"}, 3)
    assert tests.ignored_text == (r"\bTICKET-\w+", "(?m)^>.*")
    assert not any(map(settings.policy_for, ["a/vendor/b", "a.po", "build/a", "d/x.md"]))
    assert settings.display_for("") == ({"typo": "warning", "unknown": "off"}, 50, {"json"})


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gbk", "\r")]
)
def test_word_lists_open_whole_and_only_grow(write, encoding, end):
    data = WORD_LIST.replace("\n", end).encode(encoding)
    root = write({".spellbayes-words.txt": data})
    write({"words.txt": "mine\n"}, user_list().parent)
    assert Settings.load(root).policy_for("a").words == {
        "kubectl",
        "GitHub",
        "github",
        "de facto",
        "C#",
        "卷积层",
        "mine",
    }
    add_words(root / ".spellbayes-words.txt", ["zlib"])
    assert (root / ".spellbayes-words.txt").read_bytes().startswith(data)
