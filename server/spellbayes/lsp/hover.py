"""Says why a word is flagged, or that a word list accepts it. Other words are left to other servers."""

import re

from spellbayes.detectors.findings import Explanation, percent
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.lsp.buffer import Checked
from spellbayes.lsp.diagnostics import switched_on
from spellbayes.lsp.params import Json, optional
from spellbayes.lsp.session import Session
from spellbayes.text.tokens import tokens

_FIXES_SHOWN = 5
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")


def hover(session: Session, params: object) -> Json | None:
    buffer, editor = session.buffer(params), session.editor
    if buffer is None:
        return None
    line, column = editor.encoding.place(buffer.text.lines, optional(params, "position", dict))
    if not (checked := buffer.check()):
        return None
    here = [f for f in checked.findings if f.line == line and f.start <= column < f.end]
    if flagged := switched_on(here, buffer.location.folder.settings):
        start, end, explanation = (
            flagged[0].start,
            flagged[0].end,
            checked.checker.explain(flagged[0]),
        )
    elif listed := _listed_word(checked, line, column):
        start, end, explanation = listed
    else:
        return None
    as_markdown = editor.takes_markdown
    contents = {
        "kind": "markdown" if as_markdown else "plaintext",
        "value": _written(explanation, as_markdown),
    }
    return {"contents": contents, "range": editor.encoding.range(buffer.text.lines, (line, start, end))}


def _listed_word(checked: Checked, line: int, column: int) -> tuple[int, int, Explanation] | None:
    vocabulary, text = vocabulary_of(checked.checker.policy), checked.document.lines[line]
    for start, end, word in tokens(text):
        if start <= column < end and word in vocabulary.listed and not vocabulary.lexicon.knows(word):
            return start, end, checked.checker.look_up(text[start:end])
    return None


def _written(explanation: Explanation, as_markdown: bool) -> str:
    def plain(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text) if as_markdown else text

    fixes = [f"{plain(fix)} ({percent(chance)})" for fix, chance in explanation.suggestions[:_FIXES_SHOWN]]
    word = f"**{plain(explanation.word)}**" if as_markdown else f'"{explanation.word}"'
    paragraphs = [
        f"{word}: {plain(explanation.headline)}",
        f"Fixes: {', '.join(fixes)}" if fixes else "",
        "\n".join(f"- {plain(reason)}" for reason in explanation.reasons),
    ]
    return "\n\n".join(filter(None, paragraphs))
