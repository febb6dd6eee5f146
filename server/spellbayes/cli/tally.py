"""What one run of `check` has come to: its summary, and its exit status."""

from collections import Counter
from dataclasses import dataclass, field

from spellbayes.cli.console import CLEAN, FAILED, FINDINGS, INTERRUPTED
from spellbayes.detectors.findings import Kind, counted
from spellbayes.workspace.reports import Report


@dataclass
class RunTally:
    """What a run has found, changed and passed over so far."""

    is_strict: bool
    verb: str = ""
    """For a run that corrects: "Fixed" or "Would fix"."""
    since: str | None = None
    reports: list[Report] = field(default_factory=list)
    """Under the paths that are shown to the user."""
    errors: list[str] = field(default_factory=list)
    checked: int = 0
    skipped_files: int = 0
    skipped_repositories: int = 0
    reasons_are_shown: bool = True
    """Whether all that was skipped has been named, with the reason."""
    fixed: int = 0
    added: int = 0
    is_interrupted: bool = False

    def status(self, fails_on_fixes: bool) -> int:
        if self.is_interrupted or self.errors:
            return INTERRUPTED if self.is_interrupted else FAILED
        fails = any(self.is_strict or finding.fails for report in self.reports for finding in report.findings)
        return FINDINGS if fails or (fails_on_fixes and self.fixed) else CLEAN

    def summary(self) -> str:
        kinds = Counter(
            f.kind if f.fails or self.is_strict else None for r in self.reports for f in r.findings
        )
        found = counted(kinds[Kind.TYPO], "typo") if kinds[Kind.TYPO] else "no typos"
        found += f" and {counted(kinds[Kind.UNKNOWN], 'unknown word')}" * self.is_strict
        found += f" in {counted(self.checked, 'file')}" + f", on lines new since {self.since}" * bool(
            self.since
        )
        added = f" and added {counted(self.added, 'word')}" * bool(self.added)
        first = (
            f"{self.verb} {counted(self.fixed, 'typo')}{added}, leaving {found}"
            if self.verb
            else f"Found {found}"
        )
        sentences = [first if self.checked else "Checked no files"]
        if kinds[None]:
            sentences.append(f"--strict also shows {counted(kinds[None], 'doubtful typo')}")
        if skipped := self._skipped():
            sentences.append(
                f"Skipped {skipped}" + "; --show-skipped says why" * (not self.reasons_are_shown)
            )
        return ". ".join(sentences) + "."

    def _skipped(self) -> str:
        files, repositories = self.skipped_files, self.skipped_repositories
        nested = f"{repositories:,} nested {'repository' if repositories == 1 else 'repositories'}"
        return " and ".join([counted(files, "file")] * bool(files) + [nested] * bool(repositories))
