"""Reads the plain JSON of messages. What a handler needs and does not find is the sender's fault."""

from typing import Any, TypeVar

from pygls.exceptions import JsonRpcInvalidParams

from spellbayes.settings.loader import dig

Json = dict[str, Any]
_Value = TypeVar("_Value")


def optional(params: object, path: str, kind: type[_Value]) -> _Value | None:
    """The value at a dotted path, if it is of that kind."""
    value = dig(params, *path.split("."))
    return value if isinstance(value, kind) else None


def required(params: object, path: str, kind: type[_Value]) -> _Value:
    value = optional(params, path, kind)
    if value is None:
        raise JsonRpcInvalidParams(f'"{path}" is missing or not of type {kind.__name__}')
    return value
