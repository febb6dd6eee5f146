"""Texts in which every checked word is marked: «comment», ‹string›, ⟨identifier⟩ or ⟦prose⟧."""

import re
from pathlib import Path

from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import read
from spellbayes.text.spans import Role

MARKS = {Role.COMMENT: "«»", Role.STRING: "‹›", Role.IDENTIFIER: "⟨⟩", Role.PROSE: "⟦⟧"}
_MARK = re.compile(f"[{''.join(MARKS.values())}]")

# Each starts at a line `==== file name: what it shows`.
SAMPLES = {
    title: text.removesuffix("\n")
    for path in sorted(Path(__file__).with_name("samples").iterdir())
    for title, text in re.findall(r"(?ms)^==== (.*?)\n(.*?)(?=^==== |\Z)", path.read_text(encoding="utf-8"))
}


def unmarked(text):
    return _MARK.sub("", text).split("\n")


def file_type_for(title):
    return file_type_of(title.partition(":")[0], head=_MARK.sub("", SAMPLES.get(title, "")))


def marked(title, lines):
    """The lines with marks around what is checked, from the first letter or digit of a span to its last."""
    structure = read(file_type_for(title), lines)
    result = []
    for number, line in enumerate(lines):
        for start, end, role in reversed(structure.spans(number)):
            opening, closing = MARKS[role]
            inner = re.sub(r"\w(?:.*\w)?", rf"{opening}\g<0>{closing}", line[start:end])
            line = line[:start] + inner + line[end:]
        result.append(line)
    return "\n".join(result)
