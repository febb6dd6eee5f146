"""Typos planted in real packages: how many each checker flags, and what `terms --add` and --fix make of them."""

import random
from collections import Counter, defaultdict

from lexicon.build.verdict.planting import plant
from spellbayes.text.tokens import words_in
from tests.benchmarks.flags import fixed_words, flags_by_checker, share, spellbayes_findings
from tests.benchmarks.inputs import PROJECTS, SPELLBAYES, run, scratch, table

_WORDS_PER_TYPO = 400  # of each kind
_LISTED, _MIXED = "well-known misspellings", "slips and rarer mistakes"


def main():
    caught, planted, terms, fixes = defaultdict(Counter), Counter(), Counter(), Counter()
    for package in PROJECTS:
        folder, kinds = _planted(package)
        typos = kinds[_LISTED] | kinds[_MIXED]
        planted.update({kind: len(own) for kind, own in kinds.items()})
        for checker, flags in flags_by_checker(folder).items():
            words = {flag.word.lower() for flag in flags}
            caught[checker].update({kind: len(words & own.keys()) for kind, own in kinds.items()})
        terms.update(_add_terms(scratch(folder), typos))
        changes = {word: new for old, new in fixed_words(folder) for word in old if word in typos}
        for word, new in changes.items():
            fixes[typos[word] in new] += 1
            if typos[word] not in new:
                print(f"`--fix` makes {' '.join(new)} of {word}, for {typos[word]}\n")
    total = planted.total()
    table(
        ["", *(f"{count:,} {kind}" for kind, count in planted.items())],
        *(
            [checker, *(f"{n[kind] / planted[kind]:.0%}" for kind in planted)]
            for checker, n in caught.items()
        ),
    )
    print(f"`--fix` corrects {share(fixes[True], total)} of the planted typos, and {fixes[False]} wrongly.")
    print(f"`terms --add` accepts {share(terms['accepted'], total)} of them as terms.")
    print(f"It leaves {share(terms['after'], terms['before'])} of the other non-words of `check --strict`.")


def _planted(package):
    """A copy of a package's text files, and by kind the word that each typo in it stands for."""
    folder, files, kinds = scratch(package.unpacked()), Counter(), {}
    for path in list(folder.rglob("*")):
        if path.is_symlink() or (path.is_file() and b"\0" in path.read_bytes()):
            path.unlink()
        elif path.is_file():
            files.update(words_in(path.read_text("utf-8", "replace")))
    rng = random.Random(1)
    for kind in (_LISTED, _MIXED):
        kinds[kind] = plant(folder, files, _WORDS_PER_TYPO, rng, listed_only=kind == _LISTED)
        files.update(kinds[kind].keys())
    return folder, kinds


def _add_terms(folder, typos):
    def others():
        return sum(found["word"].lower() not in typos for found in spellbayes_findings(folder, "--strict"))

    (folder / "spellbayes.toml").write_text("real-words = false\n")
    before = others()
    run([*SPELLBAYES, "terms", "--add", "."], folder)
    listed = (folder / ".spellbayes-words.txt").read_text("utf-8").lower().split()
    return {"before": before, "after": others(), "accepted": len(typos.keys() & listed)}
