"""The stage that turns files into sequences of words, whose n-grams discovery counts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from spellbayes.disk.errors import WorkspaceError
from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import without_bulk
from spellbayes.text.foreign import SAMPLE
from spellbayes.text.tokens import lines_holding, split_lines, word_sequences
from spellbayes.workspace.index import Index
from spellbayes.workspace.runner import Stage
from spellbayes.workspace.screening import reread
from spellbayes_lexicon.discovery.word_text import WordText

_BYTES_A_SECOND = 30e6


class _Task(NamedTuple):
    path: str
    size: int
    encoding: str
    focus: frozenset[str] | None


def word_texts(index: Index, focus: Mapping[str, frozenset[str] | None]) -> list[WordText]:
    """One for each path: of the lines that hold one of its words, or with None of all lines."""

    def task(path: str) -> _Task:
        return _Task(path, index.size([path]), index.files[path].encoding, focus[path])

    stage = Stage(
        "Counting",
        partial(_sequences, index.root),
        lambda task: task.size / _BYTES_A_SECOND,
        "sequences",
    )
    sources = {path: (index.files[path].version, words) for path, words in focus.items()}
    return [*index.runner.run(stage, sources, task, index.has).values()]


def text_of(root: str, path: str, encoding: str) -> str:
    with suppress(WorkspaceError):  # It was read a moment ago; a file that has gone since holds no terms.
        text = reread(root + path, encoding)
        return without_bulk(file_type_of(path, head=text[:SAMPLE]), text)
    return ""


def _sequences(root: str, tasks: Sequence[_Task]) -> list[WordText]:
    return word_sequences(
        _focused(text_of(root, path, encoding), focus) for path, _, encoding, focus in tasks
    )


def _focused(text: str, words: frozenset[str] | None) -> str:
    if words is None:
        return text
    lines = split_lines(text)
    return "\n".join([lines[number] for number in lines_holding(lines, words)])
