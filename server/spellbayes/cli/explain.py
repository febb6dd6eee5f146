"""`spellbayes explain`"""

from argparse import Namespace

from spellbayes.cli import inputs
from spellbayes.cli.console import BOLD, CLEAN, print_json, printable, styled
from spellbayes.cli.formats import fixes_as_json, fixes_as_text
from spellbayes.disk.errors import WorkspaceError


def run(options: Namespace) -> int:
    with inputs.checker_here(options) as checker:
        explanations = checker.look_up_each(options.word)
    if not explanations:
        raise WorkspaceError(f"{options.word[:60]!r} holds no word, and is never checked")
    for word, headline, reasons, suggestions, kind, probability, _ in explanations:
        if options.format == "json":
            verdict = {"word": word, "known": kind is None, "kind": kind, "probability": probability}
            print_json(
                [
                    verdict
                    | {"verdict": headline, "reasons": reasons, "suggestions": fixes_as_json(suggestions)}
                ]
            )
            continue
        print(f"{styled(printable(word), BOLD)}: {kind or 'known'}, {headline}")
        for reason in reasons:
            print(f"  {printable(reason)}")
        if suggestions:
            print(f"  fixes: {fixes_as_text(suggestions)}")
    return CLEAN
