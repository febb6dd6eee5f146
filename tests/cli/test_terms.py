import math
import os
import random

import pytest

JSON = "terms --format json"
LIST = ".spellbayes-words.txt"
FILLER = "def start_quuxel():\n    return value + other_value\n\n\n" * 20_000


@pytest.fixture
def project(write):
    sentences = ["The {} starts early.", "Our {} holds data.", "Every {} can fail.", "A new {} was added."]
    files = {
        f"{n}.md": f"{s.format('Zorblax')}\n\n{s.format('ipso zacto')}\n" for n, s in enumerate(sentences)
    }
    files["0.md"] += "\nIt encapuslates the state.\n"
    files["1.md"] += "\nThis encapuslates a socket.\n"
    files["a.py"] = "import vlmk\n\n\ndef start_quuxel():\n    vlmk.stop_quuxel()\n"
    return write(files)


def test_offers_words_and_phrases_in_their_usual_casing(run, project):
    records = {record["term"]: record for record in run(JSON).records}
    assert records.keys() == {"Zorblax", "ipso zacto", "quuxel"}
    assert (records["Zorblax"]["count"], records["Zorblax"]["files"]) == (4, 4)
    assert records["Zorblax"]["example"] == {"path": "0.md", "line": 1, "text": "The Zorblax starts early."}
    assert not (project / LIST).exists()


def test_figures_follow_the_formulas(run, write):
    write({"a.txt": "red zacto fox runs. zacto fox\nblue zacto fox runs\n"})
    (record,) = [r for r in run(JSON, "--all", "--length", "2").records if r["term"] == "zacto fox"]
    assert record["pmi"] == pytest.approx(math.log10((3 / 7) / (3 / 10) ** 2) / 2)
    assert record["left_entropy"] == pytest.approx(math.log10(3))
    assert record["right_entropy"] == pytest.approx(-2 / 3 * math.log10(2 / 3) - math.log10(1 / 3) / 3)


def test_near_misses_are_shown_apart_with_their_fix(run, project):
    offered, held_back = run("terms").output.split("Held back")
    assert "encapuslates" not in offered
    assert "encapuslates -> encapsulates" in held_back
    ranked = run(JSON, "--all").records
    assert {record["term"]: record["status"] for record in ranked}["encapuslates"] == "near-miss"
    scores = [record["score"] for record in ranked if record["status"] != "offered"]
    assert scores == sorted(scores, reverse=True)


def test_length_and_limit(run, project):
    assert run(JSON, "--length", "2").column("term") == ["ipso zacto"]
    assert run(JSON, "--limit", "1").records == run(JSON, "--no-cache").records[:1]
    assert run(JSON, "--limit", "0").status == 2


def test_adding_clears_the_noise_and_keeps_the_typos(run, project):
    run("terms --add .")
    assert run("check --strict --format json").column("word") == ["encapuslates"] * 2
    assert run(JSON).records == []
    assert {record["term"]: record["status"] for record in run(JSON, "--all").records}["zorblax"] == "known"


@pytest.mark.parametrize(("answers", "chosen"), [("n\nwhat\ny\nq\n", [1]), ("n\na\n", [1, 2]), ("y\n", [0])])
def test_interactive(run, project, answers, chosen):
    offered = run(JSON).column("term")
    run("terms --interactive", stdin=answers)
    assert (project / LIST).read_text().splitlines() == [offered[at] for at in chosen]


def test_stale_entries_are_named(run, project, write):
    write({LIST: "zorblax\nflibber\n卷积层\nencapuslates\n"})
    errors = run("terms").errors
    assert f"No longer used in {LIST}: flibber, 卷积层" in errors
    assert f"Likely typos in {LIST}: encapuslates (encapsulates?)" in errors


def test_without_a_workspace_only_a_named_folder_gets_a_list(run, project, home):
    assert run("terms --add 0.md").status == run("terms --add", cwd=home).status == 2
    assert run("terms --add", str(project), cwd=home).status == 0
    assert [(folder / LIST).exists() for folder in (project, home)] == [True, False]


def test_a_large_project_is_skimmed_for_the_same_terms_that_recur(run, project, write):
    write({f"large/{n}.py": FILLER for n in range(7)} | {"b.py": "# We have a subzorblax here.\n"})
    assert sorted(run(JSON).column("term")) == ["Zorblax", "ipso zacto", "quuxel"]
    assert "encapuslates -> encapsulates" in run("terms").output


@pytest.mark.parametrize("large_files", [0, 7])
def test_what_is_held_back_stays_so_once_its_term_is_accepted(run, write, large_files):
    write({f"large/{n}.py": FILLER for n in range(large_files)})
    write({f"{n}.md": "Then the Zorblax starts.\n\n" * 5 + "Our Zorbkax holds data.\n" for n in range(5)})
    assert "Zorblax" in run("terms --add --format json .").column("term")
    assert run(JSON).records == []
    assert "Zorbkax -> Zorblax" in run("terms").output


def test_the_list_is_the_same_whatever_the_cache_holds(run, write):
    rng = random.Random(0)
    words = "zorblax quuxel the of a file value start message send every new old each some".split()
    files = {f"{n}.md": " ".join(rng.choices(words, range(1, 16), k=300)) for n in range(6)}
    write(files)
    run(JSON)
    write({"0.md": " ".join(reversed(files["0.md"].split()))})
    assert run(JSON, "--all").data == run(JSON, "--all", "--no-cache").data


def test_an_empty_folder_has_no_terms(run):
    assert run(JSON, "--all")[:2] == (0, b"")


def test_chinese_terms_protect_and_correct(run, write):
    sentences = [
        "我们使用{}提取特征。",
        "每个{}都有参数。",
        "{}的输出很小。",
        "这里添加一个{}。",
        "第二个{}之后是池化。",
    ]
    write({f"{n}.md": sentence.format("卷积层") for n, sentence in enumerate(sentences)})
    assert "卷积层" in run("terms --add --format json .").column("term")
    (record,) = run("check --format json -", stdin="最后一个卷基层的输出很大。").records
    assert record["suggestions"][0]["word"].endswith(("积", "积层"))


@pytest.mark.parametrize("slip", ["Zorblxa", "Zrblax", "Zorblux", "Zorbblax"])
def test_a_slip_for_one_of_the_workspaces_own_terms_is_held_back(run, project, write, slip):
    write(
        {
            "more.md": "We like Zorblax and the Zorblaxes.\n" * 2 + "Ask Zorblax now.\n" * 6,
            "slip.md": f"The {slip} is up.\n\nOur {slip} is down.\n",
        }
    )
    assert f"{slip} -> Zorblax" in run("terms --add .").output.split("Held back")[1]
    assert {"Zorblax", "Zorblaxes", slip}.intersection((project / LIST).read_text().split()) == {
        "Zorblax",
        "Zorblaxes",
    }


def test_a_long_example_starts_at_a_word(run, write):
    write({"a.md": ("something " * 30 + "and Zorblax " + "more " * 30 + "\n") * 2})
    assert run(JSON).records[0]["example"]["text"].startswith("something ")
    assert "a.md:1: something " in run("terms").output


def test_a_term_with_an_ending_is_no_slip(run, write):
    write({"a.md": "We ask Zorblast now.\n" * 9 + "The Zorblasts are up.\n" * 2})
    assert run(JSON).column("term") == ["Zorblast", "Zorblasts"]


def test_terms_are_grouped_and_ranked_by_the_findings_that_they_remove(run, project, write):
    write({"CHANGELOG.md": "Thanks to Ylva Zorbqvist.\nThanks to Arne Zorbqvist.\n"})
    write({"b.md": "It is best to start the Zorblax before all of the others.\n"})
    records = run(JSON).records
    assert {r["term"]: r["group"] for r in records if r["term"].startswith("Zorb")} == {
        "Zorblax": "terms",
        "Zorbqvist": "people",
    }
    removes = [record["removes"] for record in records]
    assert removes == sorted(removes, reverse=True)
    assert min(removes) > 0
    before = len(run("check --strict --format json").records)
    assert f"remove {sum(removes) / before:.0%} of {before} findings" in run("terms").errors
    run("terms --add .")
    assert len(run("check --strict --format json").records) == before - sum(removes)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "Das Zeichen wurde nicht gefunden.\n\nUnbekanntes Zeichen gefunden\n"),
        ("a.py", 'KEYS = ["xqzjkw", "xqzjkw", "vbqxzj", "vbqxzj"]\n'),
        ("tests/test_a.py", 'assert f("zorbadoo") == g("zorbadoo")\n'),
        ("a.py", "import quuxel\n\nquuxel.start(quuxel.zorblax, quuxel.zorblax)\n"),
    ],
)
def test_foreign_words_random_letters_test_data_and_what_is_never_reported_are_not_offered(
    run, write, path, text
):
    write({path: text})
    assert run(JSON).column("term") == []


def test_a_check_after_other_commands_finds_as_much_as_a_first_one(run, project, write):
    write({"b.md": "We have to read the the file before it is sent.\n"})
    for path in project.iterdir():
        os.utime(path, (1000, 1000))
    first = run("check --format json --no-cache")
    assert "doubled-word" in first.column("rule")
    for command in ("terms", "check", "suggest wrod", "explain wrod"):
        run(command)
        assert run("check --format json").data == first.data
