"""Tells a project's own writing from what it only holds: others' files, test data, records and quotations."""

import re
from collections.abc import Iterator
from itertools import islice

from spellbayes.checker.document import Document
from spellbayes.syntax.filetypes.documents import PLAIN
from spellbayes.syntax.structure import Structure

_OTHERS_FOLDER = re.compile(
    r"""(?ix) (?:^|/)[_.]*+(?: vendor(?:s|ed)? | (?:third|3rd)[-_ ]?party\w*+ | extern(?:als?)? | deps | bundled
      | node_modules | bower_components | site-packages | pods | subprojects | licen[cs]es
      | (?:\w+[-_])?(?:test[-_]?(?:data|files|cases)|fixtures?|snapshots?|goldens?|corpus|corpora|cassettes
        | baselines?|expected) )_*+/"""
)
_TEST_FOLDER = re.compile(r"(?i)(?:^|/)(?:_*+tests?_*+|testsuite|testing|bench(?:es|marks?)?|t)/")
_DATA_FOLDER = re.compile(r"(?i)(?:^|/)(?:data|resources|samples?|inputs?|outputs?|files)/")
_OTHERS_FILE = re.compile(
    r"(?i)(?:^|[-_.])(?:(?:un)?licen[cs]es?|copying|copyright|patents|notices?)(?:$|[-_.])|^rfc\d"
)
_PROSE_NAME = re.compile(
    r"(?i)|(?:readme|change(?:s|log)|news|history|install|todo|notes|hacking|contributing|faq|bugs)(?:[-_.].*)?"
)
_PATCH = re.compile(r"(?m)^(?:@@ -\d[\d,]*+ \+\d|diff -|\*{15}$|\d[\d,]*+[acd]\d[\d,]*+\n[<>] )")
_LOG_ENTRY = re.compile(r"\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d")
_TIGHT_DELIMITER = re.compile(r"[^\s\d][,;|]\S|\d[,;|][^\s\d]|\S\t")
_SAMPLE_LINES = 20
_OTHER_LANGUAGE = r"""["']?(?!en\b|en_)[a-z]{2,3}(?:[-_]\w++)*+["'\s>]"""
_PASSAGES = re.compile(
    rf"""(?imx)
      \A\s*+(?:(?P<fence>---|\+\+\+)[ \t]*+$(?s:.*?)(?:^(?:(?P=fence)|\.\.\.)[ \t]*+$))                # front matter
    | ^[ \t]*+(?:(?:[-*+\#;%]++|//[/!]?|\d++[.)])[ \t]*+)*+>(?!>>).*+(?:\n[ \t\#*/]*+[^\s\#*/].*+)*+  # a quotation
    | <(?P<tag>blockquote|q|cite|quote|samp)[\s>](?s:.*?)(?:</(?P=tag)>|\Z)
    | <(?!script|style|template)(?P<foreign>\w++)\s[^<>]*?\blang={_OTHER_LANGUAGE}(?s:.*?)(?:</(?P=foreign)>|\Z)
    | (?:\\begin\{{|^\#\+begin_)(?:quot|displayquote|verse)(?s:.*?)(?:(?:\\end\{{|^\#\+end_)(?:quot|displayq|verse)|\Z)
    | ^____\n(?s:.*?)(?:^____$|\Z) | ^\.\.[ ](?:epigraph|pull-quote)::.*+(?:\n(?:[ \t].*+)?$)*+
    | (?:\bcopyright[ ](?:\(c\)|©|\d)|permission[ ]is[ ]hereby|licensed[ ]under|is[ ]free[ ]software)
      .*+(?:\n[ \t]*+(?:[\#*;]|//|--).*+)*+                                                      # a licence's terms
    """
)


def is_not_ours(path: str, named: str = "") -> bool:
    """Whether a file lies among others' code or test data, below the path that it was `named` by."""
    below = path.removeprefix(named)
    return bool(_OTHERS_FOLDER.search(below) or (_DATA_FOLDER.search(below) and _TEST_FOLDER.search(path)))


def is_own_file(document: Document, named: str) -> bool:
    """Whether its comments and prose are surely the project's own, and only for people to read."""
    path, name, file_type = document.path, document.path.rpartition("/")[2], document.file_type
    if is_not_ours(path, named) or _is_record(document) or (file_type is PLAIN and not has_prose_name(path)):
        return False
    if document.fault or file_type.is_copy or file_type.is_guessed:
        return False
    # A test compares its pages and texts with what it expects.
    is_test_input = _TEST_FOLDER.search(path) and not has_prose_name(path)
    return named == path or not (file_type.is_prose and (is_test_input or _OTHERS_FILE.search(name)))


def has_prose_name(path: str) -> bool:
    """Whether a file of no known type is surely prose. Any other may well be code."""
    return bool(_PROSE_NAME.fullmatch(path.rpartition("/")[2]))


def borrowed_rows(structure: Structure) -> Iterator[int]:
    """The rows of front matter, quotations, licence terms and parts that are marked as another language."""
    text, row, done = "\n".join(structure.lines), 0, 0
    for passage in _PASSAGES.finditer(text):
        row, done = row + text.count("\n", done, passage.start()), passage.start()
        yield from range(row, row + passage[0].count("\n") + 1)


def _is_record(document: Document) -> bool:
    """Whether a text file holds a patch, a log or a table."""
    if not (document.file_type is PLAIN or document.file_type.may_list_names):
        return False
    sample = list(islice(filter(str.strip, document.lines), _SAMPLE_LINES))
    if _PATCH.search("\n".join(document.lines)) or 2 * sum(map(bool, map(_LOG_ENTRY.match, sample))) > len(
        sample
    ):
        return True
    unquoted = [re.sub(r'"[^"]*+"', "_", line.strip()) for line in sample]
    if sample and all(map(_TIGHT_DELIMITER.search, unquoted)):
        return True
    # Two lines of prose may well have a comma each, but they end as sentences do.
    is_even = any(
        len(counts := {line.count(mark) for line in unquoted}) == 1 and 0 not in counts for mark in ",;|"
    )
    return is_even and len(sample) > 1 and not unquoted[-1].endswith((".", "!", "?"))
