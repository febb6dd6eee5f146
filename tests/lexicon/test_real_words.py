import random
import re
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.real_words import RealWordChecker

CHECKER = RealWordChecker()
MENDED = [
    ("wrong-word", "The new index is larger [then|than] the old one."),
    ("wrong-word", "The value comes [form|from] the cache."),
    ("wrong-word", "If the process dies, you will [loose|lose] all unsaved data."),
    ("wrong-word", "The job should [of|have] stopped at the first error."),
    ("wrong-word", "This option has no [affect|effect] on older clients."),
    ("wrong-word", "[Its|It's] a good idea to pin the version."),
    ("wrong-word", "Each node keeps [it’s|its] own copy of the list."),
    ("wrong-word", "See the table [bellow|below] for all options."),
    ("wrong-word", "The data flows [trough|through] the pipe."),
    ("wrong-word", "Open [th|the] file and read the first line."),
    ("wrong-word", "The cache [si|is] empty after a restart."),
    ("wrong-word", "You [an|can] use this option to hide the output."),
    ("wrong-form", "This function [return|returns] the number of rows."),
    ("wrong-form", "The default can be [change|changed] at any time."),
    ("wrong-article", "The parser raises [a|an] error on empty input."),
    ("wrong-article", "Send [a|an] HTTP request to the server."),
    ("wrong-article", "It returns [an|a] `UserRecord` for each row."),
    ("wrong-article", "It raises [a|an] ``IOError`` if the disk is full."),
    ("wrong-article", "[An|A] unique name is needed."),
    ("wrong-article", "It takes [a|an] hour to pack the files."),
    ("wrong-article", "The size is [a|an] 8-bit number."),
    ("doubled-word", "The result depends [on on|on] the order of the files."),
    ("doubled-word", "[The the|The] file is read once."),
    ("doubled-word", "The second estimate is more [precise precise|precise] than the first."),
    ("doubled-word", "# It reads the whole of the\n# [the|] file before it starts."),
    ("missing-word", "You [need|need to] restart the server after each change."),
    ("missing-word", "This option [can|can be] used to hide the output."),
    ("extra-word", "The callback is called [when a|when] an event is sent."),
    ("wrong-space", "A subclass can [over ride|override] this method."),
    ("wrong-space", "Please [chec kwhether|check whether] the port is free."),
    ("wrong-space", "Open the [config uration|configuration] file first."),
    ("wrong-space", "Use a set [insteadof|instead of] a list here."),
    ("wrong-space", "The pool keeps [upto|up to] 10 idle connections."),
]
SOUND = [
    "Give the bridge a MAC address, put it on a LAN behind a NAT gateway, and call a REST endpoint.",
    "Send an mDNS query, add a udev rule and pass an FFmpeg filter an HTTP address.",
    "It takes a SQL query or an SQL file, an LED, a one-time key and a `--all` flag.",
    "If a is less than b, then a and b are swapped, and plan A ends.",
    "The log shows that that request failed, although the server had had no load.",
    "What the cause is is unclear, and a cold start is very very slow.",
    "The counter is an unsigned long long on every platform.",
    "@param size size of the buffer in bytes",
    "Edits that only affect comments have no side effect.",
    "A restart would of course clear the queue.",
    "The colour of the centre is grey, whilst the behaviour can not be customised.",
    "Return value of first item in list",
    "- Add support for new version of protocol",
    "Die Daten werden an den Server geschickt, wenn man sie in der Liste findet.",
    "Puede enviar el archivo a otro usuario o a una lista.",
    "ok = not not value",
    "The flags of the second row are false false for now.",
    "Convert the track to audio, and set the level to high or to low.",
    "- [docs, cleanup] Remove the old pages, and [cleanup] the rest of them.",
    "Otherwise it returns false and leaves *in in an unspecified state.",
    "We could of course have kept the old format.",
    "// read the whole file into a string\n// string could be very large",
    "It converts a []string []string pair.",
    "Changes that were made directly via a key binding have been moved there.",
    "Resolve the conflict with the insteadof operator, and then do an inorder walk.",
    "It turns the list into a []int, or returns a *Error for the caller.",
    "Run the testsuite from the toplevel, since the size is a trade off in non blocking mode.",
    'People often write "larger then" when they are in a hurry.',
    "The choice of a format is the caller's, and so is the file.",
    "Write `a error` or `the the` to see how it fails.",
]


def suspect_lines(texts):
    return [sorted({suspect.line for suspect in screening.suspects}) for screening in CHECKER.screen(texts)]


def split(marked):
    before, _, rest = marked.partition("[")
    choice, _, after = rest.partition("]")
    return before, *choice.split("|"), after


@pytest.mark.parametrize(("kind", "marked"), MENDED)
def test_a_mistake_is_found_and_its_fix_is_not(kind, marked):
    before, wrong, right, after = split(marked)
    (mistake,) = CHECKER.check(before + wrong + after)
    assert (mistake.start, mistake.end) == (len(before), len(before + wrong))
    assert (mistake.kind, mistake.suggestions[0].word) == (kind, right)
    assert CHECKER.check(before + right + after) == []


@pytest.mark.parametrize("text", SOUND)
def test_sound_text_is_left_alone(text):
    assert CHECKER.check(text) == []


@pytest.mark.parametrize("marked", [marked for _, marked in MENDED])
def test_a_sentence_is_not_flagged_while_it_is_typed(marked):
    before, _, right, after = split(marked)
    text = before + right + after
    assert [text[:end] for end in range(len(text)) if CHECKER.check(text[:end])] == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "The new index is larger then the old one.",
            r'after "larger", "than" is (over )?[\d,]+ times likelier',
        ),
        ("It raises a `IOError` at once.", '"IOError" starts with a vowel sound'),
        ("It depends on on the order.", '"on" is written twice'),
    ],
)
def test_each_mistake_says_why(text, reason):
    assert re.fullmatch(reason, CHECKER.check(text)[0].reason)


def test_neighbouring_lines_are_context_but_are_not_judged():
    assert CHECKER.check("then the old one.") == []
    (mistake,) = CHECKER.check("then the old one.", above="It raises a error if the new index is larger")
    assert (mistake.start, mistake.suggestions[0].word) == (0, "than")
    assert CHECKER.check("It reads the whole of the", below="the file.") == []
    assert CHECKER.check("It reads the whole of the\n\nthe file.") == []


@pytest.mark.parametrize("mark", ["", "# ", "  // ", " * ", "/// ", "-- ", "; ", "> "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comment_marks_and_line_ends_change_nothing(mark, line_end):
    lines = ["x = 1", "", f"{mark}The new index is larger", f"{mark}then the old one.", "", "y = 2"]
    assert suspect_lines(["", line_end.join(lines), "z = 3"]) == [[], [3], []]
    assert CHECKER.check(line_end.join(lines))[0].probability == pytest.approx(
        CHECKER.check("The new index is larger then the old one.")[0].probability, abs=1e-4
    )


def test_suspect_lines_hold_every_mistake_of_many_texts():
    shuffled = random.Random(1)
    texts, wanted = [], []
    for _ in range(120):
        rows = shuffled.sample(
            [row for row in (*(marked for _, marked in MENDED), *SOUND) if "\n" not in row], 30
        )
        texts.append("\n\n".join("{0}{1}{3}".format(*split(row)) if "|" in row else row for row in rows))
        wanted.append({2 * number for number, row in enumerate(rows) if "|" in row})
    assert all(lines <= set(found) for lines, found in zip(wanted, suspect_lines(texts), strict=True))


def test_a_screening_counts_the_words_of_prose_only():
    texts = ["x = f(y)\n", "import os\n# It reads the whole file, and\n# then stops.\n"]
    assert [screening.words for screening in CHECKER.screen(texts)] == [0, 8]


PIECES = "a an the the The then error is its `x` [ ] ( ) * ** - . , \" ' # \n \n\n \r é 中 \0 \ud83d".split(
    " "
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])), max_size=25))
def test_a_mistake_is_plain_words_of_one_line_in_any_text(pieces):
    text = "".join(map("".join, pieces))
    mistakes = CHECKER.check(text)
    for mistake in mistakes:
        assert re.fullmatch(r"[A-Za-z']+( +[A-Za-z']+)?", text[mistake.start : mistake.end])
        assert 0.5 <= mistake.probability < 1
        assert sum(fix.probability for fix in mistake.suggestions) == pytest.approx(1)
    assert all(one.end <= other.start for one, other in pairwise(mistakes))
    assert set(suspect_lines([text])[0]) <= set(range(text.count("\n") + 1))


@pytest.mark.parametrize("threshold", [0, 1, -2])
def test_a_threshold_must_be_a_probability(threshold):
    with pytest.raises(ValueError, match="between 0 and 1"):
        RealWordChecker(threshold)


def test_the_corrector_reads_beyond_the_next_word():
    suggest = Corrector(Lexicon.shipped()).suggest
    assert suggest("returnd", "This function always", "null")[0].word == "returns"
    assert suggest("returnd", "The value is always", "null")[0].word == "returned"


def test_the_corrector_loads_the_model_only_where_it_could_matter():
    program = """
import sys
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.lexicon import Lexicon
suggest = Corrector(Lexicon.shipped()).suggest
for arguments, hurried in ((["thn"], False), (["thn", "larger"], True), (["thn", "larger"], False)):
    print(suggest(*arguments, hurried=hurried) and "numpy" in sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60, check=True
    )
    assert done.stdout.split() == ["False", "False", "True"]


def test_passages_are_judged_together_as_they_are_alone():
    rng, checker = random.Random(0), RealWordChecker(0.1)
    lines = [
        "It is larger then the old one.",
        "This is the",
        "the end of a error",
        "x = a +",
        "It’s value is it's own",
        "",
    ]
    passages = [tuple(rng.choices(lines, k=3)) for _ in range(80)]
    together = checker.check_all(passages)
    assert any(together)
    assert together == [checker.check(*passage) for passage in passages]
