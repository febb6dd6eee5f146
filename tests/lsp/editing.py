"""What an editor does with an edit, written in the plainest way, to hold the server against."""

import re

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def width(text, encoding):
    codec, unit = CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // unit


def offset(text, position, encoding="utf-16"):
    lines = list(re.finditer(r"([^\r\n]*)(\r\n|\r|\n|\Z)", text))
    if position["line"] >= len(lines):
        return len(text)
    line = lines[position["line"]]
    columns = range(len(line[1]) + 1)
    return line.start() + max(at for at in columns if width(line[1][:at], encoding) <= position["character"])


def covered(text, extent, encoding="utf-16"):
    return text[offset(text, extent["start"], encoding) : offset(text, extent["end"], encoding)]


def replaced(text, extent, inserted, encoding="utf-16"):
    start, end = (offset(text, extent[side], encoding) for side in ("start", "end"))
    return text[:start] + inserted + text[end:]


def edits_by_uri(edit):
    if "changes" in edit:
        return edit["changes"]
    return {change["textDocument"]["uri"]: change["edits"] for change in edit["documentChanges"]}


def applied(text, edit, file, encoding="utf-16"):
    for one in reversed(edits_by_uri(edit)[file if isinstance(file, str) else file.as_uri()]):
        text = replaced(text, one["range"], one["newText"], encoding)
    return text
