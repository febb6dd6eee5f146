"""`spellbayes suggest`"""

from argparse import Namespace
from collections.abc import Callable, Sequence

from spellbayes.cli import inputs
from spellbayes.cli.console import CLEAN, print_json, printable
from spellbayes.cli.formats import fixes_as_json, fixes_as_text
from spellbayes.syntax.tokens import split_lines
from spellbayes.workspace.files import read_text
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import Suggestion, fold


def run(options: Namespace) -> int:
    rows = [[word] for word in options.words] or _rows(inputs.read_stdin()[1])
    knows: Callable[[str], bool]
    suggest: Callable[..., Sequence[Suggestion]]
    if options.corpus:
        lexicon = Lexicon.from_corpus(read_text(options.corpus))
        knows, suggest = lambda word: lexicon.knows(fold(word)), Corrector(lexicon).suggest
    else:
        checker = inputs.checker_here("".join(row[0] for row in rows), options)
        knows, suggest = checker.knows, checker.suggest
    for word, *context in rows:
        known, suggestions = knows(word), suggest(word, *context)
        if options.format == "json":
            print_json([{"word": word, "known": known, "suggestions": fixes_as_json(suggestions)}])
        elif suggestions:
            print(f"{printable(word)}: {'known, but perhaps ' * known}{fixes_as_text(suggestions)}")
        else:
            print(f"{printable(word)}: {'known' if known else 'no plausible fix'}")
    return CLEAN


def _rows(text: str) -> list[list[str]]:
    lines = split_lines(text)
    return [
        [field.strip() for field in line.split("\t")[:3]] for line in (lines if lines[-1] else lines[:-1])
    ]
