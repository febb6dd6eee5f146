"""The entry point of `spellbayes lsp`."""

import gc

from spellbayes.lsp.streams import private_streams
from spellbayes_lexicon.memo import limit_memos

_MOST_MEMOIZED = 1 << 13  # The memos are sized for a batch, and typing would slowly fill them.


def serve() -> int:
    """Serves one editor over standard input and output, and returns the exit status."""
    incoming, outgoing = private_streams()
    # What the imports make lives for good: collecting it would slow both the start and later keystrokes.
    gc.disable()
    from spellbayes.lsp.quick_start import protocol_converter

    converter = protocol_converter()
    from spellbayes.lsp.server import run

    gc.freeze()
    gc.set_threshold(20_000)
    limit_memos(_MOST_MEMOIZED)
    gc.enable()
    return run(converter, incoming, outgoing)
