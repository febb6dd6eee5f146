import json

import pytest

from lexicon.build import sources
from lexicon.build.verdict.sources import PROJECTS
from spellbayes.detectors.protocol import Leads
from spellbayes.detectors.spelling.care import Care, care_of
from spellbayes.workspace import survey
from spellbayes.workspace.index import open_index
from spellbayes.workspace.project import projects_of
from spellbayes.workspace.workers import Workers
from spellbayes_lexicon import verdict
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.english.clues import ALL_CLUES, TOPICS
from tests.checker.checking import check


def typos(text, path="a.md", files=None, **policy):
    evidence = files and {"spelling": Care(Usage(files, sum(files.values())))}
    _, checker, findings = check(text, path, evidence, **policy)
    return {f.word: checker.advise(f).suggestions[0].word for f in findings if f.kind == "typo"}


def test_it_is_fitted_on_no_package_that_the_lexicon_knows():
    known = {package.name for package in sources.TECHNICAL_CORPUS}
    names = {package.name for package in PROJECTS}
    bare = {name.removeprefix("python-").removeprefix("node-").removeprefix("ruby-") for name in names}
    assert len(names) == len(PROJECTS)
    assert known and not known & (names | bare)


def test_every_clue_has_a_topic():
    assert ALL_CLUES[0] in TOPICS
    assert TOPICS.keys() <= set(ALL_CLUES)
    assert len(set(ALL_CLUES)) == len(ALL_CLUES)


def test_a_model_of_other_clues_is_refused(tmp_path, monkeypatch):
    (tmp_path / verdict.MODEL_FILE).write_text(json.dumps({"clues": ALL_CLUES[1:]}))
    monkeypatch.setattr(verdict, "DATA", str(tmp_path))
    with pytest.raises(ValueError, match="other clues"):
        verdict._model.__wrapped__()


@pytest.mark.parametrize("slip", ["Zorbidoctr", "Zrobidoctor", "Zorbiddoctor", "Zorbidctor"])
def test_an_established_term_is_a_correction_before_anybody_adds_it(slip):
    text = f"We have to convert the page with {slip} before it is sent."
    assert typos(text, files={"zorbidoctor": 60, slip.lower(): 1}) == {slip: "Zorbidoctor"}


def test_a_term_that_is_as_widely_used_is_no_slip_for_another():
    text = "We have to convert the page with Zorbidoctr before it is sent."
    assert typos(text, files={"zorbidoctor": 60, "zorbidoctr": 40}) == {}


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("Run `tool maitenance` once a week.\n", "a.md"),
        ("options = { maitenance: true }\n", "a.js"),
        ("schedule :maitenance\n", "a.rb"),
        ("maitenance: weekly\n", "a.yaml"),
    ],
)
def test_a_well_known_misspelling_counts_in_keys_symbols_and_code_spans(text, path):
    assert typos(text, path) == {"maitenance": "maintenance"}


@pytest.mark.parametrize(
    "text", ["import tool\n\ntool.maitenance()\n", "from tool import maitenance\n\nmaitenance()\n"]
)
def test_but_not_in_somebody_elses_name(text):
    assert typos(text, "a.py") == {}


def test_the_prior_follows_the_workspaces_well_known_misspellings():
    def rate(misspellings):
        leads = {f"{n}.md": Leads(word, tally=(400, 1, 1)) for n, word in enumerate(misspellings)}
        leads |= {f"clean{n}.md": Leads(tally=(400, 0, 0)) for n in range(50)}
        files = {word: misspellings.count(word) for word in misspellings}
        return care_of(leads, Usage(files, 20_000)).rate

    distinct = [f"recieve{'d' * n}" for n in range(40)]
    assert rate([]) < rate(distinct)
    assert rate(["recieve"] * 40) < rate(distinct)  # A copied typo is one mistake.


@pytest.mark.parametrize("word", ["zorbifying", "unzorbified", "zorbifies"])
def test_an_established_term_with_regular_affixes_is_no_typo(word):
    assert typos(f"We look at the {word} values before they are sent.", files={"zorbify": 60, word: 1}) == {}


def test_a_word_that_its_file_uses_often_has_the_same_verdict_in_a_batch_as_in_an_editor(tmp_path):
    words = "adn recieve lenght ket prde intrvl mesage dco anf".split()
    texts = {
        f"{word}{uses}.md": f"We have to read the {word} of this file, and then stop.\n\n" * uses
        for word in words
        for uses in (1, 3, 20)
    }
    for path, text in texts.items():
        (tmp_path / path).write_text(text)
    with Workers(1) as workers, open_index(projects_of([str(tmp_path)])[0][0], workers, False) as index:
        batch = {report.path: len(report.findings) for report in survey.check(index, index.paths)}
        editor = {
            path: sum(finding.kind == "typo" for finding in check(text, path, index.evidence)[2])
            for path, text in texts.items()
        }
    assert batch == {path: count for path, count in editor.items() if count}
    assert batch["recieve20.md"] == 20
    assert "prde20.md" not in batch


@pytest.mark.parametrize(
    ("word", "is_safe"),
    [
        *((word, False) for word in ("buildin", "automically", "constaints", "unstall")),
        *((word, True) for word in ("lenght", "adress", "definately", "paramter")),
    ],
)
def test_a_word_with_a_common_rival_is_not_fixed_unattended(word, is_safe):
    _, checker, (finding,) = check(f"We know that the {word} of this file has to be kept as it is.")
    assert checker.advise(finding).is_safe is is_safe
