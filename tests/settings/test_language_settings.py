"""The codes from qaa to qtz belong to no language, so no system has their dictionaries."""

import os

import pytest

from spellbayes.settings import languages
from spellbayes.settings.languages import MissingExtra
from spellbayes.settings.snapshot import Settings

AFFIXES = "SET UTF-8\nSFX S Y 2\nSFX S 0 s .\nSFX S 0 en .\n"
WORDS = "4\nhaus/S\nbaum/S\nwort/S\ntisch/S\n"


def files_of(*stems):
    return {stem + suffix: text for stem in stems for suffix, text in ((".aff", AFFIXES), (".dic", WORDS))}


@pytest.fixture
def load(write, tmp_path, monkeypatch):
    monkeypatch.setenv("DICPATH", os.pathsep.join([str(tmp_path / "none"), str(tmp_path / "shelf")]))

    def load(settings, files, editor=None):
        return Settings.load(write({"spellbayes.toml": settings} | files), editor)

    return load


def stems(policy):
    return [os.path.basename(dictionary.path) for dictionary in policy.dictionaries]


@pytest.mark.parametrize(
    ("language", "english", "dialect", "found"),
    [
        ('"en-GB"', True, "en-GB", []),
        ('["en-US", "en-GB"]', True, "en", []),
        ('["en-US", "qaa"]', True, "en-US", ["qaa_QAA"]),
        ('"qaa"', False, "en", ["qaa_QAA"]),
        ('["qaa-AT", "qaa_at", "qab-CH", "qac"]', False, "en", ["qaa_AT_frami", "qab", "qac_RS"]),
    ],
)
def test_each_listed_language_gets_its_dictionary(load, language, english, dialect, found):
    names = "qaa_AT_frami", "qaa_QAA", "qab", "qab_FR", "qac_Latn_RS", "qac_RS"
    settings = load(f"language = {language}", files_of(*(f"shelf/{name}" for name in names)))
    policy = settings.policy_for("a.md")
    assert (settings.errors, policy.english, policy.dialect, stems(policy)) == ([], english, dialect, found)


def test_overrides_and_the_editor_list_languages_and_the_strongest_wins(load):
    override = '[[overrides]]\nfiles = ["qab/"]\nlanguage = "qab"'
    settings = load(override, files_of("shelf/qaa", "shelf/qab"), {"language": ["en", "qaa"]})
    assert [stems(settings.policy_for(path)) for path in ("a.md", "qab/a.md")] == [["qaa"], ["qab"]]
    overruled = load('language = "en"', {}, {"language": ["en", "qzz"]})
    assert (overruled.errors, stems(overruled.policy_for("a.md"))) == ([], [])


def test_a_named_folder_comes_first_and_a_changed_dictionary_changes_the_policy(load, tmp_path):
    text = 'language = "qaa"\ndictionary-folders = ["own"]'
    before = load(text, files_of("shelf/qaa", "own/qaa_CH"))
    assert stems(before.policy_for("a")) == ["qaa_CH"]
    assert {tmp_path / "own", tmp_path / "own/qaa_CH.dic"} <= set(before.sources)
    assert load(text, {"own/qaa_CH.dic": WORDS + "stuhl\n"}).policy_for("a") != before.policy_for("a")


def test_all_that_is_missing_is_one_error_that_says_what_to_install(load, monkeypatch):
    text = 'language = ["en", "qaa", "qab"]\n[[overrides]]\nfiles = ["x"]\nlanguage = ["qab", "qac"]'
    (error,) = load(text, files_of("shelf/qaa")).errors
    assert "apt install hunspell-qab hunspell-qac" in error
    assert not isinstance(error, MissingExtra)
    monkeypatch.setattr(languages, "_EXTRA_MODULES", ("hunspell", "a_module_that_is_not_installed"))
    settings = load(text, {})
    (error,) = settings.errors
    assert isinstance(error, MissingExtra)
    assert "spellbayes[languages]" in error and "hunspell-qab" in error
    assert settings.policy_for("a").dictionaries == ()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("qaa.dic", ""),
        ("qaa.dic", "<html>Not found</html>"),
        ("qaa.dic", b"4\n\0\1\2\n\n\n\n"),
        ("qaa.dic", "4\nhaus/S\nba"),
        ("qaa.aff", ""),
        ("qaa.aff", b"\x1f\x8b\x08\0"),
        ("qaa.aff", AFFIXES[:-13]),
        ("qaa.aff", AFFIXES.replace("UTF-8", "UTF-9")),
        ("qaa.aff", None),
    ],
)
def test_a_damaged_dictionary_is_named(load, name, content):
    files = files_of("shelf/qaa") | {f"shelf/{name}": content}
    settings = load('language = "qaa"', {path: text for path, text in files.items() if text is not None})
    (error,) = settings.errors
    assert name in error
    assert settings.policy_for("a").dictionaries == ()


def test_a_link_to_some_other_file_is_no_dictionary(load, write, tmp_path):
    write({"shelf/qaa.aff": AFFIXES, "private.txt": WORDS})
    (tmp_path / "shelf/qaa.dic").symlink_to(tmp_path / "private.txt")
    (error,) = load('language = "qaa"', {}).errors
    assert "qaa.dic" in error


@pytest.mark.parametrize("value", ["[]", '"German"', '["en", 4]', '"en-AU"', '["en", "zh"]', '"../qaa"'])
def test_a_bad_language_is_an_error(load, value):
    (error,) = load(f"language = {value}", {}).errors
    assert "language: " in error


def test_cspells_languages_count_where_their_dictionary_is_there(load):
    settings = load("", files_of("shelf/qaa") | {"cspell.json": '{"language": "qaa,qab"}'})
    policy = settings.policy_for("a")
    assert (settings.errors, policy.english, stems(policy)) == ([], True, ["qaa"])
    assert "language qab" in settings.notices[0]
