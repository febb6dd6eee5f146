"""The form that every source of settings is read into: layers, which stack up to the policy of a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spellbayes.detectors.policy import Policy
from spellbayes.settings.globs import Matcher
from spellbayes.text.spans import Role
from spellbayes_lexicon.english.marks import Dialect
from spellbayes_lexicon.hunspell.files import Dictionary, language_of_tag

ForbiddenEntry = tuple[str, tuple[str, ...]]
_SINGLE_VALUES = (
    "dialect",
    "english",
    "dictionaries",
    "chinese",
    "real_words",
    "file_names",
    "roles",
    "fail_from",
)


class Layer(NamedTuple):
    """A change to `Policy`: a value replaces the one beneath it, and a list adds to it."""

    files: Matcher | None = None
    """Where it applies; everywhere if None."""
    excluded_by: str = ""
    """The settings that take its files out of checking, if they do."""
    dialect: Dialect | None = None
    chinese: bool | None = None
    real_words: bool | None = None
    roles: frozenset[Role] | None = None
    fail_from: float | None = None
    words: Sequence[str] = ()
    ignored: Sequence[str] = ()
    forbidden: Sequence[ForbiddenEntry] = ()
    ignored_text: Sequence[str] = ()
    ignored_names: Sequence[str] = ()
    file_names: bool | None = None
    english: bool | None = None
    other_languages: Sequence[str] = ()
    """Their tags. `languages.with_dictionaries` turns them into `dictionaries`."""
    dictionaries: tuple[Dictionary, ...] | None = None
    dictionary_folders: Sequence[str] = ()
    peer: Path | str | None = None
    """The other tool's settings that list those languages, if ours do not."""

    def changes_anything(self) -> bool:
        lists = self.words, self.ignored, self.forbidden, self.ignored_text, self.ignored_names
        return bool(self.excluded_by or any(lists) or self.values() or self.dictionary_folders)

    def values(self) -> dict[str, Any]:
        """The single values that it sets, under their names in `Policy`."""
        named = ((name, getattr(self, name)) for name in _SINGLE_VALUES)
        return {name: value for name, value in named if value is not None}


def language_layer(tags: Sequence[str], peer: Path | str | None = None) -> Layer:
    """The layer of a `language` setting. English is checked in the one dialect that accepts all that are listed."""
    if not tags:
        return Layer()
    folded = {tag.lower().replace("_", "-"): tag for tag in tags}
    english = {tag for tag in folded if language_of_tag(tag) == "en"}
    others = [tag for key, tag in folded.items() if key not in english and language_of_tag(tag) != "zh"]
    dialect: Dialect = "en-US" if english == {"en-us"} else "en-GB" if english == {"en-gb"} else "en"
    return Layer(
        dialect=dialect if english else None,
        english=bool(english or peer),
        other_languages=others,
        dictionaries=(),
        peer=peer,
    )


def stack(layers: Iterable[Layer]) -> Policy | None:
    """The policy that these layers give, lowest first; None if one of them excludes the file."""
    policy = Policy()
    for layer in layers:
        if layer.excluded_by:
            return None
        policy = policy._replace(
            **layer.values(),
            words=policy.words.union(layer.words) if layer.words else policy.words,
            ignored=policy.ignored.union(layer.ignored),
            forbidden=frozenset((dict(policy.forbidden) | dict(layer.forbidden)).items()),
            ignored_text=tuple(dict.fromkeys((*policy.ignored_text, *layer.ignored_text))),
            ignored_names=tuple(dict.fromkeys((*policy.ignored_names, *layer.ignored_names))),
        )
    return policy


def parse_forbidden(entry: str) -> ForbiddenEntry:
    """Reads `word`, `word: fix` and `word -> fix, other fix`."""
    word, _, fixes = entry.partition("->" if "->" in entry else ":")
    return word.strip(), tuple(filter(None, map(str.strip, fixes.split(","))))
