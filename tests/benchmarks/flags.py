"""Runs the checkers on a folder, each on its defaults, and reads what they flag."""

import json
import os
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexicon.build.word_lists import scowl
from spellbayes.text.tokens import split_lines, tokens
from spellbayes_lexicon.words import fold
from tests.benchmarks.inputs import CHECKERS, SPELLBAYES, install_peers, run

FAILING, SHOWN = "spellbayes", "spellbayes, with doubtful"
_COMMON_SCOWL_SIZE = 60  # The larger lists have rarities that are nearly always typos, such as `wether`.


class Flag(NamedTuple):
    path: str
    line: int
    word: str
    fix: str | None


def flags_by_checker(folder):
    return own_flags(folder) | {peer: _peer_flags(peer, folder) for peer in CHECKERS}


def own_flags(folder):
    findings = spellbayes_findings(folder)
    return {
        FAILING: [_flag(finding) for finding in findings if finding["fails"]],
        SHOWN: [_flag(finding) for finding in findings],
    }


def spellbayes_findings(folder, *options):
    output = run([*SPELLBAYES, "check", "--format", "json", *options], folder).output
    return [json.loads(line) for line in output.splitlines()]


def is_english(text):
    """Whether a plain dictionary has all its words. No checker's own list decides that."""
    words = re.findall(r"\w+(?:'\w+)?", fold(text))
    return bool(words) and all(word.removesuffix("'s") in _dictionary() for word in words)


@cache
def _dictionary():
    return {
        word
        for word, listed in scowl().items()
        if listed.size <= _COMMON_SCOWL_SIZE and (listed.written.islower() or word.startswith("i'"))
    }


def _flag(finding):
    fix = finding["suggestions"][0]["word"] if finding["suggestions"] else None
    return Flag(finding["path"], finding["line"], finding["word"], fix)


def _peer_flags(peer, folder):
    install_peers()
    command, pattern = CHECKERS[peer]
    found = re.findall(f"(?m)^{pattern}", run(command, folder).output)
    return [
        Flag(os.path.normpath(path), int(line), word, fix.strip() or None) for path, line, word, fix in found
    ]


def fixed_words(folder):
    """Runs --fix, and yields the words that left each changed line, with those that came, in lower case."""
    before = {path: path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}
    run([*SPELLBAYES, "check", "--fix"], folder)
    for path, data in before.items():
        texts = (split_lines(each.decode(errors="replace")) for each in (data, path.read_bytes()))
        for lines in zip(*texts, strict=True):
            if lines[0] != lines[1]:
                old, new = (Counter(token.word for token in tokens(line)) for line in lines)
                yield list(old - new), list(new - old)


def labels(name):
    """A table beside this file, whose rows hold a package, a label and the keys that have it."""
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {(package, key): label for package, label, keys in rows for key in keys.split()}


def share(part, whole):
    return f"{part / whole:.0%} ({part:,} of {whole:,})" if whole else "none"
