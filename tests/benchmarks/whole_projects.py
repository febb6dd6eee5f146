"""What each checker flags in whole projects with nothing planted, and what --fix changes there."""

from collections import Counter, defaultdict
from pathlib import Path

from lexicon.build.packages import Package
from tests.benchmarks.flags import FAILING, fixed_words, flags_by_checker, is_english, labels, share
from tests.benchmarks.inputs import scratch, table

# No shipped list, count or model has seen these.
WHOLE = (
    Package("debian-source", "pexpect", "4.8.0-4", "ISC"),
    Package("debian-source", "golang-github-hashicorp-raft", "1.1.2-1", "MPL-2.0"),
    Package("debian-source", "libusb-1.0", "2:1.0.26-1", "LGPL-2.1-or-later"),
    Package("debian-source", "junit4", "4.13.2-3", "EPL-1.0"),
    Package("debian-source", "node-bluebird", "3.7.2+dfsg1+~3.5.36-1", "MIT"),
    Package("debian", "librust-nom-dev", "7.1.1-1", "MIT"),
)
LABELS = "whole_projects.tsv"


def main():
    non_words, real_words, edits = defaultdict(dict), {}, Counter()
    for package in WHOLE:
        (source,) = package.unpacked().iterdir()
        folder = scratch(source)
        for checker, flags in flags_by_checker(folder).items():
            for flag in flags:
                for word in flag.word.lower().split():
                    if not is_english(word):
                        non_words[checker].setdefault((package.name, word), (source, flag))
                if checker == FAILING and is_english(flag.word):
                    real_words[package.name, _place(flag)] = source, flag
        edits.update(f"{' '.join(old)} → {' '.join(new)}" for old, new in fixed_words(folder))
    known = labels(LABELS)
    typos = {key for flagged in non_words.values() for key in flagged if known.get(key) == "typo"}
    table(
        ["", "Flagged non-words that are typos", "Typos that are flagged"],
        *(
            [checker, _precision(flagged, known), share(len(typos & flagged.keys()), len(typos))]
            for checker, flagged in non_words.items()
        ),
    )
    disputed = sum(known.get(key) == "either" for key in real_words)
    print(
        f"Real words that fail `check`: {_precision(real_words, known)} are mistakes, {disputed} more disputed."
    )
    false = (word for package, word in non_words[FAILING] if known.get((package, word)) == "not")
    print("Non-words that fail it wrongly:", *sorted(false))
    print("Typos that do not fail it:", *sorted(word for _, word in typos - non_words[FAILING].keys()))
    print(f"`--fix` changes {edits.total()} lines: {'; '.join(sorted(edits))}\n")
    for flagged in (*non_words.values(), real_words):
        for key in flagged.keys() - known.keys():
            known[key] = None
            print(f"No label in {LABELS}, counted as false:", *key, _quoted(*flagged[key]), sep="\t")


def _place(flag):
    return f"{Path(flag.path).name}:{flag.line}:{flag.word}".replace(" ", "_")


def _precision(flagged, known):
    counts = Counter(map(known.get, flagged))
    return share(counts["typo"], counts.total() - counts["either"])


def _quoted(source, flag):
    line = (source / flag.path).read_text("utf-8", "replace").split("\n")[flag.line - 1]
    return f"{flag.path}:{flag.line}: {' '.join(line.split())[:140]} [→ {flag.fix}]"
