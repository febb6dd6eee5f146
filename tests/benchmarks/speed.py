"""Times each feature through each interface: python -m tests.benchmarks.speed [SECTION...]

Run nothing else meanwhile. The section `scale` takes some minutes, and runs only when it is named.
"""

import json
import random
import re
import sys
import time
from itertools import takewhile
from pathlib import Path
from statistics import median

import psutil

from lexicon.build.verdict.sources import PROJECTS as MANY
from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy
from spellbayes.text.spans import Role
from tests.benchmarks.inputs import (
    CHECKERS,
    LARGE,
    PEERS,
    PROJECTS,
    SPELLBAYES,
    chinese_text,
    home,
    install_peers,
    megabytes,
    run,
    scratch,
    table,
)
from tests.lsp.client import Client, extent
from tests.syntax.samples import SAMPLES, file_type_for, unmarked

_TYPED = " conection mesage paramater langauge dictionery expresion "
_TYPED_CHINESE = "请先安装这个应用程续然后重新启动"
# cspell's engine alone, without a server around it, checks the whole text again for each key.
_CSPELL = """
import { readFileSync } from "node:fs";
import { spellCheckDocument } from "cspell-lib";
const [uri, times] = [process.argv[1], []];
for (let key = 0, text = readFileSync(new URL(uri), "utf8"); key < 15; key++, text += "a") {
  const started = performance.now();
  await spellCheckDocument({ uri, text }, { noConfigSearch: true }, { maxNumberOfProblems: 1e6 });
  times.push(performance.now() - started);
}
console.log(times.sort((a, b) => a - b)[7]);
"""


def timed(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def ms(seconds):
    return f"{1e3 * seconds:,.{2 if seconds < 0.001 else 1 if seconds < 0.01 else 0}f} ms"


def middle(command, folder, runs=3):
    return sorted((run(command, folder) for _ in range(runs)), key=lambda done: done.seconds)[runs // 2]


def python_text(lines):
    files = sorted(LARGE.unpacked().rglob("*.py"), key=lambda path: (-path.stat().st_size, path))
    long_enough = (text for path in files if len(text := path.read_text("utf-8").split("\n")) > 2000)
    return [line for _, text in zip(range(20), long_enough, strict=False) for line in text][:lines]


def batch():
    install_peers()
    chinese = scratch()
    (chinese / "manual.md").write_text("\n\n".join(chinese_text()), encoding="utf-8")
    folders = [scratch(PROJECTS[0].unpacked()), scratch(LARGE.unpacked()), chinese]
    commands = {f"`{name}`": command for name, (command, _) in CHECKERS.items()}
    for arguments in (
        "check --no-cache",
        "check",
        "check --strict --no-cache",
        "check --diff",
        "terms --no-cache",
        "terms",
    ):
        commands[f"`spellbayes {arguments}`"] = [*SPELLBAYES, *arguments.split()]
    plain = [scratch(folder) for folder in folders]
    for folder in plain:
        (folder / "spellbayes.toml").write_text("real-words = false\n")
    sizes = [
        sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6 for folder in folders
    ]
    table(
        [
            "",
            *(
                f"{name}, {size:.1f} MB"
                for name, size in zip(("tox", "SymPy", "Chinese"), sizes, strict=True)
            ),
        ],
        *(
            [
                name,
                *(
                    f"{middle(command, folder, 1 if 'cspell' in name else 3).seconds:.2f} s"
                    for folder in folders
                ),
            ]
            for name, command in commands.items()
        ),
        [
            "`spellbayes check --no-cache`, with `real-words = false`",
            *(f"{middle([*SPELLBAYES, 'check', '--no-cache'], folder).seconds:.2f} s" for folder in plain),
        ],
    )


def install():
    environment, folder = scratch(), scratch(PROJECTS[0].unpacked())
    run([sys.executable, "-m", "venv", environment], folder)
    pip = run([environment / "bin/pip", "install", Path.cwd()], folder)
    first, second = (run([environment / "bin/spellbayes", "check"], folder) for _ in range(2))
    table(
        ["`pip install`", "First `check` of tox", "Second"],
        [f"{done.seconds:.2f} s" for done in (pip, first, second)],
    )


def types():
    """Each type's first sample from the tests, repeated to 2,000 lines. The keys go into its middle."""
    titles = {file_type_for(title).name: title for title in reversed(SAMPLES)}
    rows = []
    for name, title in sorted(titles.items()):
        path, lines = title.partition(":")[0], _lengthened(name, unmarked(SAMPLES[title]))
        document, checker = Document("\n".join(lines), Policy(), path), Checker(Policy())
        line, column = next(
            (line, span.start + word.start())
            for line in range(len(lines) // 2, len(lines))
            for span in document.structure.spans(line)
            if span.role is not Role.IDENTIFIER
            and (word := re.search(r"\w", lines[line][span.start : span.end]))
        )
        before, after = lines[line][:column] + "We recieve ", " " + lines[line][column:]
        seconds = []
        for typed in range(len(_TYPED)):
            started = time.process_time()
            document.replace(line, line + 1, [before + _TYPED[:typed] + after])
            findings = checker.findings(document.reading())
            seconds.append(time.process_time() - started)
        assert "recieve" in [finding.word for finding in findings], name
        rows.append([name, ms(median(seconds[1:]))])
    table(["2,000 lines", "CPU time of a keystroke"], *rows)


def _lengthened(name, lines):
    if name == "notebook":
        notebook = json.loads("\n".join(lines))
        notebook["cells"] *= 2000 // json.dumps(notebook["cells"], indent=1).count("\n")
        return json.dumps(notebook, indent=1).split("\n")
    # A copy must end in the state in which the sample starts.
    lines = list(takewhile(lambda line: line != "__DATA__" and " >8 " not in line, lines))
    lines += ["?>"] * (name == "php")
    lines += [""] * (name == "haskell")
    return lines * (2000 // len(lines))


class Editor(Client):
    def __init__(self, root):
        super().__init__(home())
        self.initialize(root)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def keys(self, file, line, column, keys):
        """The median time from a key to its diagnostics, once the server is idle."""
        if file.as_uri() not in self.versions:
            self.open(file)
        time.sleep(1.5)
        times = []
        for at, key in enumerate(keys, column):
            self.messages.clear()
            times.append(timed(lambda at=at, key=key: self.type(file, line, at, key)))
            time.sleep(0.02)
        return median(times)

    def usually(self, request):
        self.messages.clear()
        return median(timed(request) for _ in range(9))


def editor():
    install_peers()
    root = scratch(PROJECTS[0].unpacked())
    texts = {
        "1,000 lines of Python": ("a.py", python_text(1000), _TYPED),
        "10,000 lines of Python": ("b.py", python_text(10_000), _TYPED),
        "Chinese manual": ("c.md", "\n\n".join(chinese_text()).split("\n"), _TYPED_CHINESE),
    }
    columns = []
    for name, lines, typed in texts.values():
        file, where = root / name, extent(0, 7)
        file.write_text("\n".join(["# We recieve and recieve", *lines]), encoding="utf-8")
        started = time.perf_counter()
        with Editor(root) as client:
            client.open(file)
            column = {"Start to first diagnostics": ms(time.perf_counter() - started)}
            column["Keystroke"] = ms(client.keys(file, 0, 24, typed))
            cspell = run(["node", "--input-type=module", "-e", _CSPELL, file.as_uri()], PEERS).output
            column["cspell's engine, for the same"] = ms(float(cspell) / 1e3)
            column["Quick fixes, with fix all"] = ms(
                client.usually(lambda f=file, w=where: client.actions(f, w))
            )
            column["Hover"] = ms(client.usually(lambda f=file: client.hover(f, 0, 7)))
            client.close(file)
            column["Open again"] = ms(timed(lambda f=file: client.open(f)))
            word = {"words": [f"zorblax{name[0]}"], "scope": "project"}
            column["Add a word"] = ms(timed(lambda w=word: client.command("addWords", w)))
            column["Check the workspace"] = ms(timed(lambda: client.command("checkWorkspace")))
            column["Discover its terms"] = ms(
                timed(lambda: client.command("discoverTerms", {"offer": False}))
            )
            time.sleep(1)
            column["Memory"] = f"{megabytes(psutil.Process(client.process.pid)):.0f} MB"
        file.unlink()
        columns.append(column)
    table(["", *texts], *([row, *(column[row] for column in columns)] for row in columns[0]))


def library():
    from spellbayes_lexicon.chinese.checker import ChineseChecker
    from spellbayes_lexicon.chinese.terms import discover
    from spellbayes_lexicon.corrector import Corrector
    from spellbayes_lexicon.english.word_data import read_records
    from spellbayes_lexicon.lexicon import Lexicon
    from spellbayes_lexicon.verdict import Judge

    words = [row[0] for row in random.Random(0).sample(read_records("misspellings"), 3000)]
    corrector, chinese, lines = Corrector(Lexicon.shipped()), ChineseChecker(), chinese_text()
    calls = {
        "Lexicon.knows": corrector.lexicon.knows,
        "Corrector.suggest": corrector.suggest,
        "Judge.assess": Judge(corrector).assess,
    }
    table(
        ["Call", "Time"],
        *(
            [
                f"`{name}`, a misspelling",
                f"{timed(lambda c=call: list(map(c, words))) / len(words) * 1e6:.0f} µs",
            ]
            for name, call in calls.items()
        ),
        [
            "`Lexicon.from_corpus`, 10,000 lines",
            ms(timed(lambda: Lexicon.from_corpus("\n".join(python_text(10_000))))),
        ],
        ["`ChineseChecker.check`, the manual", ms(timed(lambda: chinese.check(lines)))],
        ["`chinese.terms.discover`, the manual", ms(timed(lambda: discover(["\n".join(lines)])))],
    )


def hard():
    """The texts that cost most for their size."""
    root = scratch()
    texts = {
        "A flat list of 20,000 items": (
            "a.py",
            ["NAMES = [", *(f'    "item {n}",' for n in range(20_000)), "]"],
        ),
        "A line of 2 MB": ("a.md", ["It is one long line of words, and it goes on. " * 45_000]),
    }
    rows = []
    for title, (name, lines) in texts.items():
        file = root / name
        file.write_text("\n".join(lines), encoding="utf-8")
        with Editor(root) as client:
            opening = timed(lambda f=file, c=client: c.open(f))
            rows.append([title, ms(opening), ms(client.keys(file, len(lines) // 2, 9, _TYPED))])
        rows[-1].append(ms(middle([*SPELLBAYES, "check", "--no-cache", name], root).seconds))
        file.unlink()
    table(["", "Open", "Keystroke", "`check`"], *rows)


def scale():
    """Whole source packages, all different, without their binary files."""
    folder, size, columns = scratch(), 0, {}
    limits, packages = [25e6, 100e6, 400e6], iter(MANY)
    for limit in limits:
        while size < limit:
            package = next(packages)
            size += _copy_texts(package.unpacked(), folder / package.name)
        runs = (run([*SPELLBAYES, name, "--no-cache"], folder) for name in ("check", "terms"))
        columns[f"{size / 1e6:.0f} MB"] = [f"{done.seconds:.1f} s, {done.megabytes:,.0f} MB" for done in runs]
    table(["", *columns], *zip(("`check`", "`terms`"), *columns.values(), strict=True))


def _copy_texts(source, target):
    size = 0
    for path in source.rglob("*"):
        # Other checkers' settings would exclude files, or stop the run.
        if path.is_file() and "spell" not in path.name and b"\0" not in (data := path.read_bytes()):
            (copy := target / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            size += copy.write_bytes(data)
    return size


if __name__ == "__main__":
    sections = {
        section.__name__: section for section in (batch, install, types, editor, hard, library, scale)
    }
    for name in sys.argv[1:] or list(sections)[:-1]:
        sections[name]()
