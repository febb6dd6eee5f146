"""What `workspace/executeCommand` does. A failure that the user can mend is shown, and answered with null."""

from collections.abc import Awaitable, Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import attrs
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from spellbayes.detectors.findings import counted
from spellbayes.disk.errors import WorkspaceError
from spellbayes.fixing.ignoring_here import ignore_here
from spellbayes.lsp import dictionaries
from spellbayes.lsp.connection import Json
from spellbayes.lsp.dictionaries import WordList
from spellbayes.lsp.folders import Folder
from spellbayes.lsp.keys import finding_at
from spellbayes.lsp.rendering import switched_on
from spellbayes.lsp.session import Session
from spellbayes.settings.names import PROJECT_LIST
from spellbayes.settings.wordlists import user_list
from spellbayes_lexicon.discovery.term import Status

_TERMS_NAMED = 8


class Command(StrEnum):
    """The commands that docs/editors.md describes."""

    ADD_WORDS = "spellbayes.addWords"
    DISCOVER_TERMS = "spellbayes.discoverTerms"
    CHECK_WORKSPACE = "spellbayes.checkWorkspace"
    DICTIONARY_URI = "spellbayes.dictionaryUri"
    RENAME = "spellbayes.rename"
    IGNORE_HERE = "spellbayes.ignoreHere"


@attrs.define
class _Argument:
    """The keys of all commands."""

    uri: str | None = None
    scope: WordList | None = None
    words: Any = None  # The converter would make a list of strings out of nearly anything.
    offer: bool | None = None
    near_misses: bool = False
    old_name: str = ""
    new_name: str = ""
    version: int | None = None
    range: types.Range | None = None


class _Offer(NamedTuple):
    terms: Sequence[Json]
    coverage: str


class _Call(NamedTuple):
    session: Session
    argument: _Argument
    progress_token: types.ProgressToken | None


async def execute(session: Session, params: types.ExecuteCommandParams) -> object:
    name, given = params.command, next(iter(params.arguments or ()), None) or {}
    if name not in _HANDLERS or not isinstance(given, dict):
        raise JsonRpcInvalidParams(f"{name} takes one object" if name in _HANDLERS else f"no command {name}")
    call = _Call(session, session.editor.connection.read_as(_Argument, given), params.work_done_token)
    return await _showing_failure(session, _HANDLERS[name](call))


async def _showing_failure(session: Session, work: Awaitable[object]) -> object:
    try:
        return await work
    except WorkspaceError as error:
        session.editor.show(str(error), types.MessageType.Error)
        return None


async def _add_words(call: _Call) -> Json:
    words = call.argument.words
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise JsonRpcInvalidParams('"words" must be a list of strings')
    root = None
    if _dictionary(call) is WordList.PROJECT and not (root := _root(call)):
        raise WorkspaceError("no project's dictionary applies here; open a file of the project first")
    return {"added": await dictionaries.add(call.session, words, root)}


async def _dictionary_uri(call: _Call) -> str | None:
    path = user_list() if _dictionary(call) is WordList.USER else dictionaries.project_list(_root(call))
    return path.as_uri() if path else None


async def _rename(call: _Call) -> None:
    """A client that can rename keeps this command to itself."""
    old, new = call.argument.old_name, call.argument.new_name
    call.session.editor.show(
        f'"{old}" should be "{new}". Other code may use this name, so change it with your editor\'s rename.'
    )


async def _ignore_here(call: _Call) -> None:
    buffer, where = call.session.buffers.get(call.argument.uri or ""), call.argument.range
    if buffer and where and buffer.version == call.argument.version and (checked := buffer.check()):
        place = buffer.text.encoding.point(buffer.text.lines, where.start)
        finding = finding_at(checked.findings, place)
        if finding and (edit := ignore_here(checked.document, finding)):
            await call.session.editor.apply("Ignore here", buffer.file_edits([edit]))
            return
    raise WorkspaceError("the text has changed meanwhile, so nothing was ignored")


async def _check_workspace(call: _Call) -> Json:
    session, folders = call.session, _folders(call)
    problems: list[str] = []
    typos = doubtful = files = 0
    async with session.editor.progress("Checking spelling", call.progress_token) as progress:
        for folder in folders.values():
            outcome = await session.indexer.run(folder, progress, check=True)
            problems += outcome.unreadable
            for report in session.reports_to_show(folder, outcome).values():
                findings = switched_on(report.findings, folder.settings.display_for(report.path))
                sure = sum(finding.fails for finding in findings)
                typos, doubtful, files = typos + sure, doubtful + len(findings) - sure, files + bool(sure)
                problems += [f"{report.path}: {problem}" for problem in report.problems]
    for problem in problems:
        session.editor.log(problem)
    if problems:
        more = f" (and {len(problems) - 1:,} more in the log)" if len(problems) > 1 else ""
        session.editor.show(f"not everything was checked: {problems[0]}{more}", types.MessageType.Warning)
    return {"typos": typos, "files": files, "doubtful": doubtful}


async def _discover_terms(call: _Call) -> Json:
    session, folders = call.session, _folders(call)
    wanted = (Status.OFFERED, Status.NEAR_MISS) if call.argument.near_misses else (Status.OFFERED,)
    terms: list[Json] = []
    offered: dict[Path, _Offer] = {}
    findings = 0
    async with session.editor.progress("Discovering terms", call.progress_token) as progress:
        for root, folder in folders.items():
            outcome = await session.indexer.run(folder, progress, discover=True)
            own = [term for term in outcome.terms if term["status"] == Status.OFFERED]
            offered[root] = _Offer(own, outcome.coverage)
            findings += outcome.findings
            for term in (term for term in outcome.terms if term["status"] in wanted):
                term["example"]["uri"] = (root / term["example"]["path"]).as_uri()
                terms.append(term)
    if call.argument.offer is not False:
        session.editor.connection.spawn(_offer_each(session, offered))
    if len(folders) > 1:
        terms.sort(key=lambda term: (term["status"] != Status.OFFERED, -term["removes"], -term["score"]))
    return {"terms": terms, "findings": findings}


async def _offer_each(session: Session, offered: dict[Path, _Offer]) -> None:
    if not any(offer.terms for offer in offered.values()):
        session.editor.show("found no new terms")
    for root, (terms, coverage) in offered.items():
        if terms:
            await _showing_failure(session, _offer(session, root, terms, coverage))


async def _offer(session: Session, root: Path, terms: Sequence[Json], coverage: str) -> None:
    editor, words = session.editor, [term["term"] for term in terms]
    some = ", ".join(words[:_TERMS_NAMED]) + ", …" * (len(terms) > _TERMS_NAMED)
    question = f"Add {counted(len(terms), 'term')} to {root.name}/{PROJECT_LIST}? {some}"
    question += f" ({coverage})" * bool(coverage)
    choices = ["Add all", "Review", "Not now"] if editor.abilities.applies_edits else ["Add all", "Not now"]
    match await editor.ask(question, choices, if_unable="Review"):
        case "Add all":
            added = await dictionaries.add(session, words, root)
            editor.show(f"added {counted(len(added), 'term')} to {root.name}/{PROJECT_LIST}")
        case "Review":
            await dictionaries.review(session, terms, root)


def _dictionary(call: _Call) -> WordList:
    if call.argument.scope is None:
        raise JsonRpcInvalidParams('"scope" must be "project" or "user"')
    return call.argument.scope


def _in_question(call: _Call) -> dict[Path, Folder]:
    """The workspace of the argument's `uri`; without one the editor's folders, or else its files' workspaces."""
    folders = call.session.folders
    if uri := call.argument.uri:
        chosen = [folders.locate(uri).folder]
    else:
        chosen = [folder for folder in folders.of_editor.values() if folder.can_be_indexed] or list(folders)
    return {folder.root: folder for folder in chosen if folder.root}


def _root(call: _Call) -> Path | None:
    """Of several workspaces, the first is meant."""
    return next(iter(_in_question(call)), None)


def _folders(call: _Call) -> dict[Path, Folder]:
    call.session.reload_changed_settings()
    if folders := {root: folder for root, folder in _in_question(call).items() if folder.can_be_indexed}:
        return folders
    raise WorkspaceError("there is no workspace to read; open a project's folder")


_HANDLERS: dict[str, Callable[[_Call], Awaitable[object]]] = {
    Command.ADD_WORDS: _add_words,
    Command.DISCOVER_TERMS: _discover_terms,
    Command.CHECK_WORKSPACE: _check_workspace,
    Command.DICTIONARY_URI: _dictionary_uri,
    Command.RENAME: _rename,
    Command.IGNORE_HERE: _ignore_here,
}
