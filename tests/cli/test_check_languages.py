"""The commands in other languages, with Debian's dictionaries."""

import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("dictionaries")

GERMAN = "Die Anwendung speichert ihre Einstellungen in einer Datei, die Sie später ändern können.\n"
RUSSIAN = "Перед запуском программы проверьте настройки в этом файле и сохраните все изменения.\n"
POLISH = "Użytkownik może zmienić ustawienia w każdej chwili, jeśli ma właściwe hasło dostępu.\n"


def listing(*tags):
    return {"spellbayes.toml": f"language = {list(tags)}\n"}


def test_a_typo_in_each_language_fails_with_its_fix_and_the_cache_agrees(run, write):
    text = GERMAN.replace("speichert", "speichret") + "\nYou will recieve a message.\n"
    write(listing("en", "de", "ru") | {"a.md": text, "b.md": RUSSIAN.replace("настройки", "настрйоки")})
    first, second = run("check --format json"), run("check --format json")
    found = [(r["word"], r["suggestions"][0]["word"], r["rule"], r["fails"]) for r in first.records]
    expected = ("speichret", "speichert"), ("recieve", "receive"), ("настрйоки", "настройки")
    assert (first.status, found) == (1, [(*pair, "spelling", True) for pair in expected])
    assert second.records == first.records


def test_a_missing_or_damaged_dictionary_is_one_error(run, write):
    write(listing("en", "qaa") | {"a.md": GERMAN * 50})
    done = run("check")
    assert (done.status, done.output, done.errors.count("\n")) == (2, "", 1)
    assert "apt install hunspell-qaa" in done.errors
    write(
        {
            "spellbayes.toml": 'language = "de"\ndictionary-folders = ["own"]',
            "own/de.aff": "",
            "own/de.dic": "",
        }
    )
    done = run("check")
    assert (done.status, done.output) == (2, "")
    assert "de.dic: damaged" in done.errors


def test_a_changed_dictionary_renews_the_cache(run, write, dictionaries, tmp_path):
    write(
        {
            "spellbayes.toml": 'language = "fr"\ndictionary-folders = ["."]',
            "a.md": "Le fichier est zorblique.\n",
        }
    )
    for name in ("fr.aff", "fr.dic"):
        shutil.copy(Path(dictionaries, name), tmp_path)
    assert run("check --strict --format json").column("word") == ["zorblique"]
    with (tmp_path / "fr.dic").open("a") as file:
        file.write("zorblique\n")
    assert run("check --strict --format json").records == []


def test_legacy_encodings_are_read_and_fixed_as_they_are(run, write, tmp_path):
    samples = [(RUSSIAN, "программы", "прогарммы", name) for name in ("cp1251", "koi8-r")]
    samples += [(POLISH, "ustawienia", "ustaweinia", name) for name in ("iso8859-2", "cp1250")]
    right = {f"{name}.md": f"{text}\n{text}".encode(name) for text, _, _, name in samples}
    wrong = {
        f"{name}.md": f"{text}\n{text.replace(word, typo)}".encode(name) for text, word, typo, name in samples
    }
    write(listing("en", "ru", "pl") | wrong)
    assert sorted(run("check --strict --format json").column("word")) == sorted(
        typo for _, _, typo, _ in samples
    )
    assert run("check --format json -", stdin=wrong["koi8-r.md"]).column("word") == [samples[1][2]]
    assert run("check --fix").status == 0
    assert {name: (tmp_path / name).read_bytes() for name in right} == right


def test_fix_leaves_endings_quotations_and_words_that_the_workspace_lacks(run, write, tmp_path):
    left = [
        RUSSIAN.replace("программы", "программь"),
        RUSSIAN.replace("программы", "«прогармма»"),
        RUSSIAN.replace("программы", "прилжоения"),
    ]
    write(
        listing("ru") | {f"{n}.md": text for n, text in enumerate([*left, RUSSIAN, "Это наша программа.\n"])}
    )
    assert run("check --fix").status == 1
    assert [(tmp_path / f"{n}.md").read_text("utf-8") for n in range(3)] == left


def test_terms_are_offered_and_then_accepted_but_a_repeated_typo_is_not(run, write, tmp_path):
    verbs = "создаёт", "меняет", "читает", "удаляет", "хранит"
    pages = {
        f"{n}.md": f"Здесь система {verb} зорбикс, когда зорбиксы уже не нужны.\n"
        for n, verb in enumerate(verbs)
    }
    write(listing("en", "ru") | pages | {"x.md": RUSSIAN.replace("настройки", "настрйоки") * 2})
    found = {r["term"]: (r["status"], r["fix"]) for r in run("terms --all --format json").records}
    assert found == {
        "зорбикс": ("offered", None),
        "зорбиксы": ("offered", None),
        "настрйоки": ("near-miss", "настройки"),
    }
    run("terms --add")
    assert set(run("check --strict --format json").column("word")) == {"настрйоки"}
    assert "зорбикс" not in run("terms --audit").output


def test_suggest_and_explain_answer_in_the_likeliest_language(run, write):
    write(listing("en", "fr", "ru"))
    asked = "fichier", "fichire", "l'aplication", "recieve", "настрйоки", "file"
    answers = [
        (r["known"], [fix["word"] for fix in r["suggestions"][:1]])
        for r in run("suggest --format json", *asked).records
    ]
    fixes = [], ["fichier"], ["l'application"], ["receive"], ["настройки"], []
    assert answers == [(not fix, fix) for fix in fixes]
    known, typo = run("explain --format json", "проверьте настрйоки").records
    assert (known["verdict"], typo["kind"]) == ("in the dictionary for ru", "typo")
    assert any(reason.startswith("for a typo") for reason in typo["reasons"])


def test_english_alone_loads_nothing_of_it(run, write):
    write({"a.md": f"We recieve it.\n\n{GERMAN}"})
    imported = run("check", PYTHONPROFILEIMPORTTIME="1").errors
    assert "spellbayes.checker" in imported
    assert not any(
        name in imported for name in ("msgpack", "hunspell.lookups", "hunspell.hunspell", "alphabets")
    )
