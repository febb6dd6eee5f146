"""Renaming every local of real modules at once leaves their bytecode as it was."""

import inspect
import re
from importlib import import_module

import pytest

from spellbayes.fixing.autofix import apply
from spellbayes.fixing.edits import Edit
from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import read
from spellbayes.syntax.scopes.request import Obstacle, RenameRequest
from spellbayes.text.spans import Role

# Each variable gets a name of its own, which sorts where the old one did, as closures' cells must.
SUFFIX = re.compile(r"00_\d+$")


def meaning(code):
    by_name = code.co_varnames[code.co_posonlyargcount : code.co_argcount + code.co_kwonlyargcount]
    constants = [meaning(one) if inspect.iscode(one) else one for one in code.co_consts]
    return (
        code.co_code,
        code.co_names,
        by_name,
        [SUFFIX.sub("", name) for name in code.co_varnames],
        constants,
    )


@pytest.mark.parametrize("module", ["textwrap", "heapq", "fnmatch", "functools", "json.encoder"])
def test_the_bytecode_stays(module):
    text = inspect.getsource(import_module(module))
    lines, edits = text.split("\n"), {}
    structure = read(file_type_of("a.py"), lines)
    for row, line in enumerate(lines):
        for start, end, role in structure.spans(row):
            if role is Role.IDENTIFIER and (row, start) not in edits:
                old = line[start:end]
                found = structure.rename(RenameRequest((row, start), old, f"{old}00_{len(edits)}", {}.get))
                edits |= {} if isinstance(found, Obstacle) else {edit[:2]: Edit(*edit) for edit in found}
    assert len(edits) > 50
    assert meaning(compile(apply(text, [*edits.values()]), "", "exec")) == meaning(compile(text, "", "exec"))
