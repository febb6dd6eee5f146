"""`spellbayes completion`"""

from argparse import Namespace

import shtab

from spellbayes.cli.console import CLEAN


def run(options: Namespace) -> int:
    print(shtab.complete(options.parser, options.shell))
    return CLEAN
