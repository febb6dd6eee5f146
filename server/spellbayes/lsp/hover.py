"""Says why a word is flagged, or that a word list accepts it. Other words are left to other servers."""

import re

from lsprotocol import types

from spellbayes.detectors.findings import Explanation, percent
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.lsp.buffer import Checked
from spellbayes.lsp.rendering import switched_on
from spellbayes.lsp.session import Session
from spellbayes.text.tokens import tokens

_FIXES_SHOWN = 5
# Neovim shows each backslash, so only what Markdown would act on within a line gets one: not <1% or snake_case.
_MARKUP = re.compile(r"[\\`*\[\]~|$] | <(?!\d+%) | &(?=\#?\w+;) | (?<![^\W_])_ | _(?![^\W_])", re.VERBOSE)


def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None or not (checked := buffer.check()):
        return None
    lines, encoding = buffer.text.lines, buffer.text.encoding
    line, column = encoding.point(lines, params.position)
    here = [f for f in checked.findings if f.line == line and f.start <= column < f.end]
    if flagged := switched_on(here, buffer.location.display):
        start, end, explanation = flagged[0].start, flagged[0].end, checked.checker.explain(flagged[0])
    elif listed := _listed_word(checked, line, column):
        start, end, explanation = listed
    else:
        return None
    as_markdown = session.editor.abilities.takes_markdown
    kind = types.MarkupKind.Markdown if as_markdown else types.MarkupKind.PlainText
    contents = types.MarkupContent(kind, _written(explanation, as_markdown))
    return types.Hover(contents, encoding.range(lines, (line, start, end)))


def _listed_word(checked: Checked, line: int, column: int) -> tuple[int, int, Explanation] | None:
    vocabulary, text = vocabulary_of(checked.checker.policy), checked.document.lines[line]
    for start, end, word in tokens(text):
        if start <= column < end and word in vocabulary.listed and not vocabulary.lexicon.knows(word):
            return start, end, checked.checker.look_up(text[start:end])
    return None


def _written(explanation: Explanation, as_markdown: bool) -> str:
    def plain(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text) if as_markdown else text

    fixes = [
        f"{plain(fix) or 'remove it'} ({percent(chance)})"
        for fix, chance in explanation.suggestions[:_FIXES_SHOWN]
    ]
    word = f"**{plain(explanation.word.strip())}**" if as_markdown else f'"{explanation.word}"'
    paragraphs = [
        f"{word}: {plain(explanation.headline)}",
        f"Fixes: {', '.join(fixes)}" if fixes else "",
        "\n".join(f"- {plain(reason)}" for reason in explanation.reasons),
    ]
    return "\n\n".join(filter(None, paragraphs))
