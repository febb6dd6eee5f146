"""Makes 20,000 edits in a running server, and prints its memory as it goes. It fails if that keeps growing.

Run it from the repository's root: python -m tests.benchmarks.soak
"""

import random
import string
import tempfile
from pathlib import Path

import psutil

from tests.lsp.client import Client, extent

_EDITS = 20_000
_REPORTS = 10
_ALLOWED_GROWTH = 1.1
_WORDS = "the connection receives every message before its parameter changes language".split()


def fresh_word(rng):
    """Most are new to the server, so that a cache without a bound would show."""
    word = rng.choice(_WORDS)
    at = rng.randrange(len(word))
    return word[:at] + "".join(rng.choices(string.ascii_lowercase, k=rng.randrange(3))) + word[at + 1 :]


def soak(client, root):
    """Yields the server's resident megabytes after each tenth of the edits."""
    rng = random.Random(0)
    files = {root / "notes.md": "markdown", root / "code.py": "python"}
    for file, language in files.items():
        file.write_text("# The text starts here.\nvalue = 'and goes on'\n" * 150)
        client.open(file, language=language)
    for number in range(1, _EDITS + 1):
        file, line = rng.choice(list(files)), 2 * rng.randrange(150)
        if number % 4:
            change = {"range": extent(line, 999), "text": rng.choice(string.ascii_lowercase + " ")}
        else:
            change = {"range": extent(line, 2, 999), "text": " ".join(fresh_word(rng) for _ in range(4))}
        client.change(file, change)
        if number % 20 == 0:
            client.actions(file, extent(line, 4))
            client.hover(file, line, 4)
        if number % 1000 == 0:
            client.save(file)
            client.close(file)
            client.open(file, language=files[file])
        client.messages.clear()
        if number % (_EDITS // _REPORTS) == 0:
            yield number, psutil.Process(client.process.pid).memory_info().rss / 2**20


def main():
    with tempfile.TemporaryDirectory() as scratch:
        (root := Path(scratch, "project")).mkdir()
        client = Client(Path(scratch)).initialize(root)
        sizes = []
        try:
            for edits, megabytes in soak(client, root):
                print(f"{edits:>7,} edits {megabytes:6.1f} MB", flush=True)
                sizes.append(megabytes)
        finally:
            client.stop()
    if sizes[-1] > _ALLOWED_GROWTH * sizes[0]:
        raise SystemExit("the server's memory keeps growing")


if __name__ == "__main__":
    main()
