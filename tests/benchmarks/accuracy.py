"""Catches, noise and unattended fixes on six real projects: python -m tests.benchmarks.accuracy"""

import json
import random
from collections import Counter

from lexicon.build.verdict_typos import copy_sources, plant
from spellbayes.text.tokens import split_lines, tokens
from tests.benchmarks.inputs import CHECKERS, PROJECTS, SPELLBAYES, flags, run, scratch, table


def sample(package):
    folder = scratch()
    return folder, copy_sources(package.unpacked(), folder, random.Random(0))


def planted(package, listed_only):
    folder, texts = sample(package)
    return folder, plant(folder, texts, random.Random(1), listed_only).typos


def compare():
    counts = {checker: Counter() for checker in CHECKERS}
    totals = Counter()
    for package in PROJECTS:
        clean, texts = sample(package)
        totals["words"] += sum(len(tokens(line)) for lines in texts.values() for line in lines)
        copies = {"listed": planted(package, listed_only=True), "mixed": planted(package, listed_only=False)}
        totals.update({kind: len(typos) for kind, (_, typos) in copies.items()})
        for checker, count in counts.items():
            count["flags"] += len(flags(checker, clean))
            for kind, (folder, typos) in copies.items():
                count[kind] += len(typos.keys() & {word for _, _, word in flags(checker, folder)})
    table(
        [
            "",
            f"{totals['listed']:,} well-known misspellings",
            f"{totals['mixed']:,} slips and rarer mistakes",
            "Flags",
        ],
        *(
            [
                checker,
                *(f"{n[k] / totals[k]:.1%}" for k in ("listed", "mixed")),
                f"{1e4 * n['flags'] / totals['words']:.1f}",
            ]
            for checker, n in counts.items()
        ),
    )
    print(f"Flags are per 10,000 of the {totals['words']:,} words, before any typo is planted.\n")


def accept_terms():
    counts = Counter()
    for package in PROJECTS:
        folder, typos = planted(package, listed_only=False)
        for moment in ("before", "after"):
            output = run([*SPELLBAYES, "check", "--strict", "--format", "json"], folder).output
            found = [json.loads(line) for line in output.splitlines()]
            counts[moment] += sum(finding["word"].lower() not in typos for finding in found)
            run([*SPELLBAYES, "terms", "--add", "."], folder)
            if moment == "before":
                listed = (folder / ".spellbayes-words.txt").read_text("utf-8").lower().split()
                counts.update(typos=len(typos), accepted=len(typos.keys() & listed))
    print(
        f"`check --strict` has {counts['before']:,} other findings before `terms --add`, {counts['after']:,} after."
    )
    print(f"{counts['accepted']} of {counts['typos']:,} planted typos are accepted as terms.\n")


def changed_words(folder):
    """Each word that --fix changes, with what it becomes."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    before = {path: path.read_bytes() for path in files}
    run([*SPELLBAYES, "check", "--fix"], folder)
    for path in files:
        texts = (split_lines(data.decode(errors="replace")) for data in (before[path], path.read_bytes()))
        for old, new in zip(*texts, strict=True):
            if old != new:
                old, new = (Counter(token.word for token in tokens(line)) for line in (old, new))
                yield from ((word, set(new)) for word in old - new)


def fix():
    outcomes = Counter()
    own = []
    for package in PROJECTS:
        own += [word for word, _ in changed_words(sample(package)[0])]
        for listed_only in (True, False):
            folder, typos = planted(package, listed_only)
            outcomes["planted"] += len(typos)
            outcomes.update(typos[word] in now for word, now in changed_words(folder) if word in typos)
    print(
        f"--fix corrects {outcomes[True]:,} of {outcomes['planted']:,} planted typos, and {outcomes[False]} wrongly."
    )
    print(f"In the unmodified projects it changes {len(own)} words: {' '.join(sorted(set(own)))}")


if __name__ == "__main__":
    compare()
    accept_terms()
    fix()
