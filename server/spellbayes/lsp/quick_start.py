"""Imports lsprotocol in a quarter of the time, by finishing each of its classes when it is first used.

attrs compiles the methods of all 554 classes as they are imported, and the converter then resolves their
types. That is 290 ms of CPU time, more than all the rest of the start, for the 60 to 150 that an editor needs.
This way it is 45 ms, and half a millisecond for each class in use.

It rests on how lsprotocol's generated module is written, so pyproject.toml allows only the release that
tests/lsp/test_quick_start.py has compared with an ordinary import.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import attrs
import cattrs


def protocol_converter() -> cattrs.Converter:
    """lsprotocol's converter. Call this before anything else imports lsprotocol or pygls, or nothing is saved."""
    with _replaced(attrs, "define", _postponed):
        types = import_module("lsprotocol.types")
    with _replaced(types, "ALL_TYPES_MAP", {}):  # The converter would resolve every class in it.
        converter: cattrs.Converter = import_module("lsprotocol.converters").get_converter()
    return converter


def _postponed(kind: Any) -> Any:
    """The class is finished when an instance is made, or when attrs or cattrs ask for its fields."""

    def initialize(self: object, *arguments: object, **named: object) -> None:
        _finish(kind).__init__(self, *arguments, **named)

    kind.__init__, kind.__attrs_attrs__ = initialize, _FIELDS_ON_DEMAND
    return kind


class _FieldsOnDemand:
    def __get__(self, instance: object, kind: Any) -> object:
        return _finish(kind).__attrs_attrs__


_FIELDS_ON_DEMAND = _FieldsOnDemand()


def _finish(kind: Any) -> Any:
    del kind.__init__, kind.__attrs_attrs__
    # Slots would make a new class, and the old one is referred to already.
    return attrs.resolve_types(attrs.define(kind, slots=False))


@contextmanager
def _replaced(module: object, name: str, value: object) -> Iterator[None]:
    original = getattr(module, name)
    setattr(module, name, value)
    try:
        yield
    finally:
        setattr(module, name, original)
