"""Mistakes among real words that authors corrected between two releases, and false alarms in an edited manual."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from lexicon.build.context.prose import paragraphs
from lexicon.build.context.revisions import changes
from lexicon.build.context.sources import HELD_OUT
from lexicon.build.packages import Package
from spellbayes_lexicon.english.context.model import ContextModel
from spellbayes_lexicon.english.context.reading import read
from spellbayes_lexicon.words import fold
from tests.benchmarks.flags import flags_by_checker, is_english, labels, own_flags, share
from tests.benchmarks.inputs import PEERS, install_peers, run, scratch, table

MANUAL = Package("debian", "git-doc", "1:2.39.5-0+deb12u3", "GPL-2.0")
LABELS = "real_mistakes.tsv"
_MANUAL_PARAGRAPHS = 1500
_PLAIN_PARAGRAPH = re.compile(r"[A-Z][a-z ](?:[\w ,.;:()'’\"“”-]|`[^`]+`){80,}\.")
_COMMENT_MARKS = re.compile(r'(?m)^(?:[#>]+|//+|/?\*+/?)|\*/$|r?"""')
# These kinds of harper's lints are not about a wrong, missing or extra word, so they are not held against it.
_SPELLING_AND_STYLE = {
    *("Spelling", "Typo", "Capitalization", "Punctuation", "Formatting", "BoundaryError", "Regionalism"),
    *("Style", "Readability", "Enhancement", "Redundancy"),
}


class Mistake(NamedTuple):
    kind: str
    passage: str
    corrected: str


class Edit(NamedTuple):
    """A flag in a numbered passage, and the texts that its first fix could make of it."""

    passage: int
    word: str
    results: tuple[str, ...]
    is_about_words: bool = True


def main():
    mistakes, manual = list(_mistakes()), _manual()
    # spellbayes is bolder in a careless workspace, so one workspace must give both its finds and its false alarms.
    passages = [*manual, *(mistake.passage for mistake in mistakes)]
    together = _edits(passages, flags_by_checker) | {"harper": list(_harper_edits(passages))}
    alone = together | _edits(manual, own_flags)
    totals, words = Counter(mistake.kind for mistake in mistakes), len(" ".join(manual).split())

    def alarms(edits):
        counted = {edit for edit in edits if edit.passage < len(manual) and edit.is_about_words}
        return f"{1e4 * sum(is_english(edit.word) for edit in counted) / words:.1f}"

    rows, by_kind = [], []
    for checker, edits in together.items():
        results = {(edit.passage, _words(result)) for edit in edits for result in edit.results}
        mended = Counter(
            mistake.kind
            for number, mistake in enumerate(mistakes, len(manual))
            if (number, _words(mistake.corrected)) in results
        )
        rows.append([checker, share(mended.total(), len(mistakes)), alarms(edits), alarms(alone[checker])])
        by_kind.append([checker, *(mended[kind] for kind in sorted(totals))])
    table(["", "Flagged, with the right first fix", "Flags per 10,000 words", "In the manual alone"], *rows)
    table(["", *(f"{kind.capitalize()}, of {total}" for kind, total in sorted(totals.items()))], *by_kind)
    print(f"Flags are those on real words, in {words:,} words of the manual.\n")


def _mistakes():
    kinds, fillers = labels(LABELS), ContextModel.shipped().fillers
    packages = {package for package, _ in kinds}
    for revision in (revision for revision in HELD_OUT if revision.name in packages):
        for change in changes(revision, fillers):
            if kind := kinds.pop((revision.name, _checksum(change)), None):
                reading = read(change.paragraph, fillers)
                first, end = reading.origins[[change.start, change.start + len(change.written.split())]]
                # A line's end between two tokens is a piece too, and has no words.
                before, after = " ".join(reading.pieces[:first]), " ".join(reading.pieces[end:])
                passage = _one_line(change.paragraph)
                assert _words(passage) == _words(f"{before} {change.written} {after}"), change
                yield Mistake(kind, passage, f"{before} {change.fix} {after}")
    assert not kinds, f"{LABELS} names changes that were not found: {kinds}"


def _checksum(change):
    return f"{crc32(f'{change.paragraph} {change.written} {change.fix}'.encode()):08x}"


def _manual():
    plain = filter(_PLAIN_PARAGRAPH.fullmatch, map(_one_line, paragraphs(MANUAL)))
    # The package holds each page as text and as HTML.
    different = {_words(text): text for text in plain}.values()
    return sorted(different, key=lambda text: crc32(text.encode()))[:_MANUAL_PARAGRAPHS]


def _one_line(paragraph):
    return " ".join(_COMMENT_MARKS.sub("", paragraph).split())


def _words(text):
    return tuple(re.findall(r"[a-z]+(?:'[a-z]+)?", fold(text)))


def _edits(passages, check):
    """By checker. Each passage is a Markdown file of one line."""
    folder = scratch()
    for number, passage in enumerate(passages):
        (folder / f"{number}.md").write_text(f"{passage}\n", encoding="utf-8")
    return {checker: [_edit(flag, passages) for flag in flags] for checker, flags in check(folder).items()}


def _edit(flag, passages):
    """codespell gives no column, so the fix is tried wherever the word stands."""
    number = int(Path(flag.path).stem)
    text = passages[number]
    places = re.finditer(rf"\b{re.escape(flag.word)}\b", text) if flag.fix is not None else ()
    return Edit(number, flag.word, tuple(text[: at.start()] + flag.fix + text[at.end() :] for at in places))


def _harper_edits(passages):
    install_peers()
    script = Path(__file__).with_name("harper.mjs").read_text("utf-8")
    output = run(["node", "--input-type=module", "--eval", script], PEERS, "\n".join(passages)).output
    assert output, "harper did not run"
    for lint in map(json.loads, output.splitlines()):
        number, fixed = lint["line"] - 1, lint["fixed"]
        joins_or_splits = fixed != passages[number] and "".join(_words(fixed)) == "".join(
            _words(passages[number])
        )
        yield Edit(
            number, lint["word"], (fixed,), not (joins_or_splits or lint["kind"] in _SPELLING_AND_STYLE)
        )
