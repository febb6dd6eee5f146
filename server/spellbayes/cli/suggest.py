"""`spellbayes suggest`"""

from argparse import Namespace
from collections.abc import Callable

from spellbayes.cli import inputs
from spellbayes.cli.console import CLEAN, print_json, printable
from spellbayes.cli.formats import fixes_as_json, fixes_as_text
from spellbayes.detectors.findings import Explanation
from spellbayes.disk.reading import read_text
from spellbayes.text.tokens import split_lines
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold


def run(options: Namespace) -> int:
    rows = [[word] for word in options.words] or _rows(inputs.read_stdin()[1])
    if options.corpus:
        return _answer(rows, _from_corpus(read_text(options.corpus)), options)
    with inputs.checker_here(options) as checker:
        return _answer(rows, checker.look_up, options)


def _answer(rows: list[list[str]], look_up: Callable[..., Explanation], options: Namespace) -> int:
    for word, *context in rows:
        explanation = look_up(word, *context)
        known, suggestions = explanation.is_known, explanation.suggestions
        if options.format == "json":
            print_json([{"word": word, "known": known, "suggestions": fixes_as_json(suggestions)}])
        elif suggestions:
            print(f"{printable(word)}: {'known, but perhaps ' * known}{fixes_as_text(suggestions)}")
        else:
            print(f"{printable(word)}: {'known' if known else 'no plausible fix'}")
    return CLEAN


def _from_corpus(text: str) -> Callable[..., Explanation]:
    corrector = Corrector(Lexicon.from_corpus(text))
    return lambda word, *context: Explanation(
        word, "", suggestions=corrector.suggest(word, *context), is_known=corrector.lexicon.knows(fold(word))
    )


def _rows(text: str) -> list[list[str]]:
    lines = split_lines(text)
    return [
        [field.strip() for field in line.split("\t")[:3]] for line in (lines if lines[-1] else lines[:-1])
    ]
