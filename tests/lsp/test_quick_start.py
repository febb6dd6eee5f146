"""The quick import of lsprotocol gives what the ordinary one does, and finishes only the classes in use."""

import subprocess
import sys

QUICK = "from spellbayes.lsp.quick_start import protocol_converter; protocol_converter()"
ORDINARY = "from lsprotocol.converters import get_converter; get_converter()"
CLASSES = """
import attrs
from lsprotocol import types
classes = {name: kind for name, kind in vars(types).items() if isinstance(kind, type)}
"""


def output(*parts):
    return subprocess.run([sys.executable, "-c", "\n".join(parts)], capture_output=True, check=True).stdout


def test_every_class_has_the_same_fields():
    fields = """
import inspect
for name, kind in classes.items():
    if attrs.has(kind):
        print(name, list(inspect.signature(kind).parameters), [(f.type, f.default) for f in attrs.fields(kind)])
"""
    ordinary = output(ORDINARY, CLASSES, fields)
    assert ordinary.count(b"\n") > 500
    assert output(QUICK, CLASSES, fields) == ordinary


def test_few_classes_are_finished_before_the_first_message():
    count = "print(sum(isinstance(vars(kind).get('__attrs_attrs__'), tuple) for kind in classes.values()))"
    assert int(output(QUICK, "import spellbayes.lsp.server", CLASSES, count)) < 20
