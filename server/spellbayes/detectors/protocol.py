"""What a detector is.

    screen   raw text    → leads      cheap, before any parsing; the index keeps the leads
    gather   all leads   → evidence   what it needs to know of the whole workspace
    read     paragraphs  → notes      only for lines with a lead; it sees no evidence, so notes can be cached
    judge    notes       → findings   by the evidence as it is now
    advise   a finding   → fixes      only when they are wanted

The other methods have defaults.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from spellbayes.detectors.findings import Advice, Explanation, Finding, Kind, Rule
from spellbayes.detectors.policy import Policy
from spellbayes.text.paragraphs import Paragraph
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Mention, Span
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.words import TYPO_FROM

Note = TypeVar("Note")
Evidence = Mapping[str, Any]
"""What each detector has gathered from a workspace's saved files, by its name."""


class Leads(NamedTuple):
    """What one detector's screen finds worth a closer look in one text."""

    words: str = ""
    """Folded, with spaces between them: one string loads far quicker than a set."""
    lines: Mapping[int, str] = {}
    """By their numbers."""
    tally: tuple[int, ...] = ()
    """Whatever it has counted, for its evidence."""

    def __bool__(self) -> bool:
        return bool(self.words or self.lines or self.tally)


class Line(NamedTuple):
    """A line that is to be read, with what is known of its file."""

    text: str
    paragraphs: Sequence[Paragraph]
    path: str = ""
    in_foreign_file: bool = False
    in_code_file: bool = False
    mentions: Callable[[], Sequence[Mention]] = tuple
    """Few lines need these, so they are found only when they are asked for."""


class Detector(ABC, Generic[Note]):
    """Finds one family of mistakes under one policy. It is immutable, but for its memory of recent answers."""

    name: ClassVar[str]
    rules: ClassVar[Sequence[Rule]]
    reads_every_language: ClassVar[bool] = False
    """Otherwise it is not shown the paragraphs of another listed language."""
    judges_words: ClassVar[bool] = True
    """Otherwise it has no say on single words and terms, and whoever asks only for those need not screen for it."""
    screens_a_second: ClassVar[float] = math.inf
    """Roughly how many bytes, if its screen costs more than splitting a text into words does."""

    def __init__(self, policy: Policy, evidence: Evidence, assessed: Mapping[str, Any]) -> None:
        """`assessed` holds results of `assess` that a batch has already."""
        self.policy = policy
        self._evidence = evidence
        self._assessed = assessed

    @classmethod
    def screen_key(cls, policy: Policy) -> str:
        """Names all that its leads depend on besides the text. Empty if the policy turns it off."""
        return cls.name

    @abstractmethod
    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        """Whether a line has a lead may depend on the lines directly above and below, but on no others."""

    @staticmethod
    def gather(leads: Mapping[str, Leads], usage: Usage) -> Any:
        """Its evidence, from each path's leads. It is gathered again when a file with leads changes."""
        return None

    def assess(self, words: Sequence[str]) -> list[Any]:
        """Any slow work on each word of its leads. A batch does it once, on all cores, and caches it."""
        return [None] * len(words)

    def is_suspect(self, word: str, typos_only: bool) -> bool:
        """Whether a word of its leads could be a finding anywhere. Without `typos_only`, it uses no evidence."""
        return True

    def most_uses(self, word: str) -> float:
        """A suspect that a file holds more often than this is no typo there, by the evidence."""
        return math.inf

    def suspect_lines(self, leads: Leads) -> Collection[int]:
        """The lines of its leads that could hold a finding, by the evidence."""
        return leads.lines

    @abstractmethod
    def read(self, line: Line, words: Set[str]) -> Sequence[Note]:
        """`words` are the suspects among its leads."""

    def prepare(self, notes: Iterable[Note]) -> None:
        """A batch shows it the notes of many texts before it judges each, in case they cost less together."""

    @abstractmethod
    def judge(self, notes: Sequence[tuple[int, Note]], lines: Mapping[int, str]) -> Iterable[Finding]:
        """All notes of one text, each with the number of its line. Findings come in the order of the text."""

    @abstractmethod
    def advise(self, finding: Finding) -> Advice: ...

    @abstractmethod
    def explain(self, finding: Finding) -> Explanation: ...

    def grounds(self, notes: Sequence[tuple[int, Note]], advised: Iterable[Finding]) -> Any:
        """Names the part of its evidence that these verdicts and their advice rest on. None stands for all of it.

        A batch keeps them for as long as `evidence_on` that part stays the same.
        """
        return None

    def evidence_on(self, grounds: Any) -> object:
        return None

    def look_up(self, word: str, left: str, right: str) -> Explanation | None:
        """For `suggest` and `explain`: a word as written, between two texts. None if it is another's to answer."""
        return None

    def warm_up(self) -> None:
        """Loads what a hurried policy does without. It may run on another thread."""

    @cached_property
    def evidence(self) -> Any:
        return self._evidence.get(self.name)

    def kind_of(self, probability: float) -> Kind:
        return Kind.TYPO if probability >= min(TYPO_FROM, self.policy.fail_from) else Kind.UNKNOWN

    def finding(
        self, number: int, span: Span, word: str, rule: Rule, probability: float, note: Any, **more: Any
    ) -> Finding:
        """The one place where a probability makes a finding sure, doubtful or a mere hint."""
        verdict = probability, self.kind_of(probability), probability >= self.policy.fail_from
        return Finding(number, span.start, span.end, word, span.role, rule, *verdict, self.name, note, **more)
