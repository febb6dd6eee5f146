"""The words and leads of every file of a project, and the evidence that they add up to."""

import os
import stat
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Evidence, Leads
from spellbayes.detectors.registry import DETECTORS
from spellbayes.disk.errors import cause
from spellbayes.syntax.generated import reason_in_name
from spellbayes.workspace.cache import Cache, digest
from spellbayes.workspace.project import Project
from spellbayes.workspace.runner import Runner
from spellbayes.workspace.screening import SECTION, Screened, screen_files
from spellbayes.workspace.walking import walk
from spellbayes.workspace.workers import Workers
from spellbayes_lexicon.corrector import Usage


@dataclass
class Index:
    """A project's files as they were when `open_index` looked at them."""

    project: Project
    runner: Runner
    paths: list[str] = field(default_factory=list)
    """The files that give the evidence, in order."""
    policies: dict[str, Policy] = field(default_factory=dict)
    files: dict[str, Screened] = field(default_factory=dict)
    usage: Usage = Usage({}, 0)  # noqa: RUF009
    walk_errors: list[str] = field(default_factory=list)

    @cached_property
    def root(self) -> str:
        """With a separator at its end."""
        return os.path.join(self.project.root, "")

    @cached_property
    def evidence(self) -> Evidence:
        """Each detector's is gathered when it is first asked for."""
        return _Evidence(self)

    def evidence_version(self, detector: str) -> str:
        """Changes whenever that detector's evidence may have."""
        return self._versions.get(detector, "")

    def leads(self, detector: str, paths: Iterable[str]) -> dict[str, Leads]:
        return {path: leads for path in paths if (leads := self.files[path].leads.get(detector))}

    def has(self, path: str) -> bool:
        return path in self.files

    def size(self, paths: Iterable[str]) -> int:
        return sum(self.files[path].stamp.size for path in paths)

    def select(self, targets: Sequence[str]) -> tuple[list[str], list[str]]:
        """The readable files in or at the targets, in order, and a message for all that cannot be read."""
        found: list[str] = []
        errors: list[str] = []
        for target in targets:
            prefix = os.path.join(self.root + target, "").replace("/", os.sep)
            errors += [e for e in self.walk_errors if e.startswith((prefix, prefix[:-1] + ":"))]
            if not target:
                found += self.paths
            elif target in self.files:
                found.append(target)
            elif below := self.paths[
                bisect_left(self.paths, target + "/") : bisect_left(self.paths, target + "0")
            ]:
                found += below
            else:  # What git ignores gives no evidence, but is checked when it is asked for by name.
                extra = _listed(self, target, errors)
                self.policies |= extra
                self.files |= screen_files(self.runner, self.root, extra, is_cached=False)
                found += extra
        found = list(dict.fromkeys(found))
        errors += [self.files[path].error for path in found if self.files[path].error]
        return [path for path in found if not self.files[path].error], list(dict.fromkeys(errors))

    @cached_property
    def _versions(self) -> dict[str, str]:
        files = self.files
        return {
            kind.name: _version({path: files[path] for path in own})
            for kind in DETECTORS
            if (own := self.leads(kind.name, self.paths))
        }


class _Evidence(Mapping[str, Any]):
    def __init__(self, index: Index) -> None:
        self._index = index

    def __getitem__(self, name: str) -> Any:
        index = self._index
        if not (version := index.evidence_version(name)):
            raise KeyError(name)
        gather = next(kind.gather for kind in DETECTORS if kind.name == name)
        return index.runner.remember(
            f"evidence-{name}", version, lambda: gather(index.leads(name, index.paths), index.usage)
        )

    def __iter__(self) -> Iterator[str]:
        return (kind.name for kind in DETECTORS if self._index.evidence_version(kind.name))

    def __len__(self) -> int:
        return len(list(iter(self)))


@contextmanager
def open_index(project: Project, workers: Workers, use_cache: bool = True) -> Iterator[Index]:
    """Files that the cache has as they are now are not read again. The cache is written at the end."""
    root = os.path.join(project.root, "")
    is_worth_keeping = use_cache and any(os.path.isdir(root + path) for path in project.scope)
    index = Index(project, Runner(workers, Cache(repr((root, project.scope)) if is_worth_keeping else None)))
    for top in project.scope:
        index.policies |= _listed(index, top, index.walk_errors)
    index.paths = sorted(index.policies)
    before = {path: screened for path, (_, screened) in index.runner.kept(SECTION).items()}
    index.files = screen_files(index.runner, root, index.policies)
    index.usage = index.runner.remember("usage", _version(index.files), lambda: _usage(index, before))
    yield index
    index.runner.save()


def _listed(index: Index, top: str, errors: list[str]) -> dict[str, Policy]:
    place = index.root + top
    if os.path.isdir(place):
        below, failures = walk(index.project.root / top)
        errors += failures
        paths = [f"{top}/{path}" for path in below] if top else below
    else:
        try:
            paths = [top] if stat.S_ISREG(os.stat(place).st_mode) else []
        except OSError as error:
            errors.append(f"{place}: {cause(error)}")
            return {}
    policy_for = index.project.settings.policy_for
    return {path: policy for path in paths if not reason_in_name(path) and (policy := policy_for(path))}


def _usage(index: Index, before: Mapping[str, Screened]) -> Usage:
    """Counts only the files that have changed, if the cache has the counts of the files as they were before."""
    version, usage = index.runner.kept("usage").get("", ("", None))
    files: Counter[str] = Counter()
    if usage and version == _version(before):
        files.update(usage.files)
    else:
        before = {}
    for path, screened in index.files.items():
        if before.get(path) is not screened:
            files.update(screened.words.split())
    for path, screened in before.items():
        if index.files.get(path) is not screened:
            for word in screened.words.split():
                files[word] -= 1
                if not files[word]:
                    del files[word]
    return Usage(dict(files), files.total())


def _version(files: Mapping[str, Screened]) -> str:
    return digest(*sorted(screened.version for screened in files.values() if screened.version))
