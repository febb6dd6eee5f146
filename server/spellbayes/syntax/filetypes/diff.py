"""Unified diffs: a patch's message is a region, and so is each hunk, in the syntax of its file.

A hunk is parsed with its context, but only its added lines are checked.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.generated import reason_in_name
from spellbayes.syntax.lookup import file_type_named, file_type_of
from spellbayes.syntax.readers import without_bulk
from spellbayes.syntax.regions import Region

_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_HUNK = re.compile(r"(@@++) -\d++(?:,(\d++))?[ ,\d-]*+\+(\d++)(?:,(\d++))?")
_NEW_PATH = re.compile(r'\+\+\+ "?(?:[bwi]/)?([^\t"]*+)')
_COMMIT = re.compile(r"(?:From|commit) [0-9a-f]{40}|(?:From|Author|Date|Origin|Bug[\w-]*+|Forwarded): ")
_SUBJECT = re.compile(r"(?:Subject|Description): (?:\[[^\]]*+\] ?)?")
_HEADER = re.compile(r"[A-Z][\w-]*+: ")
_END_OF_MESSAGE = re.compile(
    r"---|diff |Index: |\*\*\* |Only in |\d++(?:,\d++)?[acd]\d| \S++ ++\| ++(?:\d|Bin)"
)


class _Part(NamedTuple):
    """A message, which has no path, or a hunk."""

    path: str
    lines: list[int]
    starts: list[int]
    context: set[int]
    is_at_top: bool = True


def additions(text: str) -> str:
    lines = text.split("\n")
    kept = [""] * len(lines)
    for region in _regions(text):
        rows = region.rows
        if region.file_type.blank:
            rows = without_bulk(region.file_type, "\n".join(rows)).split("\n")
        for row, (line, start) in enumerate(zip(region.lines, region.starts, strict=True)):
            if row not in region.context:
                kept[line] = " " * start + rows[row]
    return "\n".join(kept)


def regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    return _regions("\n".join(lines))


@lru_cache(maxsize=1)
def _regions(text: str) -> list[Region]:
    lines, found = _COLOUR.sub("", text).split("\n"), []
    written = text.split("\n") if "\x1b" in text else None
    for path, numbers, starts, context, is_at_top in _parts(lines):
        rows = [lines[line][start:] for line, start in zip(numbers, starts, strict=True)]
        if written:  # git colours a line's mark and its text.
            starts = [
                max(written[line].find(row, start), 0)
                for line, row, start in zip(numbers, rows, starts, strict=True)
            ]
        inner = file_type_of(path, head="\n".join(rows[:50])) if path else file_type_named("commit")
        # A diff of a diff, or of a notebook's JSON, cannot be read from a part of it.
        if (
            inner
            and len(context) < len(rows)
            and not (inner.blank and inner.regions)
            and not reason_in_name(path)
        ):
            opener, closer = ("", "") if is_at_top else _enclosure(inner, rows)
            if opener:
                rows, starts = [opener, *rows, closer], [0, *starts, 0]
                numbers = [numbers[0] - 1, *numbers, numbers[-1]]
                context = {0, *(row + 1 for row in context), len(rows) - 1}
            found.append(Region(inner, rows, numbers, starts, context=context))
    return found


def _parts(lines: Sequence[str]) -> Iterator[_Part]:
    path, number = "", 0
    message: _Part | None = _Part("", [], [], set())
    in_headers = False
    while number < len(lines):
        line, start = lines[number], 0
        if hunk := _HUNK.match(line):
            number, part = _hunk(lines, number + 1, hunk, path or "?")
            yield from filter(None, (message, part))
            message = None
            continue
        if new_path := _NEW_PATH.match(line):
            path = new_path[1].rstrip()
        if subject := _SUBJECT.match(line):
            message, in_headers, start = message or _Part("", [], [], set()), True, subject.end()
        elif _COMMIT.match(line):
            message, in_headers = message or _Part("", [], [], set()), True
        elif message and (new_path or _END_OF_MESSAGE.match(line)):
            yield message
            message = None
        in_headers = in_headers and bool(line)
        if message and (subject or not (in_headers and (_HEADER.match(line) or _COMMIT.match(line)))):
            message.lines.append(number)
            message.starts.append(start or len(line) - len(line.lstrip()))
        number += 1
    if message:
        yield message


def _hunk(lines: Sequence[str], first: int, header: re.Match[str], path: str) -> tuple[int, _Part]:
    """The line after it, and what it has of the new file. People edit hunks, so its counts only settle doubts."""
    width, old, new = len(header[1]) - 1, int(header[2] or 1), int(header[4] or 1)
    part = _Part(path, [], [], set(), int(header[3]) <= 1)
    for number in range(first, len(lines)):
        line = lines[number]
        marks = line[:width]
        if marks.strip(" +-\\") or (old <= 0 and new <= 0 and line.startswith(("--", "+++ "))):
            return number, part
        if line.startswith("--- ") and "".join(lines[number + 1 : number + 2]).startswith("+++ "):
            return number, part
        old -= "+" not in marks
        if "-" not in marks and "\\" not in marks:
            new -= 1
            if "+" not in marks:
                part.context.add(len(part.lines))
            part.lines.append(number)
            part.starts.append(len(marks))
    return len(lines), part


def _enclosure(file_type: FileType, rows: Sequence[str]) -> tuple[str, str]:
    """Lines to put around a hunk that seems to start within a comment, a long string, a fence or a tag's code."""
    text = "\n".join(rows)
    for opener, closer in file_type.lexis.block_comments:
        before, found, after = text.partition(closer)
        if opener == closer:
            # An opening quote has text after it, or follows a line that asks for it.
            is_closing = not after.partition("\n")[0].strip(" ,)") and not re.search(
                r"[:=(]\s*+[a-z]?\Z", before
            )
            if found and is_closing:
                return opener, ""
        elif (found and opener not in before) or ("*" in opener and re.match(r"\s*+\*[ \n]", text)):
            return f"{file_type.start_of_code} {opener}".lstrip(), "" if found else closer
    if file_type.markup and re.match(r"(?:(?!```).*\n)*?(?!```).*\S\n```(?:\n\n|\n?\Z)", text):
        return "```", ""
    return file_type.start_of_code, ""
