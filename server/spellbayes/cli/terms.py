"""`spellbayes terms`"""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from spellbayes.cli import inputs
from spellbayes.cli.console import (
    BOLD,
    CLEAN,
    DIM,
    FAILED,
    answer_to,
    print_json,
    printable,
    show_progress,
    styled,
    tell,
    width,
)
from spellbayes.detectors.findings import counted
from spellbayes.discovery.discovered import Discovered, Discovery, excerpt
from spellbayes.discovery.terms import audit, discover
from spellbayes.disk.errors import WorkspaceError
from spellbayes.settings.names import PROJECT_LIST
from spellbayes.settings.wordlists import add_words, read_words
from spellbayes.workspace.index import Index
from spellbayes.workspace.project import Project, projects_of
from spellbayes.workspace.workers import Workers
from spellbayes_lexicon.discovery.term import Group, Status

_EXAMPLE_WIDTH = 60
_GROUP_TITLES = {Group.TERMS: "Terms", Group.PEOPLE: "People", Group.OTHER: "The rest"}


def run(options: Namespace) -> int:
    status = CLEAN
    with Workers(progress=show_progress) as workers:
        for project, targets in projects_of(options.paths or ["."]):
            word_list = _word_list(project, options) if options.add or options.interactive else None
            with inputs.open_index(project, workers, options, targets) as index:
                paths, errors = index.select(targets)
                inputs.complain_of(errors)
                status = FAILED if errors else status
                discovery = discover(index, paths, options.all)
                _audit(index)
            _present(project, discovery, word_list, options)
    return status


def _present(project: Project, discovery: Discovery, word_list: Path | None, options: Namespace) -> None:
    found = [d for d in discovery.found if options.length in (None, d.term.length)]
    shown = [d for d in found if options.all or d.term.status is Status.OFFERED][: options.limit]
    offered = [d for d in shown if d.term.status is Status.OFFERED]
    repeated_typos = [d for d in found if d.term.status is Status.NEAR_MISS and d.term.fix]
    if options.interactive:
        offered = _ask(project, offered)
    # The list is written first, since the reader of a pipe may not wait for the end of the table.
    added = add_words(word_list, [d.term.term for d in offered], inside=word_list.parent) if word_list else []
    if options.format == "json" and not options.interactive:
        print_json(d.as_json(inputs.shown_path(project, d.path)) for d in shown)
    elif not options.interactive:
        _print_groups(project, shown, options.all)
        if repeated_typos and not options.all:
            print("\nHeld back, as likely repeated typos:")
            _print_table(
                project, "Word", sorted(repeated_typos, key=lambda d: -d.term.count)[: options.limit], False
            )
    if word_list:
        tell(f"Added {counted(len(added), 'term')} to {inputs.shown_path(project, str(word_list))}.")
    elif offered:
        coverage = discovery._replace(found=offered).coverage()
        tell(f"Offered {counted(len(offered), 'term')}{f': {coverage}' * bool(coverage)}.")
        tell("Accept them with --add, the first N with --add --limit N, or one by one with --interactive.")
    else:
        tell("No new terms to offer.")


def _word_list(project: Project, options: Namespace) -> Path:
    if project.is_workspace:
        return project.word_list(project.settings.focus)
    folder = project.root / project.scope[0]
    is_too_wide = not options.paths and folder in (Path.home(), folder.parent)
    if len(project.scope) > 1 or not os.path.isdir(folder) or is_too_wide:
        raise WorkspaceError(
            "there is no workspace here to add terms to; name the one folder that should be it"
        )
    return folder / PROJECT_LIST


def _print_groups(project: Project, shown: Sequence[Discovered], with_status: bool) -> None:
    groups = {title: [d for d in shown if d.term.group is group] for group, title in _GROUP_TITLES.items()}
    for at, title in enumerate(filter(groups.__getitem__, groups)):
        print(end="\n" * bool(at))
        _print_table(project, title, groups[title], with_status)


def _print_table(project: Project, title: str, found: Sequence[Discovered], with_status: bool) -> None:
    names = [printable(f"{d.term.term} -> {d.term.fix}" if d.term.fix else d.term.term) for d in found]
    if not names:
        return
    column = max(map(width, [title, *names]))
    print(styled(f"{title:{column}}  Findings  Count  Files  {'Status     ' * with_status}Example", BOLD))
    for name, discovered in zip(names, found, strict=True):
        term = discovered.term
        figures = f"{term.removes:8}  {term.count:5}  {term.files:5}  " + f"{term.status:11}" * with_status
        print(f"{name}{' ' * (column - width(name))}  {figures}{_example(project, discovered)}")


def _example(project: Project, discovered: Discovered) -> str:
    text = excerpt(discovered.text, discovered.term.term, _EXAMPLE_WIDTH)
    place = f"{inputs.shown_path(project, discovered.path)}:{discovered.term.example[1] + 1}:"
    return f"{styled(printable(place), DIM)} {printable(text)}"


def _ask(project: Project, offered: Sequence[Discovered]) -> list[Discovered]:
    """The terms that the user says yes to. Ctrl-C and the end of the input count as quitting."""
    accepted: list[Discovered] = []
    with suppress(EOFError, KeyboardInterrupt):
        for at, discovered in enumerate(offered):
            answer = _ask_about(project, discovered, f"[{at + 1}/{len(offered)}]")
            if answer in ("a", "q"):
                return [*accepted, *offered[at:]] if answer == "a" else accepted
            if answer == "y":
                accepted.append(discovered)
    return accepted


def _ask_about(project: Project, discovered: Discovered, number: str) -> str:
    """The first letter of the answer."""
    term = discovered.term
    usage = f"{counted(term.count, 'time')} in {counted(term.files, 'file')}"
    print(f"\n{number} {styled(printable(term.term), BOLD)}, {usage}")
    print(f"  {_example(project, discovered)}")
    answer = ""
    while answer not in ("y", "n", "a", "q"):
        answer = answer_to("  Add it? [y]es, [n]o, [a]ll the rest, [q]uit and save: ").strip().lower()[:1]
    return answer


def _audit(index: Index) -> None:
    stale = list(audit(index, read_words(index.project.word_list(index.project.settings.focus))))
    unused = [entry for entry, fix in stale if fix is None]
    typos = [f"{entry} ({fix}?)" for entry, fix in stale if fix]
    for entries, fault in ((unused, "No longer used"), (typos, "Likely typos")):
        if entries:
            tell(f"{fault} in {PROJECT_LIST}: {', '.join(entries)}")
