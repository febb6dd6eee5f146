"""The one kind of failure that front ends show as it is."""


class WorkspaceError(Exception):
    """The message is for the user: it names the file and the cause."""


def cause(error: Exception) -> str:
    """An error's reason on one line, without the number and path that the system puts around it."""
    return getattr(error, "strerror", None) or " ".join(str(error).split())
