"""Accuracy and speed in other languages: python -m tests.benchmarks.languages [accuracy] [unlisted] [speed]

The manuals are translations that the weights were not fitted on. Run nothing else during `speed`.
"""

import json
import random
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

import psutil

from lexicon.build.hunspell.sources import Manual, dictionary_of, gnome_help, installation_guide
from lexicon.build.hunspell.typos import Planter
from lexicon.build.packages import Package
from spellbayes_lexicon.hunspell.speller import speller_of
from spellbayes_lexicon.hunspell.verdict import HunspellJudge, Occurrence
from tests.benchmarks.inputs import SPELLBAYES, home, megabytes, run, scratch, table
from tests.lsp.client import Client, extent, words


def gimp_help(tag, name):
    package = Package("debian", f"gimp-help-{name}", "2.10.34-2", "GFDL-1.2")
    return Manual(tag, package, "usr/share/gimp/2.0/help/*/*.html")


MANUALS = {
    "German": gimp_help("de", "de"),
    "French": gimp_help("fr", "fr"),
    "Spanish": gimp_help("es", "es"),
    "Russian": gimp_help("ru", "ru"),
    "Portuguese": gimp_help("pt-BR", "pt-br"),
    "Italian": gimp_help("it", "it"),
    "Dutch": gimp_help("nl", "nl"),
    "Polish": Manual(
        "pl", Package("debian", "kicad-doc-pl", "6.0.11+dfsg-1", "GPL-3.0 OR CC-BY-3.0"), "**/*.html"
    ),
    "Greek": gimp_help("el", "el"),
}
RELATIVES = {"es": ("pt", "ca", "it"), "de": ("nl", "sv"), "ru": ("uk", "sr"), "pl": ("cs", "sl")}
_PARAGRAPHS, _A_PAGE = 1600, 40
_TYPED = " Verbindnug Nachircht Paramter Sprche Wörterbcuh Ausdrcuk Konfigurationsdatie Dateisystme "


def pages_of(manual, paragraphs=_PARAGRAPHS):
    chosen = list(islice(manual.translated(), paragraphs))
    return [chosen[first : first + _A_PAGE] for first in range(0, len(chosen), _A_PAGE)]


def workspace(tag, texts):
    folder, shelf = scratch(), Path(dictionary_of(tag).path).parent
    settings = f'language = ["en", "{tag}"]\ndictionary-folders = [{json.dumps(str(shelf))}]\n'
    (folder / "spellbayes.toml").write_text(settings, encoding="utf-8")
    for number, text in enumerate(texts):
        (folder / f"{number}.md").write_text(text + "\n", encoding="utf-8")
    return folder


def typos_in(folder):
    output = run([*SPELLBAYES, "check", "--strict", "--format", "json"], folder).output
    return [record for record in map(json.loads, output.splitlines()) if record["kind"] == "typo"]


def changes_in(folder, texts):
    """Each word that `--fix` changes, with what it becomes."""
    run([*SPELLBAYES, "check", "--fix"], folder)
    after = [(folder / f"{number}.md").read_text("utf-8") for number in range(len(texts))]
    lines = (
        pair
        for old, new in zip(texts, after, strict=True)
        for pair in zip(old.split("\n"), new.split("\n"), strict=False)
    )
    pairs = (pair for old, new in lines if old != new for pair in zip(old.split(), new.split(), strict=False))
    return [(old.strip("().,;:!?"), new.strip("().,;:!?")) for old, new in pairs if old != new]


def accuracy():
    rows, unplanted, wrong = [], [], []
    for name, manual in MANUALS.items():
        pages = pages_of(manual)
        texts, meant = Planter(speller_of(dictionary_of(manual.tag)), random.Random(0)).plant(pages)
        folder, size = workspace(manual.tag, texts), sum(len(text.split()) for text in texts)
        found = typos_in(folder)
        firsts = {
            r["word"]: [fix["word"] for fix in r["suggestions"][:1]] for r in found if r["word"] in meant
        }
        changes = changes_in(folder, texts)
        fixed = Counter(meant[old] == new for old, new in changes if old in meant)
        unplanted += [f"{old} → {new}" for old, new in changes if old not in meant]
        wrong += [f"{old} → {new}, not {meant[old]}" for old, new in changes if meant.get(old, new) != new]
        right = sum(first == [meant[typo]] for typo, first in firsts.items())
        others = sum(record["word"] not in meant for record in found)
        shares = f"{len(firsts) / len(meant):.0%}", f"{right / len(firsts):.0%}", f"{1e4 * others / size:.0f}"
        rows.append([name, f"{size:,}", len(meant), *shares, f"{fixed.total()}, {fixed[False]}"])
    heads = (
        "Words",
        "Planted typos",
        "Caught",
        "Right first fix",
        "Other typos in 10,000 words",
        "`--fix`: changed, wrongly",
    )
    table(["", *heads], *rows)
    print(f"--fix is wrong in {len(wrong)}: {'; '.join(wrong)}")
    print(f"--fix also changes {len(unplanted)} of the manuals' own words: {', '.join(unplanted)}\n")


def unlisted():
    """Manuals in a language that is close to the listed one."""
    rows = []
    for tag, relatives in RELATIVES.items():
        for relative in relatives:
            texts = ["\n\n".join(page) for page in pages_of(gnome_help(relative), 800)]
            folder, size = workspace(tag, texts), sum(len(text.split()) for text in texts)
            rows.append(
                [tag, relative, f"{1e4 * len(typos_in(folder)) / size:.0f}", len(changes_in(folder, texts))]
            )
    table(["Listed", "Text", "Typos in 10,000 words", "Changed by `--fix`"], *rows)


def speed():
    """CPU time. The server's is its threads' time on a core, which only Linux tells so finely."""
    pages = pages_of(installation_guide("de"))
    text = "\n\n".join(paragraph for page in pages for paragraph in page)
    root = workspace("de", [f"Wir lesen dieses Beispeil\n\n{text}"])
    client, file = Client(home()).initialize(root), root / "0.md"
    process = psutil.Process(client.process.pid)

    def spent(action):
        def so_far():
            return sum(
                int(path.read_text().split()[0])
                for path in Path(f"/proc/{process.pid}").glob("task/*/schedstat")
            )

        before = so_far()
        action()
        time.sleep(0.03)
        return (so_far() - before) / 1e6

    client.open(file, language="markdown")
    client.wait(lambda message: "Beispeil" in words((message.get("params") or {}).get("diagnostics", [])))
    opening = sum(process.cpu_times()[:2])
    time.sleep(10)  # The workspace is indexed meanwhile.
    keys = [spent(lambda a=at, k=key: client.type(file, 0, a, k)) for at, key in enumerate(_TYPED, 25)]
    ends = [cost for cost, key in zip(keys[1:], _TYPED[1:], strict=True) if key == " "]
    starts = [at + 26 for at, key in enumerate(_TYPED[:-1]) if key == " "]
    menus = [spent(lambda at=at: client.actions(file, extent(0, at + 1))) for at in starts]
    memory = megabytes(process)
    client.stop()
    judge, fixes = HunspellJudge(speller_of(dictionary_of("de"))), []
    typos = Planter(judge.speller, random.Random(0)).plant(pages).meant
    for typo in typos:
        started = time.process_time()
        judge.suggest(Occurrence(typo))
        fixes.append(1e3 * (time.process_time() - started))
    table(
        [f"A German manual of {len(text.split()):,} words in one file", "Median", "Slowest"],
        *(
            [name, f"{median(costs):.1f} ms", f"{max(costs):.1f} ms"]
            for name, costs in (
                ("Keystroke", keys),
                ("Keystroke that ends a typo", ends),
                ("Quick fixes", menus),
            )
        ),
        [
            "A new typo's fixes",
            f"{median(fixes):.1f} ms",
            f"{quantiles(fixes, n=100)[-1]:.1f} ms (99th percentile)",
        ],
        ["Start to its first German diagnostics", f"{opening:.1f} s", ""],
        ["The server's memory", f"{memory:.0f} MB", ""],
    )


if __name__ == "__main__":
    for section in (accuracy, unlisted, speed):
        if section.__name__ in (sys.argv[1:] or [section.__name__]):
            section()
