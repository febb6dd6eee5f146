"""Edits that change or remove lines, as the findings that remain and the patch see them."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.cli.diff import _patch
from spellbayes.detectors.findings import Advice, Finding, Kind
from spellbayes.detectors.policy import Policy
from spellbayes.fixing.edits import Edit
from spellbayes.text.spans import Role
from spellbayes.workspace.fixing import Draft
from spellbayes.workspace.reports import Report

lines = st.lists(
    st.sampled_from(["", "drop", "keep", "grow", "grow keep", "keep grow grow keep"]), max_size=25
)


def findings_in(text):
    return [
        Finding(number, *word.span(), word[0], Role.PROSE, None, 1, Kind.TYPO, True, "")
        for number, line in enumerate(text.split("\n"))
        for word in re.finditer(r"\w+", line)
    ]


def patched(old, patch):
    """Follows the numbers in a patch's headers to the letter."""
    source, result, done = old.splitlines(keepends=True), [], 0
    patch = b"".join(patch).replace(b"\n\\ No newline at end of file\n", b"\0\n")
    for start, size, new_start, new_size, body in re.findall(
        rb"@@ -(\d+),(\d+) \+(\d+),(\d+) @@\n([^@]*)", patch
    ):
        rows = [row.replace(b"\0\n", b"") for row in body.splitlines(keepends=True)]
        before, after = ([row[1:] for row in rows if row[:1] != other] for other in (b"+", b"-"))
        result += source[done : int(start) - 1]
        done = int(start) - 1 + int(size)
        assert source[int(start) - 1 : done] == before
        assert (len(result) + bool(after), len(after)) == (int(new_start), int(new_size))
        result += after
    return b"".join(result + source[done:])


@settings(derandomize=True, deadline=None)
@given(lines)
def test_what_remains_and_the_patch_agree_with_the_new_text(lines):
    findings = findings_in(text := "\n".join(lines))
    report = Report("a.txt", findings, {finding.place: Advice("") for finding in findings})
    draft = Draft.of_data(text.encode(), report, Policy())
    edits = [Edit(*f[:3], "enlarged") for f in findings if f.word == "grow"]
    draft.add(edits)
    assert not draft.add(edit._replace(text="again") for edit in edits)
    draft.add(Edit(f.line, 0, f.end + 1, "") for f in findings if f.word == "drop")
    assert draft.remaining(report).findings == [
        f for f in findings_in(draft.data.decode()) if f.word == "keep"
    ]
    assert patched(draft.original, _patch("a.txt", draft.original, draft.data)) == draft.data
