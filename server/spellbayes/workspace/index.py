"""The words and leads of every file of a project, and the evidence that they add up to."""

import os
from bisect import bisect_left
from collections import Counter, defaultdict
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
from spellbayes.workspace.listing import list_files
from spellbayes.workspace.project import Project
from spellbayes.workspace.runner import Runner
from spellbayes.workspace.screening import FILES_SECTION, Screened, screen_files
from spellbayes.workspace.workers import Workers
from spellbayes_lexicon.corrector import Usage


@dataclass
class Index:
    """A project's files as they were when `open_index` looked at them."""

    project: Project
    runner: Runner
    words_only: bool = False
    """Whether it is only for questions about single words and terms, and so not for a check."""
    paths: list[str] = field(default_factory=list)
    """The files that give the evidence, in order."""
    policies: dict[str, Policy] = field(default_factory=dict)
    files: dict[str, Screened] = field(default_factory=dict)
    usage: Usage = Usage({}, 0)  # noqa: RUF009
    unread: dict[str, str] = field(default_factory=dict)
    """The listed paths that are not in `files`, each with the reason. It is empty where the settings have one."""
    repositories: list[str] = field(default_factory=list)
    """In a project that lies in no repository: those that it holds, each with a slash at its end."""
    listing_errors: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @cached_property
    def root(self) -> str:
        """With a separator at its end."""
        return os.path.join(self.project.root, "")

    @cached_property
    def evidence(self) -> Evidence:
        """Each detector's is gathered when it is first asked for."""
        return _LazyEvidence(self)

    @cached_property
    def distinct_policies(self) -> list[Policy]:
        return list({id(policy): policy for policy in self.policies.values()}.values())

    def evidence_version(self, detector: str) -> str:
        """Changes whenever that detector's evidence may have."""
        return self._versions.get(detector, "")

    def leads(self, detector: str, paths: Iterable[str]) -> dict[str, Leads]:
        files = self.files
        return {path: leads[detector] for path in paths if detector in (leads := files[path].leads)}

    def has(self, path: str) -> bool:
        return path in self.files

    def size(self, paths: Iterable[str]) -> int:
        return sum(self.files[path].stamp.size for path in paths)

    def select(self, targets: Sequence[str]) -> tuple[list[str], list[str]]:
        """The files to check in or at the targets, in order, and a message for all that cannot be read."""
        found: list[str] = []
        errors: list[str] = []
        for target in targets:
            if not target:
                found += self.paths
            elif target in self.files:
                found.append(target)
            elif below := _below(self.paths, target):
                found += below
            else:  # What git ignores gives no evidence, but is checked when it is asked for by name.
                self.unread.pop(target, None)
                found += sorted(self.add([target], is_cached=False))
            prefix = os.path.join(self.root + target, "").replace("/", os.sep)
            errors += [e for e in self.listing_errors if e.startswith((prefix, prefix[:-1] + ":"))]
        files = {path: self.files[path] for path in found}
        errors += [file.error for file in files.values() if file.error]
        return [path for path, file in files.items() if not (file.error or file.skipped)], [
            *dict.fromkeys(errors)
        ]

    def skipped(self, targets: Sequence[str]) -> list[str]:
        """The project's files and nested repositories in or at the targets that `select` has passed over."""
        paths = sorted([*self.unread, *(path for path, file in self.files.items() if file.skipped)])
        if "" in targets:
            return paths
        return sorted(
            {*set(targets).intersection(paths), *(p for target in targets for p in _below(paths, target))}
        )

    def left_out(self, targets: Sequence[str]) -> dict[str, str]:
        """What lies in the targets but is not the project's, each with the reason. It takes another listing."""
        return {
            f"{target}/{path}" if target else path: reason
            for target in targets
            if os.path.isdir(self.root + target)
            for path, reason in list_files(self.project.root / target, with_ignored=True).left_out.items()
        }

    def why_skipped(self, path: str) -> str:
        if path in self.files:
            return self.files[path].skipped
        return self.unread[path] or self.project.settings.why_unchecked(path)

    def add(self, places: Sequence[str], is_cached: bool = True) -> dict[str, Screened]:
        """Lists and screens these files and folders."""
        policies: dict[str, Policy] = {}
        for place in places:
            for path, policy in self._listed(place).items():
                if policy is None:
                    self.unread[path] = ""
                elif reason := reason_in_name(path):
                    self.unread[path] = reason
                else:
                    policies[path] = policy
        files, others = screen_files(
            self.runner, self.root, policies, set(places), is_cached, self.words_only
        )
        self.policies |= policies
        self.files |= files
        self.unread |= others
        return files

    def _listed(self, place: str) -> dict[str, Policy | None]:
        settings, whole = self.project.settings, self.root + place
        if not os.path.isdir(whole):
            try:
                os.stat(whole)
            except OSError as error:
                self.listing_errors.append(f"{whole}: {cause(error)}")
                return {}
            return {place: settings.policy_for(place)}
        listing, prefix = list_files(self.project.root / place), place and f"{place}/"
        self.listing_errors += listing.errors
        self.notices += listing.notices
        self.repositories += [prefix + path for path in listing.repositories]
        paths = [prefix + path for path in listing.paths] if prefix else listing.paths
        return settings.policies_below(place, paths, [path[:-1] for path in self.repositories])

    @cached_property
    def _versions(self) -> dict[str, str]:
        versions = defaultdict(list)
        for screened in map(self.files.__getitem__, self.paths):
            for detector in screened.leads:
                versions[detector].append(screened.version)
        return {detector: digest(*own) for detector, own in versions.items()}


class _LazyEvidence(Mapping[str, Any]):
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
def open_index(
    project: Project, workers: Workers, use_cache: bool = True, words_only: bool = False
) -> Iterator[Index]:
    """Files that the cache has as they are now are not read again. The cache is written at the end."""
    root = os.path.join(project.root, "")
    is_worth_keeping = use_cache and any(os.path.isdir(root + path) for path in project.scope)
    cache = Cache.of(repr((root, project.scope))) if is_worth_keeping else Cache()
    index = Index(project, Runner(workers, cache), words_only)
    before = {path: screened for path, (_, screened) in index.runner.kept(FILES_SECTION).items()}
    index.paths = sorted(index.add(project.scope))
    index.usage = index.runner.remember("usage", _version(index.files), lambda: _usage(index, before))
    yield index
    index.runner.save()


def _below(paths: list[str], folder: str) -> list[str]:
    """Of sorted paths."""
    return paths[bisect_left(paths, folder + "/") : bisect_left(paths, folder + "0")]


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
