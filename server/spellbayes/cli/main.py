"""Reads the command line and runs the command. Each command's module is imported only when it is run."""

import argparse
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, TextIO

from spellbayes import __version__
from spellbayes.cli.console import FAILED, INTERRUPTED, PIPE_CLOSED, complain
from spellbayes.disk.errors import WorkspaceError, cause

_PATHS = {"bash": "_shtab_compgen_files", "zsh": "_files"}


def main(arguments: Sequence[str] | None = None) -> int:
    _open_closed_streams()
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    # Loading numpy would start a thread for each core, which nothing here uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _run(options)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # Such as a full disk under standard output, or a deleted working directory.
        _silence(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            with suppress(OSError):
                complain(f"{error.filename}: {cause(error)}" if error.filename else cause(error))
        _silence(sys.stderr)
        return PIPE_CLOSED if isinstance(error, BrokenPipeError) else FAILED


def _run(options: argparse.Namespace) -> int:
    try:
        if options.command == "lsp":
            from spellbayes.lsp.main import serve

            return serve()
        gc.disable()  # A run makes many small objects and next to no cycles.
        _set_encodings(is_for_people=getattr(options, "format", "text") == "text")
        status: int = import_module(f"spellbayes.cli.{options.command}").run(options)
        sys.stdout.flush()
        gc.freeze()  # Spares Python a last collection as it ends.
        return status
    except WorkspaceError as error:
        complain(str(error))
        return FAILED


def _open_closed_streams() -> None:
    """After `>&-`, output goes nowhere, rather than into the next file that is opened."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115


def _set_encodings(is_for_people: bool) -> None:
    """A terminal has its own encoding. A pipe or a file gets UTF-8, whatever the system's code page is."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() and is_for_people else "utf-8"
            stream.reconfigure(
                encoding=encoding, errors="backslashreplace", write_through=stream is sys.stderr
            )


def _silence(stream: TextIO) -> None:
    """Python flushes it again as it ends, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Options may stand between paths or words, which argparse does not allow under a subcommand."""
    top = _parser()
    end = arguments.index("--") if "--" in arguments and "explain" not in arguments[:1] else len(arguments)
    before, after = arguments[:end], arguments[end + 1 :]
    options, others = top.parse_known_args([*map(_as_path, before)] if "check" in before[:1] else before)
    operands = getattr(options, "paths", getattr(options, "words", None))
    if operands is not None and not any(other.startswith("-") for other in others):
        operands += [*others, *after]
    elif others or after:
        top.error(f"unrecognized arguments: {' '.join([*others, *after])}")
    return options


def _as_path(argument: str) -> str:
    """pre-commit passes a file such as -notes.md with no `--` before it. Our own options all have two dashes."""
    is_file = argument.startswith("-") and argument not in ("-", "-h") and os.path.lexists(argument)
    return f"./{argument}" if is_file and not re.fullmatch("(?s)--[a-z-]+(?:=.*)?", argument) else argument


def _parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="spellbayes",
        description="A spell checker for code and prose, in English, Chinese and Hunspell's languages.",
        epilog="Exit status: 0 clean, 1 findings, 2 a usage, configuration or read error.",
    )
    top.add_argument("--version", action="version", version=f"spellbayes {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *formats: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if formats:
            added.add_argument(
                "--format", choices=formats, default="text", help="how to print (default: text)"
            )
            added.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
        return added

    check = command("check", "find typos", "text", "json", "sarif", "github")
    _add_path(
        check, "paths", nargs="*", metavar="PATH", help="files, folders, or - for standard input (default: .)"
    )
    check.add_argument(
        "--strict", action="store_true", help="report unknown words too, and fail on every finding"
    )
    _add_path(check, "--stdin-filename", metavar="PATH", help="read standard input as if it were this file")
    check.add_argument(
        "--since", metavar="REV", help="report only on lines that are new since this git revision"
    )
    check.add_argument(
        "--show-skipped", action="store_true", help="list all that is not checked, with reasons"
    )
    fixing = check.add_mutually_exclusive_group()
    fixing.add_argument("--diff", action="store_true", help="print what --fix would change")
    fixing.add_argument("--fix", action="store_true", help="correct near-certain typos in comments and prose")
    fixing.add_argument("--interactive", action="store_true", help="ask what to do about each word")

    terms = command("terms", "discover the project's own words and phrases", "text", "json")
    _add_path(terms, "paths", nargs="*", metavar="PATH", help="files or folders (default: .)")
    terms.add_argument("--all", action="store_true", help="rank every candidate, not only the offered ones")
    terms.add_argument("--length", type=_positive, metavar="N", help="keep terms of N words or characters")
    terms.add_argument("--limit", type=_positive, metavar="N", help="keep the best N terms")
    adding = terms.add_mutually_exclusive_group()
    adding.add_argument("--add", action="store_true", help="add the offered terms to the project's word list")
    adding.add_argument("--interactive", action="store_true", help="ask about each offered term")

    suggest = command("suggest", "correct single words", "text", "json")
    suggest.add_argument(
        "words",
        nargs="*",
        metavar="WORD",
        help="default: lines of word[TAB left[TAB right]] from standard input",
    )
    _add_path(
        suggest, "--corpus", metavar="FILE", help="learn the vocabulary and its frequencies from this text"
    )

    explain = command("explain", "say why a word is known or flagged", "text", "json")
    explain.add_argument("word", metavar="WORD")

    lsp = command("lsp", "run the language server")
    lsp.add_argument("--stdio", action="store_true", help="talk over standard input and output (the default)")

    completion = command("completion", "print a completion script for a shell")
    completion.add_argument("shell", choices=("bash", "zsh", "fish"))
    completion.set_defaults(parser=top)
    return top


def _add_path(command: argparse.ArgumentParser, name: str, **details: Any) -> None:
    """An argument that shells complete with the names of files."""
    vars(command.add_argument(name, **details))["complete"] = _PATHS


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)
