"""Which corrections are safe to make with nobody watching."""

import re
from collections.abc import Iterable, Sequence, Set
from itertools import takewhile

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Advice, Finding
from spellbayes.fixing.edits import Edit, change
from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.filetypes.documents import PLAIN
from spellbayes.text.paragraphs import words_of
from spellbayes.text.spans import Role
from spellbayes.text.tokens import lines_holding
from spellbayes_lexicon.words import fold

# Between spaces and sentence marks, a word is neither quoted as an example nor a piece of something else.
_BEFORE = re.compile(r"(?:\A|\s\(?)\Z")
_AFTER = re.compile(r"\)?[.,;:!?]?(?:\s(?!--?[a-z])|\Z)")
_IN_QUOTES = re.compile(r"""(?:(?<![\w"])["“](?!\s)[^"“”]*+|(?<!\w)['‘]\w[^'‘’]*+)\Z""")
_SENTENCE_START = re.compile(r"(?:\A[\W\d]*+|(?<!\b[DM]r)(?<!\bMs)(?<!\bMrs)(?<!\b[A-Z])[.!?:] ++)\Z")
_CODE = re.compile(
    r"[={}|]|\w[(\[]|->|&&|\$\w|;\s*(?:$|//|#)|\s--?[a-z]|\s[+*<>]\s"
    r"|^\W*+(?:if|elif|for|while|with|except|case)\b.*:\s*$"
)
# These start sentences too, but a sentence has small words that a statement or a command lacks.
_KEYWORD = re.compile(
    r"\W*+(?:import|from|def|class|return|del|use|let|var|const|local|if|for|while|with|print|raise|throw|assert"
    r"|yield|await|lambda|goto|define|export|int|char|bool|void|static|struct|package|require|echo|sudo|cd|git"
    r"|pip|npm|cargo|apt|docker)\b"
)
_SMALL_WORD = re.compile(r"\b(?:the|an|it|we|you|they|this|that|there|to|of|be|are|was|will|can|when|has)\b")
_TWO_WORDS = re.compile(r"[^\W\d] [^\W\d]")
_KEY = re.compile(r"[#\s-]*+[a-z][\w-]*+:\s")
_EXAMPLE = re.compile(r"[\s#/*!]*+(?:>>>|\.\.\.|\$) |\s*+(?://[/!]?|\*)\s(?:.*\s)?//")
_UNDERLINE = re.compile(r"\s*+([^\w\s])\1{2,}\s*+")
_NEXT_COLUMN = re.compile(r"[^\s.]  +\S| \|")
_PROSE_FILE = re.compile(
    r"(?i)|readme|licen[cs]e|copying|notice|change(?:s|log)|news|history|install|todo|notes"
)
_NOT_OURS = re.compile(r"(?i)(?:^|/)(?:vendor|third[-_]?party|testdata|fixtures?)/")
_REACH = 200


def is_certain(finding: Finding, advice: Advice) -> bool:
    """Whether the typo and its fix are both near-certain, in a comment or in prose."""
    return advice.is_safe and finding.role in (Role.COMMENT, Role.PROSE)


def is_not_ours(path: str, named: str = "") -> bool:
    """Whether it lies among others' code or test data, below the path that it was `named` by."""
    return bool(_NOT_OURS.search(path.removeprefix(named)))


def words_in_code(document: Document, words: Set[str]) -> set[str]:
    """Those of the words that the document's code defines or uses."""
    found: set[str] = set()
    for number in lines_holding(document.lines, words):
        paragraphs = document.paragraphs(number)
        checked, in_code = words_of(document.lines[number], paragraphs)
        for paragraph, own in zip(paragraphs, checked, strict=True):
            in_code += own if paragraph.role is Role.IDENTIFIER else ()
        found.update(token.word for token in in_code if token.word in words)
    return found


def safe_fixes(
    document: Document, advised: Iterable[tuple[Finding, Advice]], names: Set[str], named: str = ""
) -> list[Edit]:
    """`names` are the words that code anywhere in the workspace defines or uses; mentions of them stay.

    `named` is the path, relative to the workspace, by which the user asked for this file: its own, or that of a
    folder above it. Others' code and test data are left, unless that path leads into them.
    """
    if is_not_ours(document.path, named):
        return []
    # A file of a kind that we do not know may well be code.
    is_prose = document.file_type.is_prose and (
        document.file_type is not PLAIN or _PROSE_FILE.fullmatch(document.path.rpartition("/")[2])
    )
    edits: list[Edit] = []
    for finding, advice in advised:
        if not is_certain(finding, advice):
            continue
        word, correction = fold(finding.entry), advice.suggestions[0].word
        if word in names or (finding.role is Role.PROSE and not is_prose):
            continue
        if (
            _is_in_sentence(document, finding, correction)
            and not _is_in_example(document, finding)
            and (len(correction) == len(finding.word) or not _has_fixed_width(document, finding))
        ):
            edits += found.edits if (found := change(document, finding, correction)) else ()
    return edits


def apply(text: str, edits: Sequence[Edit]) -> str:
    """The text with edits that each lie within a line. Its line ends stay as they are."""
    pieces = re.split(r"(\r\n|\r|\n)", text)
    by_line: dict[int, list[Edit]] = {}
    for edit in sorted(edits):
        by_line.setdefault(edit.line, []).append(edit)
    for number, in_line in by_line.items():
        line, done = pieces[2 * number], 0
        parts: list[str] = []
        for edit in in_line:
            parts += line[done : edit.start], edit.text
            done = edit.end
        pieces[2 * number] = "".join(parts) + line[done:]
        if done > len(line):
            pieces[2 * number + 1 : 2 * number + 2] = [""]
    return "".join(pieces)


def _is_in_sentence(document: Document, finding: Finding, correction: str) -> bool:
    line = document.lines[finding.line] if finding.line < len(document.lines) else ""
    if line[finding.start : finding.end] != finding.word:  # The file has changed since it was checked.
        return False
    span = next((s for s in document.structure.spans(finding.line) if s.start <= finding.start < s.end), None)
    if span is None:
        return False
    before = line[max(span.start, finding.start - _REACH) : finding.start]
    after = line[finding.end : min(span.end, finding.end + _REACH)]
    text = before + finding.word + after
    file_type = document.structure.file_type_at(finding.line, finding.start)
    if finding.role is Role.COMMENT and _may_be_code(text, file_type):
        return False
    if file_type.may_list_names and line.strip() == finding.word:
        return False
    if re.search(rf"(?i)\b(?:{re.escape(correction)}|sic)\b", text):  # The misspelling is the subject.
        return False
    is_name = finding.word[0].isupper() and (not _SENTENCE_START.search(before) or after[1:2].isupper())
    if is_name or _IN_QUOTES.search(before):
        return False
    return bool(_BEFORE.search(before.lstrip('#/*!"')[-2:]) and _AFTER.match(after.rstrip('/*"')))


def _may_be_code(comment: str, file_type: FileType) -> bool:
    return bool(
        _CODE.search(comment.strip("/* "))
        or not _TWO_WORDS.search(comment)
        or (_KEYWORD.match(comment) and not _SMALL_WORD.search(comment))
        or (file_type.comments_out_keys and _KEY.match(comment))
    )


def _is_in_example(document: Document, finding: Finding) -> bool:
    """Whether it is in a listing or a doctest, which must stay as it was run."""
    before = document.lines[finding.line][: min(finding.start, _REACH)]
    if output := document.structure.file_type_at(finding.line, finding.start).expected_output:
        above = document.lines[max(finding.line - _REACH, 0) : finding.line + 1]
        if any(map(re.compile(output).match, takewhile(lambda line: "//" in line, reversed(above)))):
            return True
    return document.structure.is_listing(finding.line, finding.start) or bool(_EXAMPLE.match(before))


def _has_fixed_width(document: Document, finding: Finding) -> bool:
    """In reStructuredText, a title must fit its underline and a cell its column."""
    if not document.file_type.has_fixed_widths:
        return False
    line, *below = document.lines[finding.line : finding.line + 2]
    return any(map(_UNDERLINE.fullmatch, below)) or bool(
        _NEXT_COLUMN.search(line, finding.end - 1, finding.end + _REACH)
    )
