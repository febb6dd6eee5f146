import pytest
from lsprotocol.converters import get_converter

from spellbayes.detectors.findings import Advice, Finding, Kind, Rule
from spellbayes.fixing.autofix import apply
from spellbayes.fixing.edits import Handover, LocalRename, fix, fix_everywhere
from spellbayes.fixing.ignoring import ignore_in_file
from spellbayes.lsp.editor_text import EditorText
from spellbayes.lsp.positions import Encoding
from spellbayes_lexicon.words import Suggestion
from tests.checker.checking import check, flagged
from tests.fixing.notebooks import notebook
from tests.lsp.editing import replaced


def fixed(text, path, correction=None):
    document, checker, (finding, *_) = check(text, path)
    found = fix(document, finding, correction or checker.advise(finding).suggestions[0].word)
    return found.new if isinstance(found, Handover) else found and apply(text, found.edits)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "x = 'it doesnt work'", "x = 'it doesn\\'t work'"),
        ("a.py", 'x = "it doesnt work"', 'x = "it doesn\'t work"'),
        ("a.yaml", "x: 'it doesnt work'", "x: 'it doesn''t work'"),
        ("a.md", "It doesnt' work.", "It doesn't work."),
        ("a.md", "It does'nt work.", "It doesn't work."),
        ("a.md", "He said 'it doesnt' twice.", "He said 'it doesn't' twice."),
    ],
)
def test_a_fix_leaves_working_text(path, text, expected):
    assert fixed(text, path) == expected


@pytest.mark.parametrize("template", ["The Length{} error is raised.", "class Length{}: pass"])
def test_a_fix_takes_the_capital_that_a_held_shift_key_split_off(template):
    is_name = template.startswith("class")
    found = fixed(template.format("MIsssing"), "a.py" if is_name else "a.md", "Missing")
    assert found == ("LengthMissing" if is_name else template.format("Missing"))


def test_no_fix_makes_a_name_that_is_taken():
    assert fixed("mesage = 1\nmessage = 2\n", "a.py") is None
    assert fixed("retrun = 1\n", "a.py", "return") is None


def test_a_split_follows_the_names_convention():
    assert fixed("def atleast_one(): pass", "a.py", "at least") == "at_least_one"
    assert fixed("let hasAtleastOne;", "a.js", "At least") == "hasAtLeastOne"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "print('We recieved it')"),
        ("a.py", "print(f'{count} recieved')"),
        ("a.py", "show('Recieved!')"),
        ("a.py", "print('recieved', count)"),
        ("a.py", "print('A well-recieved\\nplay', 'Not recieved')  # if not recieved"),
        ("a.py", "x = 1, '''all were\nrecieved\nhere'''"),
        ("a.sh", "echo all recieved"),
        ("a.sh", "# Usage: mail [--all]\n# Shows what was recieved."),
        ("a.json", '{"title": "Nothing was recieved"}'),
    ],
)
def test_a_message_is_corrected(path, text):
    assert fixed(text, path) == text.replace("ecieved", "eceived", 1)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "state = 'recieved'"),
        ("a.py", "emit('Recieved')"),
        ("a.py", "option('--recieved count')"),
        ("a.py", "run('set is_recieved now')"),
        ("a.py", "x = {'not recieved': 1}"),
        ("a.py", "ok = state == 'not recieved'"),
        ("a.py", "ok = 'not recieved' in state"),
        ("a.py", "ok = state.startswith('not recieved')"),
        ("a.py", "state = 'not recieved'\ncounts['not recieved'] += 1"),
        ("a.py", "Row = namedtuple('Row', 'sent recieved')\nprint(row.recieved)"),
        ("a.py", "query('select recieved from mail')"),
        ("a.py", """load('{"sent": 1, "recieved": 2}')"""),
        ("a.js", "switch (x) { case 'not recieved': }"),
        ("a.py", "run('mkdir recieved')"),
        ("a.feature", "Feature: Mail\n  Scenario: One\n    When we have recieved the mail"),
        ("a.po", 'msgid "We recieved it"\nmsgstr ""'),
        ("a.yaml", "state: recieved"),
        ("a.yaml", "states: [sent, recieved]"),
        ("a_test.go", "package a\nfunc Example() {\n\t// Output:\n\t// we recieved it\n}"),
        ("a.py", '"""Usage:\n  mail show recieved [--all]\n"""'),
    ],
)
def test_text_that_a_program_may_rely_on_is_not_edited(path, text):
    document, _, findings = check(text, path)
    assert findings and not any(fix(document, finding, "received") for finding in findings)


def found(document, line, start, word, role=None, rule="doubled", fails=True):
    """A finding as any detector may make it."""
    role = role or next(span.role for span in document.structure.spans(line) if span.end > start)
    return Finding(line, start, start + len(word), word, role, Rule(rule, "", ""), 1, Kind.TYPO, fails, "")


@pytest.mark.parametrize(
    ("path", "text", "is_changed"),
    [
        ("a.md", "Call `recieve` now.", True),
        ("a.py", "x = {'recieve': 1}", False),
        ("a.py", "recieve()", False),
        ("a.rb", "call :recieve", False),
        ("a.yaml", "recieve: 1  # one", False),
    ],
)
def test_a_mention_is_changed_only_in_a_code_span(path, text, is_changed):
    document = check(text, path)[0]
    mention = found(document, 0, text.index("recieve"), "recieve", role="mentions")
    assert bool(fix(document, mention, "receive")) == is_changed


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.md", "See the ⟨the⟩ docs.", "See the docs."),
        ("a.md", "See the⟨ the⟩ docs.", "See the docs."),
        ("a.md", "See ⟨the ⟩the docs.", "See the docs."),
        ("a.md", "See (⟨the⟩ the docs).", "See (the docs)."),
        ("a.md", "See it ⟨it⟩.  Then go.", "See it.  Then go."),
        ("a.md", "See the ⟨the⟩\ndocs.", "See the\ndocs."),
        ("a.md", "See the ⟨the⟩  \ndocs.", "See the  \ndocs."),
        ("a.md", "- See the\n  ⟨the⟩ docs.", "- See the\n  docs."),
        ("a.md", "See the\r\n⟨the⟩\r\ndocs.", "See the\r\ndocs."),
        ("a.md", "> See the\n> ⟨the⟩\n> docs.", "> See the\n> docs."),
        ("a.md", "请先安装安⟨装⟩程序。", "请先安装安程序。"),
        ("a.py", "# See the\n# ⟨the⟩ docs.", "# See the\n# docs."),
        ("a.py", "# See the\n    # ⟨the⟩\n# docs.", "# See the\n# docs."),
        ("a.py", "# See it\n# ⟨it⟩. Then go.", "# See\n# it. Then go."),
        ("a.py", "x = 1  # ⟨the⟩ the docs", "x = 1  # the docs"),
        ("a.py", "print('⟨the⟩ the docs')", "print('the docs')"),
        ("a.c", "/* See the\n * ⟨the⟩\n * docs. */", "/* See the\n * docs. */"),
        ("a.c", "/* See it ⟨it⟩ */", "/* See it */"),
        ("a.c", "/* See it\n   ⟨it⟩*/", "/* See\n   it*/"),
        ("a.lua", "-- See the\n-- ⟨the⟩\n-- docs.", "-- See the\n-- docs."),
    ],
)
def test_a_removal_leaves_no_stray_space_or_empty_line(path, text, expected):
    before, word, after = text.replace("⟩", "⟨").split("⟨")
    document = check(before + word + after, path)[0]
    finding = found(document, before.count("\n"), len(before.split("\n")[-1]), word)
    text, edits = before + word + after, fix(document, finding, "").edits
    assert apply(text, edits) == expected
    (sent,) = get_converter().unstructure(EditorText(text, Encoding.UTF16).text_edits(edits))
    assert replaced(text, sent["range"], sent["newText"]) == expected


def test_several_words_change_as_one():
    document = check(text := "It could of been so.")[0]
    assert apply(text, fix(document, found(document, 0, 3, "could of"), "could have").edits) == (
        "It could have been so."
    )


def everywhere(text, path):
    document, checker, findings = check(text, path)
    best = checker.advise(findings[0]).suggestions[0].word
    return apply(text, fix_everywhere(document, findings, findings[0], best, checker.advise))


def test_fixing_everywhere_changes_flagged_words_only_each_in_its_case():
    text = "Recieve it, recieve it, RECIEVE it, but not `recieve` or recieved."
    assert everywhere(text, "a.md") == "Receive it, receive it, RECEIVE it, but not `recieve` or recieved."


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.js", "function f() { const selectedMesage = g('the mesage'); return selectedMesage.value; }"),
        ("a.swift", "let selectedMesage = 1\nprint(selectedMesage.value, selectedMesage)"),
        ("a.vue", "const selectedMesage = ref(1)\nselectedMesage.value = 2\n</script>"),
    ],
)
def test_fixing_everywhere_touches_no_name_or_string(path, code):
    text = "<script>\n" * path.endswith("vue") + f"// Keep the mesage that was chosen\n{code}"
    assert everywhere(text, path).endswith(code)


def test_fixing_everywhere_keeps_to_sure_findings_of_the_same_rule_and_fix():
    document = check(text := "then then then then then")[0]
    findings = [found(document, 0, at, "then", rule="wrong-word") for at in range(0, 25, 5)]
    findings[1] = findings[1]._replace(fails=False)
    findings[2] = findings[2]._replace(rule=Rule("other", "", ""))

    def advise(finding):
        return Advice("", [Suggestion("them" if finding is findings[3] else "than", 1)])

    assert (
        apply(text, fix_everywhere(document, findings, findings[0], "than", advise))
        == "than then then then than"
    )


def test_a_name_is_renamed_here_only_if_it_is_local():
    document, _, (shared, local) = check("def calcualte():\n    maxLenght = 1\n    return maxLenght", "a.py")
    assert fix(document, shared, "calculate") == Handover("calcualte", "calculate", 0, 4)
    edits = [(1, 4, 13, "maxLength"), (2, 11, 20, "maxLength")]
    assert fix(document, local, "Length") == LocalRename("maxLenght", "maxLength", edits)


@pytest.mark.parametrize("path", ["a.py", "a.go", "a.md", "a.rst", "a.css", "a.tex", "a.html"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_ignoring_words_in_a_file_takes_one_directive(path, end):
    opening, closing = {"py": ("#", ""), "go": ("//", ""), "css": ("/*", "*/")}.get(path[2:], ("", ""))
    text = f"{opening} We recieve a mesage {closing}".strip() + end
    for remaining in (["mesage"], []):
        document, _, findings = check(text, path)
        text = apply(text, [ignore_in_file(document, findings[0])])
        assert flagged(text, path) == remaining
    assert text.count("spellbayes:ignore") == 1


def test_in_a_notebook_only_a_functions_locals_are_renamed():
    cells = ["def calcualte_mean():\n    adress = 'é'\n    return f\"{adress=}\"", "calcualte_mean()"]
    cells += ["def show():\n    lenght = 1\n    !echo {lenght}"]
    document, _, (shared, local, hidden) = check(text := notebook(code=cells), "a.ipynb")
    assert isinstance(fix(document, shared, "calculate"), Handover)
    assert isinstance(fix(document, hidden, "length"), Handover)
    cells[0] = "def calcualte_mean():\n    address = 'é'\n    return f\"adress={address!r}\""
    assert apply(text, fix(document, local, "address").edits) == notebook(code=cells)


def test_in_a_notebook_a_removal_keeps_the_json_whole():
    document = check(text := notebook(markdown=["See the\nthe\ndocs."]), "a.ipynb")[0]
    line = next(number for number, line in enumerate(document.lines) if '"the' in line)
    finding = found(document, line, document.lines[line].index("the"), "the")
    assert apply(text, fix(document, finding, "").edits) == notebook(markdown=["See\nthe\ndocs."])


def test_code_of_no_known_type_is_not_edited_as_prose():
    assert fixed("let selectedMesage = 1", "a.xyz") is fixed("call(recieve)", "a.xyz") is None
    assert fixed("; We recieve it", "a.xyz") == "; We receive it"
