from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Document
from spellbayes.checker.rules import Rules


def check(text, path="a.md", evidence=None, **rules):
    """The document, its checker and its findings. Rules that are collections may be given as any."""
    rules = Rules(**{key: type(Rules._field_defaults[key])(value) for key, value in rules.items()})
    document, checker = Document(text, rules, path), Checker(rules, evidence)
    return document, checker, checker.findings(document.reading())


def flagged(text, path="a.md", **rules):
    return [finding.word for finding in check(text, path, **rules)[2]]
