"""The server's dealings with other processes: the worker that it starts, and the editor that started it."""

import asyncio
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.lsp.jobs import FRAME_HEAD, Job, Outcome, Step

_POLL_SECONDS = 1


async def run_job(job: Job, progress: Callable[[Step], None] | None) -> Outcome:
    """Cancelling this ends the worker. Any failure is a WorkspaceError."""
    # With -P and another working directory, no module of the workspace can be imported. PYTHONPATH may name
    # the workspace too, so a server that does without it starts a worker that does.
    flags = ["-P", *["-E"] * sys.flags.ignore_environment, *["-s"] * sys.flags.no_user_site]
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, *flags, "-c", "from spellbayes.lsp.worker import main; main()"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            cwd=sys.prefix,
        )
    except OSError as error:
        raise WorkspaceError(f"cannot start {sys.executable}: {cause(error)}") from error
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(job))
        while True:
            size = int.from_bytes(await process.stdout.readexactly(FRAME_HEAD))
            frame: Step | Outcome | WorkspaceError = pickle.loads(await process.stdout.readexactly(size))
            if isinstance(frame, Outcome):
                return frame
            if isinstance(frame, WorkspaceError):
                raise frame
            if progress:
                progress(frame)
    except asyncio.IncompleteReadError:
        raise WorkspaceError(
            f"{job.source}: the process that was reading it ended early; see the log"
        ) from None
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            process.kill()
        raise
    finally:
        process.stdin.close()  # This ends a worker that has answered.
        await process.communicate()


async def has_ended(pid: int) -> bool:
    """Waits for the end of a process. False, soon, for one that we cannot see, as from inside a container."""
    await asyncio.sleep(_POLL_SECONDS / 4)  # The first diagnostics do not wait for this import.
    import psutil

    try:
        process = psutil.Process(pid)
    except (psutil.Error, ValueError, OverflowError):
        return False
    with suppress(psutil.NoSuchProcess):
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(_POLL_SECONDS)
    return True
