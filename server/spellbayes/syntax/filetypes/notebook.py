"""Jupyter notebooks: each Markdown or code cell is a region. Outputs and metadata are never read."""

import json  # as Jupyter does: a stricter parser refuses the NaN and half surrogates that outputs hold
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lookup import file_type_named
from spellbayes.syntax.regions import Region, only

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_SOURCE = re.compile(rf'"(?:source|input)"\s*+:\s*+({_STRING}|\[(?:\s*+{_STRING}\s*+,?)*+\s*+\])')
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.|.")
# What one row of a cell takes up in a string, and then its line end.
_ROW = re.compile(r'((?:[^"\\]++|\\[^nr])*+)(\\r\\n|\\[nr]|")')
_MAGIC = re.compile(r"\s*+(?:\w++ ?= ?)?[%!]")
_PLAIN_MAGICS = ("time", "timeit", "capture", "prun")


class _Cell(NamedTuple):
    number: int
    language: str
    start: int
    """With `end`, the offsets of its source: a string or a list of them."""
    end: int


def fault(text: str) -> str:
    return _cells(text)[1]


def sources(text: str) -> str:
    extents = [extent for cell in _cells(text)[0] for extent in _rows(text, cell)]
    # An escape within a cell's own string has its backslash doubled, and would cling to the next word.
    return only(text, extents).replace("\\\\n", "   ").replace('\\"', ' "')


def regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    text = "\n".join(lines)
    found = []
    line = done = line_start = 0
    for cell in _cells(text)[0]:
        rows: list[str] = []
        numbers: list[int] = []
        starts, columns = [], {}
        for start, end in _rows(text, cell):
            line += text.count("\n", done, start)
            line_start, done = max(text.rfind("\n", done, start) + 1, line_start), start
            written = text[start:end]
            if "\\" in written:
                columns[len(numbers)] = _Columns(written, start - line_start)
            rows.append(json.loads(f'"{written}"') if "\\" in written else written)
            numbers.append(line)
            starts.append(start - line_start)
        language = cell.language
        if language != "markdown":
            if magic := rows and re.match(r"%%(\w++)", rows[0]):
                language = language if magic[1] in _PLAIN_MAGICS else magic[1]
            rows = ["" if _MAGIC.match(row) else row for row in rows]
        if inner := file_type_named(language):
            found.append(Region(inner, rows, numbers, starts, columns, escape=_escaped, cell=cell.number))
    return found


class _Columns(Sequence[int]):
    """The column of each character of a row as it is written, and of its end. Few rows are ever asked."""

    def __init__(self, written: str, start: int) -> None:
        self._written, self._start = written, start
        self._columns: list[int] = []

    def _all(self) -> list[int]:
        if not self._columns:
            self._columns = [
                self._start,
                *(self._start + own.end() for own in _CHARACTER.finditer(self._written)),
            ]
        return self._columns

    def __getitem__(self, index: Any) -> Any:
        return self._all()[index]

    def __len__(self) -> int:
        return len(self._all())


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _rows(text: str, cell: _Cell) -> Iterator[tuple[int, int]]:
    at = text.find('"', cell.start, cell.end)
    while at >= 0 and (row := _ROW.match(text, at + 1)):
        yield row.span(1)
        at = row.end() - 1
        if row[2] == '"' or text[row.end()] == '"':
            at = text.find('"', row.end() + (row[2] != '"'), cell.end)


@lru_cache(maxsize=1)
def _cells(text: str) -> tuple[list[_Cell], str]:
    """Those that are checked, or why there are none."""
    if not text.strip():
        return [], ""
    try:
        notebook = json.loads(text)
        metadata = notebook.get("metadata", {})
        named = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get(
            "language"
        )
        cells = notebook["worksheets"][0]["cells"] if "worksheets" in notebook else notebook["cells"]
        languages = {"markdown": "markdown", "code": str(named or "python")}
        listed = [(languages.get(cell["cell_type"]), cell.get("source", cell.get("input"))) for cell in cells]
    except json.JSONDecodeError as error:
        return [], f"not a valid notebook: {error}"
    except (RecursionError, ValueError):
        return [], "not a valid notebook: it is nested too deeply, or a number is too long"
    except (AttributeError, LookupError, TypeError):
        return [], "not a valid notebook: it lacks a list of cells that each have a type"
    found = []
    # An output or some metadata may have a key of the same name, but hardly with the same value.
    candidates = _SOURCE.finditer(text)
    for number, (language, source) in enumerate(listed, 1):
        if source:
            match = next((own for own in candidates if json.loads(own[1]) == source), None)
            if not match:
                return [], f"not a valid notebook: the source of cell {number} is not text"
            found += [_Cell(number, language, *match.span(1))] if language else []
    return found, ""
