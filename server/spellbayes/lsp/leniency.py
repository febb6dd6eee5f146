"""Makes lsprotocol's converter forgive what does not concern us.

Editors are older or newer than lsprotocol, and pass on what other servers have sent. One odd capability must
not fail `initialize`, nor another server's diagnostic our quick fixes.
"""

from collections.abc import Callable, Sequence
from types import NoneType
from typing import Any, get_args

import attrs
import cattrs
from lsprotocol import types


def make_lenient(converter: cattrs.Converter) -> cattrs.Converter:
    def or_none(value: object, kind: Any) -> Any:
        try:
            return None if value is None else converter.structure(value, kind)
        except (cattrs.BaseValidationError, TypeError, ValueError):
            return None

    def optional_part(kind: Any) -> Callable[[object, object], Any]:
        part = get_args(kind)[0]
        return lambda value, _: or_none(value, part)

    def readable_diagnostics(values: Sequence[object], _: object) -> list[types.Diagnostic]:
        return [found for value in values if (found := or_none(value, types.Diagnostic))]

    attrs.validators.set_disabled(True)  # They refuse, for one, a column of 2**32 - 1 for the end of a line.
    converter.register_structure_hook_factory(_is_optional_part, optional_part)
    diagnostics = attrs.fields(types.CodeActionContext).diagnostics.type
    converter.register_structure_hook_func(lambda kind: kind == diagnostics, readable_diagnostics)
    return converter


def _is_optional_part(kind: Any) -> bool:
    """Whether it is one of the protocol's classes or enumerations, or None."""
    match get_args(kind):
        case (type() as part, last):
            return last is NoneType and part.__module__ == types.__name__
    return False
