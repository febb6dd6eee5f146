import pytest

from spellbayes.checker.checker import readers_for
from spellbayes.detectors.policy import Policy
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role
from tests.checker.checking import check, flagged

WRONG = "The new index is larger then the old one."


def advice(text, path="a.md", **policy):
    _, checker, (finding,) = check(text, path, **policy)
    return finding, checker.advise(finding)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", WRONG),
        ("a.md", "- The new **index** is larger\n  then the [old](old.md) one."),
        ("a.rst", "The new :class:`Index` is larger then the old one."),
        ("a.py", "x = 1  # " + WRONG),
        ("a.py", "# The new index is larger\r# then the old one.\rx = 1"),
        ("a.py", f'def f():\n    """{WRONG}"""'),
        ("a.py", f'raise ValueError("{WRONG}")'),
        ("a.c", "/* The new index is larger\n * then the old one. */"),
        ("a.html", f"<p>{WRONG}</p>"),
    ],
)
def test_comments_prose_and_messages_are_checked(path, text):
    finding, said = advice(text, path)
    assert (finding.word, finding.rule.id, finding.fails, finding.entry) == ("then", "wrong-word", True, "")
    assert said.message.startswith('"then" should be "than": after "larger", "than" is ')
    assert not said.is_safe


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", f"```\n{WRONG}\n```"),
        ("a.md", f"Write `{WRONG}` to see it."),
        ("a.md", f"{WRONG} <!-- spellbayes:disable-line -->"),
        ("a.sh", "if larger; then the old one; fi"),
        ("a.py", "# It reads the whole of the\nthe = 1"),
    ],
)
def test_code_and_ignored_lines_are_not(path, text):
    assert flagged(text, path) == []


@pytest.mark.parametrize(
    "policy",
    [
        {"real_words": False},
        {"is_hurried": True},
        {"english": False},
        {"roles": {Role.COMMENT}},
        {"words": {"then"}},
        {"forbidden": {("than", ())}},
    ],
)
def test_settings_turn_it_off(policy):
    assert flagged(WRONG, **policy) == []


def test_a_word_doubled_across_lines_is_dropped_from_the_second():
    finding, said = advice("# It reads the whole of the\n# the file before it starts.\n", "a.py")
    assert (finding.line, finding.start, finding.word, said.suggestions[0].word) == (1, 2, "the", "")


def test_a_misplaced_space_is_one_finding_and_not_two_typos():
    finding, said = advice("Please chec kwhether the port is free.")
    assert (finding.word, said.suggestions[0].word) == ("chec kwhether", "check whether")


def test_a_typo_is_not_hidden_by_a_fix_of_its_neighbour():
    assert "shuold" in flagged("This option shuold used to hide the output.")


def test_an_edit_renews_the_findings_of_the_next_line():
    document, checker, findings = check("The old index is dropped and\nthen the new one is made.\n")
    assert findings == []
    document.replace(0, 1, ["The old index is always much larger"])
    document.replace(1, 2, ["then the new one."])
    assert [finding.word for finding in checker.findings(document.reading())] == ["then"]
    document.replace(0, 1, ["First the old index is made, and"])
    assert checker.findings(document.reading()) == []


def test_a_careless_workspace_gets_less_benefit_of_the_doubt():
    (detector,) = (each for each in readers_for(Policy()).values() if each.name == "real-words")

    def probability(*texts):
        leads = dict(enumerate(detector.screen([RawText(text) for text in texts])))
        return check(WRONG, evidence={detector.name: detector.gather(leads, None)})[2][0].probability

    sound = "It returns the number of rows in the table.\n\n" * 3000
    copies = ["It raises a error in that case."] * 20
    mistakes = [
        f"It returns a {word} in that case." for word in "error object array item index image".split()
    ]
    assert probability(sound) < probability("") < probability(*mistakes)
    assert probability(*copies) == probability(copies[0])


@pytest.mark.parametrize(
    ("text", "word", "fails"),
    [
        ("You need to setup the server before you can use it.", "setup", False),
        ("We have to fallback to the old parser when the new one fails.", "fallback", False),
        ("We have to use a set insteadof a list in this part of the code.", "insteadof", True),
    ],
)
def test_a_verb_that_is_joined_to_its_particle_is_only_doubtful(text, word, fails):
    finding, _ = advice(text, "a.md")
    assert (finding.word, finding.fails) == (word, fails)


def test_a_rare_plural_is_no_misplaced_space():
    found = check("The coefficients of both are indeterminates and thus have no value.")[2]
    assert [finding.rule.id for finding in found if finding.rule.id != "spelling"] == []
