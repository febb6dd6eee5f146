"""Formats, and streams that are closed, full or in another encoding."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

TYPO = "We recieve it.\n"
COMMAND = [sys.executable, "-m", "spellbayes"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


def sarif(run, **more):
    (only,) = json.loads(run("check --format sarif", **more).output)["runs"]
    return only


def test_sarif_has_all_that_github_requires(run, write, tmp_path):
    write({".git/HEAD": "", "doc/a b%.md": "😀 " + TYPO})
    log = sarif(run, cwd=tmp_path / "doc")
    (result,) = log["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "doc/a%20b%25.md", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 1, "startColumn": 6, "endLine": 1, "endColumn": 13},
    }
    assert (result["ruleId"], result["level"], [*log["originalUriBaseIds"]]) == (
        "spelling",
        "error",
        ["%SRCROOT%"],
    )
    rules = log["tool"]["driver"]["rules"]
    assert {"spelling", "file-name"} <= {rule["id"] for rule in rules}
    for key in ("shortDescription", "fullDescription", "help"):
        assert all(0 < len(rule[key]["text"]) <= 1024 for rule in rules)


def test_fingerprints_are_distinct_and_outlast_other_edits(run, write):
    def fingerprints(text):
        write({"a.md": text})
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in sarif(run)["results"]]

    before = fingerprints(f"{TYPO}\n{TYPO}\nWe recieve a mesage.\n")
    assert len(set(before)) == 4
    assert fingerprints(f"A new mesage here.\n\n {TYPO}\n{TYPO}\nWe recieve a mesage.\n")[1:] == before


@pytest.mark.parametrize("mark", [".git/HEAD", "spellbayes.toml", "GITHUB_WORKSPACE"])
def test_annotations_start_at_the_top_of_the_checkout(run, write, tmp_path, mark):
    write({mark: "", "pkg/doc/a.md": TYPO, "pkg/.spellbayes-words.txt": ""})
    environment = {mark: str(tmp_path)} if mark.isupper() and "/" not in mark else {}
    done = run("check --format github", cwd=tmp_path / "pkg/doc", **environment)
    assert done.output.startswith("::error file=pkg/doc/a.md,line=1,col=4,endLine=1,endColumn=11,")


def test_a_doubtful_typo_is_counted_in_text_and_a_warning_elsewhere(run, write):
    write({"a.md": "A red zorblax has the valeu.\n", "spellbayes.toml": "fail-from = 1"})
    done = run("check a.md")
    assert done == (0, b"", f"Found no typos in 1 file. --strict also shows 1 doubtful typo.{os.linesep}")
    assert [(r["word"], r["kind"], r["fails"]) for r in run("check --format json").records] == [
        ("valeu", "typo", False)
    ]
    assert run("check --format github").output.startswith("::warning ")
    assert [result["level"] for result in sarif(run)["results"]] == ["warning"]


@posix_only
def test_users_text_stays_text_in_every_format(run, write):
    write({"a,b\n::error \x1b[2Jx%.md": "We recieve \x1b[2J it.\u2028\n"})
    assert run("check --format github").output == (
        "::error file=a%2Cb%0A%3A%3Aerror ?[2Jx%25.md,line=1,col=4,endLine=1,endColumn=11,title=spellbayes typo::"
        '"recieve" should be "receive"\n'
    )
    for name in ("text", "json", "sarif"):
        output = run("check --format", name).output
        assert "\x1b" not in output
        assert not any(line.startswith("::") for line in output.splitlines())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_pipe_gets_utf_8_whatever_the_code_page(run, write, encoding):
    write({"a.md": "卷 " + TYPO})
    done = run("check a.md 积.md", PYTHONUTF8="0", PYTHONIOENCODING=encoding)
    assert ("卷 We recieve" in done.output, "积.md" in done.errors) == (True, True)


@posix_only
@pytest.mark.parametrize("closing", [">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize("options", ["--format json", "--diff"])
def test_closed_streams_leave_the_exit_status(write, tmp_path, closing, options):
    write({"a.md": TYPO})
    command = ["sh", "-c", f'"$@" check {options} {closing}', "sh", *COMMAND]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr, b" typo in 1 file" in done.stdout) == (
        1,
        False,
        False,
    )


@posix_only
@pytest.mark.parametrize("arguments", ["terms --add", "check --fix", "check --diff", "suggest teh"])
def test_a_reader_that_has_gone_loses_no_work(write, tmp_path, arguments):
    verbs = ["starts early", "holds data", "can fail", "was added"]
    write({f"{n}.md": f"The Zorblax {verb}.\n" for n, verb in enumerate(verbs)})
    write({"a.md": f'{TYPO}\nSay "definately".\n'})
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *arguments.split()], cwd=tmp_path, stdout=writing, stderr=writing)
    os.close(writing)
    assert done.returncode == 141
    assert (tmp_path / ".spellbayes-words.txt").exists() == ("--add" in arguments)
    assert ("receive" in (tmp_path / "a.md").read_text()) == ("--fix" in arguments)


@posix_only
def test_a_closed_pipe_and_ctrl_c_end_quietly(write, tmp_path):
    write({"a.md": TYPO * 5000})
    for stop, status in ((lambda p: p.stdout.close(), 141), (lambda p: p.send_signal(signal.SIGINT), 130)):
        with subprocess.Popen(
            [*COMMAND, "check"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # A shell's background job ignores Ctrl-C, and so would its children.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            process.stdout.readline()
            stop(process)
            assert (process.communicate(timeout=60)[1], process.returncode) == (b"", status)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")
def test_output_that_cannot_be_written_is_an_error(write, tmp_path):
    write({"a.md": TYPO})
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*COMMAND, "check"], cwd=tmp_path, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"error: No space left on device\n")


def test_a_file_whose_name_starts_with_a_dash_is_a_file(run, write, tmp_path):
    write(dict.fromkeys(["-notes.md", "-help.md", "--old.md", "--fix"], TYPO))
    names = ["-notes.md", "-help.md", "--old.md"]
    assert run("check --format json --strict", *names).column("path") == names
    assert run("check --format json a.md --", "--fix", *names).column("path") == ["--fix", *names]
    assert (tmp_path / "-notes.md").read_text() == TYPO


def test_the_hooks_take_every_name_for_a_file(run, write, tmp_path):
    names = ["-notes.md", "--diff"]
    write(dict.fromkeys(names, 'Say "definately".\n'))
    for hook in yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()):
        done = run(hook["entry"].removeprefix("spellbayes"), *hook["args"], *names)
        assert (done.status, "2 typos in 2 files" in done.errors) == (1, True)
