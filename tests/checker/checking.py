from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy


def check(text, path="a.md", evidence=None, **policy):
    """The document, its checker and its findings. Policy that are collections may be given as any."""
    policy = Policy(**{key: type(Policy._field_defaults[key])(value) for key, value in policy.items()})
    document, checker = Document(text, policy, path), Checker(policy, evidence)
    return document, checker, checker.findings(document.reading())


def flagged(text, path="a.md", **policy):
    return [finding.word for finding in check(text, path, **policy)[2]]
