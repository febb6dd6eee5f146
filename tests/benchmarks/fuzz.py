"""Fuzzes a reader of users' input, and prints each distinct failure with an input that causes it.

Run it as `python tests/benchmarks/fuzz.py TARGET SECONDS`; it needs atheris. Besides breaking an invariant, an
input fails by being slow: now and then a piece of one is repeated to a size at which quadratic time shows.
"""

import argparse
import os
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spellbayes"]):
    from spellbayes.disk.errors import WorkspaceError
    from spellbayes.settings.snapshot import Settings
    from spellbayes.settings.wordlists import addition, is_entry, read_words
    from spellbayes.syntax.filetypes import asciidoc, commit, latex, markdown, org, roff, rst
    from spellbayes.syntax.filetypes.documents import PLAIN
    from spellbayes.syntax.markup import comments
    from spellbayes.syntax.markup.document import MarkedText
    from spellbayes.text.directives import directives
    from spellbayes.text.nonwords import nonwords
    from spellbayes.text.tokens import lines_holding, other_readings, split_lines, tokens, words_in

_LONG_INPUT = 40_000
_ONE_LONG_INPUT_IN = 100
_SLOW_SECONDS = 1
_MARKUPS = (
    *(module.MARKUP for module in (markdown, rst, latex, roff, commit, asciidoc, org)),
    comments.comment_markup(PLAIN),
)
_SETTINGS = {
    "cspell.json": r"""{"words": ["a"], "flagWords": ["b->c"], "ignoreRegExpList": ["/\\u{61}[^]$/gi", "p"],
        "patterns": [{"name": "p", "pattern": "x"}], "import": ["./words.txt"], "language": "en-GB",
        "dictionaryDefinitions": [{"name": "d", "path": "words.txt"}], "dictionaries": ["d"],
        "globRoot": "src", "overrides": [{"filename": "*.{a,b}", "ignorePaths": ["!(a|b)/**"]}]}""",
    "cspell.yaml": "words: &w\n  - a\nignoreWords: *w\nignorePaths: ['${cwd}/a']\nenabled: true\n",
    ".vscode/settings.json": '{"cSpell.words": ["a"], "cSpell.customDictionaries": {"d": {"path": "x"}}}',
    "typos.toml": "[default]\nlocale = 'en-us'\nextend-ignore-re = ['(?Rm)\\x{61}[a&&b]$']\n"
    "[default.extend-words]\na = 'b'\n[type.py]\nextend-glob = ['*.x']\n[files]\nextend-exclude = ['a/']\n",
    ".codespellrc": "[codespell]\nskip = ./a/*,*.b\nignore-words-list = a,b\nignore-regex = \\ba+\n"
    "ignore-words = words.txt\nexclude-file = words.txt\n",
    "words.txt": "\ufeffword # why\r\nC#\nNew York\n*wrong\nrare/?\nbad/!\n!no\n~any\n+part+\n",
}


def assert_in_order(extents, line):
    edges = [0, *(edge for extent in extents for edge in extent[:2]), len(line)]
    assert edges == sorted(edges)
    assert all(extent[0] < extent[1] for extent in extents)


def fuzz_tokens(choice, data):
    text = data.decode(errors="replace")
    lines = split_lines(text)
    found = [tokens(line) for line in lines]
    for line, in_line in zip(lines, found, strict=True):
        assert_in_order(in_line, line)
        assert_in_order(directives(line), line)
        assert all(0 <= start < end <= len(line) for start, end in nonwords(line))
        for token in in_line[:: len(in_line) // 50 + 1]:
            list(other_readings(line, token))
    words = words_in(text)
    assert words == {token.word for in_line in found for token in in_line}
    wanted = set(sorted(words)[choice % 3 :: 3])
    holding = [at for at, in_line in enumerate(found) if any(token.word in wanted for token in in_line)]
    assert lines_holding(lines, wanted) == holding


def fuzz_markup(choice, data):
    markup = _MARKUPS[choice % len(_MARKUPS)]
    lines = split_lines(data.decode(errors="replace"))
    fresh = MarkedText(PLAIN, markup, lines)
    spans = [fresh.spans(at) for at in range(len(lines))]
    for line, in_line in zip(lines, spans, strict=True):
        assert_in_order(in_line, line)

    cut = choice % len(lines)
    edited = MarkedText(PLAIN, markup, lines[:cut] + lines[cut + 1 :])
    before = [edited.spans(at) for at in range(len(lines) - 1)]
    before.insert(cut, None)
    changed = edited.replace(cut, cut, [lines[cut]])
    assert spans == [edited.spans(at) if at in changed else before[at] for at in range(len(lines))]


def fuzz_wordlists(choice, data):
    path = Path(list(_SETTINGS)[choice % len(_SETTINGS)]).absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    try:
        Settings.load(Path.cwd(), {"spellfile": ["words.txt"]}).policy_for("a/b")
        try:
            assert all(map(is_entry, read_words(path)))
            text = data.decode(errors="replace")
            assert not addition(text + addition(text, ["word"]), ["word"])
        except WorkspaceError:
            pass
    finally:
        path.unlink()


def samples():
    texts = (path.read_bytes() for path in (Path(__file__).parents[1] / "syntax/samples").iterdir())
    seeds = [sample for text in texts for sample in re.split(rb"(?m)^==== .*\n", text)]
    seeds.append(rb"spellbayes:ignore a --> caf&eacute; \u00e9 \x1b[0m http://a.b a@b.c C:\temp 0xFF it''s")
    return [bytes([choice]) + seed for seed in seeds for choice in range(len(_MARKUPS))]


def settings():
    return [bytes([choice]) + text.encode() for choice, text in enumerate(_SETTINGS.values())]


TARGETS = {
    "tokens": (fuzz_tokens, samples),
    "markup": (fuzz_markup, samples),
    "wordlists": (fuzz_wordlists, settings),
}


class Run:
    """Goes on after a failure, so that one fault does not hide the next."""

    def __init__(self, target):
        self.target = target
        self.inputs = 0
        self.failures = set()

    def attempt(self, data):
        choice, text = data[0] if data else 0, data[1:]
        if self._seconds_for(choice, text) > _SLOW_SECONDS:
            self._fail("slow", f"{choice} {text}")
        rng = random.Random(zlib.crc32(data))
        if text and not rng.randrange(_ONE_LONG_INPUT_IN):
            start = rng.randrange(len(text))
            self._repeat(choice, text[:start], text[start : start + rng.randint(1, 12)], text[start:])

    def _repeat(self, choice, head, piece, tail):
        times = _LONG_INPUT // len(piece)
        seconds = self._seconds_for(choice, head + piece * times + tail)
        if seconds > _SLOW_SECONDS:
            # Four times the input takes sixteen times as long, if the time is quadratic.
            growth = seconds / self._seconds_for(choice, head + piece * (times // 4) + tail)
            if growth > 8:
                self._fail(f"superlinear in {piece}", f"{seconds:.1f} s {choice} after {head}")

    def _seconds_for(self, choice, text):
        self.inputs += 1
        started = time.process_time()
        try:
            self.target(choice, text)
        except Exception as error:
            self._fail(traceback.format_tb(error.__traceback__)[-1], f"{error!r} {choice} {text}")
        return time.process_time() - started

    def _fail(self, kind, detail):
        if kind not in self.failures:
            self.failures.add(kind)
            print(f"FAILED {kind} {detail}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=float)
    arguments = parser.parse_args()
    target, seeds = TARGETS[arguments.target]
    run = Run(target)
    deadline = time.monotonic() + arguments.seconds
    folder = tempfile.mkdtemp()

    def attempt(data):
        run.attempt(data)
        if time.monotonic() > deadline:
            seconds = time.process_time()
            print(f"{run.inputs:,} inputs, {seconds:.0f} s of CPU, {len(run.failures)} failures", flush=True)
            shutil.rmtree(folder)
            os._exit(bool(run.failures))  # libFuzzer would take an ordinary exit for a crash.

    os.chdir(folder)
    # The readers also look for the user's own lists.
    os.environ.update(HOME=folder, XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder, WORDLIST="words.txt")
    os.mkdir("corpus")
    for number, seed in enumerate(seeds()):
        Path("corpus", str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], "corpus", "-seed=1", "-max_len=1000", "-verbosity=0"], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
