"""`check --interactive`, answered through a real terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import closing

import pytest

termios = pytest.importorskip("termios")
LIST = ".spellbayes-words.txt"


class Terminal:
    def __init__(self, folder, *arguments):
        import fcntl

        def own_the_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY)
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        self.screen, far_end = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            **dict.fromkeys(["stdin", "stdout", "stderr"], far_end),
            cwd=folder,
            env=os.environ | {"NO_COLOR": "1", "PYTHONUTF8": "1"},
            start_new_session=True,
            preexec_fn=own_the_terminal,
        )
        os.close(far_end)

    def read(self):
        """All that is shown up to the next prompt, or the end."""
        shown = b""
        while not shown.endswith((b"[q]uit? ", b"and save: ", b"Replace with: ")):
            assert select.select([self.screen], [], [], 60)[0], shown
            try:
                shown += (more := os.read(self.screen, 4096))
            except OSError:
                break
            if not more:
                break
        assert b"Traceback" not in shown, shown.decode()
        return shown.decode()

    def press(self, keys):
        os.write(self.screen, keys.encode())
        return self.read()

    @property
    def status(self):
        return self.process.wait(60)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)


@pytest.fixture
def start(write, tmp_path):
    """Writes files and starts the command. Gives its terminal, and what it shows first."""
    terminals = []

    def start(files, *arguments):
        write(files)
        terminals.append(Terminal(tmp_path, "-m", "spellbayes", "check", "--interactive", *arguments))
        return terminals[-1], terminals[-1].read()

    yield start
    for terminal in terminals:
        terminal.close()


def test_each_answer_covers_every_place_of_its_word(start, tmp_path):
    terminal, shown = start(
        {
            "a.md": "We recieve a mesage. Recieve it, definately.\r\n\r\nIt is seperate from the langauge.\r\n",
            "b.py": 'print("We recieve it")  # and a mesage\n',
        }
    )
    assert '[1/5] "recieve" should be "receive", 3 places in 2 files' in shown
    assert all(place in shown for place in ("a.md:1:4:", "a.md:1:22:", 'b.py:1:11: print("We recieve'))
    assert "Fixed 3 of 3 places" in terminal.press("f\n")
    assert "[2/5]" not in terminal.press("what\n")
    terminal.press("t\n")
    assert "only words" in terminal.press("*/ note\n")
    terminal.press("t\n")
    terminal.press("short note\n")
    terminal.press("a\n")
    terminal.press("s\n")
    shown = terminal.press("1\n")
    assert "Fixed 6 typos and added 1 word, leaving 1 typo in 2 files." in shown
    assert terminal.status == 1
    assert {name: (tmp_path / name).read_bytes() for name in ("a.md", "b.py", LIST)} == {
        "a.md": b"We receive a short note. Receive it, definately.\r\n\r\nIt is seperate from the language.\r\n",
        "b.py": b'print("We receive it")  # and a short note\n',
        LIST: b"definately\n",
    }


def test_another_fix_can_be_chosen_and_a_forbidden_phrase_cannot_be_added(start, tmp_path):
    settings = 'forbid = ["in order to -> so as to, to"]'
    terminal, shown = start({"spellbayes.toml": settings, "a.md": "Run it in order to see.\n"})
    assert ("[1-2] choose" in shown, "[a]dd" in shown) == (True, False)
    terminal.press("a\n")
    terminal.press("2\n")
    assert (terminal.status, (tmp_path / "a.md").read_text()) == (0, "Run it to see.\n")
    assert not (tmp_path / LIST).exists()


def test_names_and_their_mentions_are_never_edited(start, tmp_path):
    code = 'def recieve_data():\n    return globals()["recieve_data"]  # We {} it in recieve_data\n'
    terminal, shown = start({"a.py": code.format("recieve"), "b.py": "def send_mesage():\n    pass\n"})
    assert "(stays: a name)" in shown
    shown = terminal.press("f\n")
    assert shown.endswith("\n[a]dd to the dictionary, [s]kip, [q]uit? ")
    for keys in ("f\n", "t\n", "1\n", "s\n"):
        terminal.press(keys)
    assert (terminal.status, (tmp_path / "a.py").read_text()) == (1, code.format("receive"))
    assert "mesage" in (tmp_path / "b.py").read_text()


@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04", 1), ("q\n", 1)])
def test_ending_early_loses_no_answer(start, tmp_path, keys, status):
    terminal, _ = start({"a.md": "We recieve a mesage, definately.\n"})
    terminal.press("f\n")
    terminal.press("a\n")
    assert "Fixed 1 typo and added 1 word, leaving 1 typo" in terminal.press(keys)
    assert terminal.status == status
    files = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert files == {"a.md": "We receive a mesage, definately.\n", LIST: "mesage\n"}


@pytest.mark.parametrize("command", ["check", "terms"])
def test_ctrl_c_is_heard_even_if_it_comes_before_the_read(write, tmp_path, command):
    # interrupt_main leaves Python as such a signal does: it is noted, and no system call is cut short.
    program = """
import _thread, sys, threading
from spellbayes.cli.main import main
threading.Thread(target=lambda: (open("go").read(), _thread.interrupt_main()), daemon=True).start()
main(sys.argv[1:])
"""
    write({f"{name}.md": "We recieve it from the Zorblax queue. Zorblax is quick.\n" for name in "abc"})
    os.mkfifo(tmp_path / "go")
    with closing(Terminal(tmp_path, "-c", program, command, "--interactive")) as terminal:
        assert "[q]uit" in terminal.read()
        (tmp_path / "go").write_text("")
        assert terminal.status == 0


@pytest.mark.parametrize("answers_before", [0, 1])
def test_a_file_that_changes_meanwhile_is_named_and_left(start, write, tmp_path, answers_before):
    terminal, _ = start(dict.fromkeys(["a.md", "b.md"], "We recieve a mesage.\n"))
    for _ in range(answers_before):
        terminal.press("f\n")
    edited = (tmp_path / "a.md").read_text() + "\nMore.\n"
    write({"a.md": edited})
    for _ in range(2 - answers_before):
        assert "a.md: left alone" in terminal.press("f\n")
    assert terminal.status == 2
    assert [(tmp_path / name).read_text() for name in ("a.md", "b.md")] == [edited, "We receive a message.\n"]


def test_a_word_goes_to_the_nearest_list_that_covers_its_places(start, tmp_path):
    files = {LIST: "", f"pkg/{LIST}": "", "a.md": "We recieve it.\n", "pkg/d/b.md": "We recieve a mesage.\n"}
    terminal, _ = start(files)
    terminal.press("a\n")
    terminal.press("a\n")
    assert terminal.status == 0
    assert [(tmp_path / name).read_text() for name in (LIST, f"pkg/{LIST}")] == ["recieve\n", "mesage\n"]


def test_others_code_stays(start, tmp_path):
    terminal, shown = start(dict.fromkeys(["a.md", "vendor/a.md"], "We recieve it.\n"))
    assert ("stays: others' code" in shown, "Fixed 1 of 2" in terminal.press("f\n")) == (True, True)
    assert (tmp_path / "vendor/a.md").read_text() == "We recieve it.\n"


@pytest.mark.parametrize("arguments", ["-", "--fix", "--format json"])
def test_it_takes_no_option_that_needs_the_terminal_too(run, arguments):
    assert run(f"check --interactive {arguments}")[:2] == (2, b"")
