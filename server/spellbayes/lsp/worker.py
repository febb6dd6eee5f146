"""The child process that does one job on a whole workspace, and then ends.

It reads a pickled `Job` from its input, and writes frames: any number of `Step`s, then an `Outcome` or a
`WorkspaceError`. The server keeps that input open, so its end means that the server is gone.
"""

import gc
import os
import pickle
import signal
import threading
from contextlib import suppress

import psutil

from spellbayes.disk.errors import WorkspaceError
from spellbayes.lsp.jobs import FRAME_HEAD, Job, Outcome, Step
from spellbayes.lsp.streams import private_streams
from spellbayes.settings.snapshot import Settings
from spellbayes.workspace.index import Index, open_index
from spellbayes.workspace.project import Project
from spellbayes.workspace.survey import check
from spellbayes.workspace.workers import Workers, cores


def main() -> None:
    incoming, outgoing = private_streams()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    _lower_priority()

    def end_with_server() -> None:
        with suppress(OSError):
            os.read(incoming.fileno(), 1)
        os._exit(1)

    def send(value: object) -> None:
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        outgoing.writelines((len(data).to_bytes(FRAME_HEAD), data))
        outgoing.flush()

    with suppress(EOFError, BrokenPipeError):
        job = pickle.load(incoming)
        threading.Thread(target=end_with_server, daemon=True).start()
        try:
            with (
                Workers(max(cores() - 1, 1), lambda *step: send(Step(*step))) as workers,
                open_index(_project(job), workers) as index,
            ):
                outcome = _do(job, index)
            send(outcome)
        except WorkspaceError as error:
            send(error)
    os._exit(0)  # An orderly end would flush to a server that may be gone, and complain of it.


def _lower_priority() -> None:
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))


def _project(job: Job) -> Project:
    if job.is_lone_file:
        settings = Settings.load(None, job.editor_settings)
        return Project(job.source.parent, settings, (job.source.name,), is_workspace=False)
    return Project(job.source, Settings.load(job.source, job.editor_settings))


def _do(job: Job, index: Index) -> Outcome:
    paths, unreadable = index.select([""])
    terms, findings, coverage = [], 0, ""
    if job.discover:
        from spellbayes.discovery.terms import discover

        discovery = discover(index, paths)
        terms = [found.as_json(found.path) for found in discovery.found]
        findings, coverage = discovery.findings, discovery.coverage()
    reports = check(index, paths) if job.check else []
    version = " ".join(map(index.evidence_version, index.evidence))
    return Outcome(
        dict(index.evidence), version, frozenset(paths), unreadable, reports, terms, findings, coverage
    )
