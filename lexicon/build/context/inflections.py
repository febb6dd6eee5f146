"""Which words are forms of one stem."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from lexicon.build.sources import WORDNET


def inflections(words: Iterable[str]) -> dict[str, dict[str, str]]:
    """For each stem among the words, its forms among them, each with its ending. The stem's own is empty."""
    present = dict.fromkeys(words)
    folder = WORDNET.unpacked() / "usr/share/wordnet"
    stems = {
        part: {line.partition(" ")[0] for line in (folder / f"index.{part}").read_text("utf-8").splitlines()}
        for part in ("noun", "verb", "adj")
    }
    families: dict[str, dict[str, str]] = defaultdict(dict)
    for stem in present:
        is_listed = any(stem in listed for listed in stems.values())
        if stem.isalpha() and len(stem) > (1 if stem in stems["verb"] else 2 if is_listed else 3):
            families[stem].update(_regular_forms(stem, present, stem in stems["adj"]))
    for part, ending in (("verb", "ed"), ("noun", "s")):
        for form, stem, *_ in map(str.split, (folder / f"{part}.exc").read_text("utf-8").splitlines()):
            if form in present and stem in present:
                families[stem].setdefault(
                    form, "ing" if form.endswith("ing") else "s" if form[-1] == "s" else ending
                )
    return {stem: {**forms, stem: ""} for stem, forms in families.items() if forms}


def _regular_forms(stem: str, present: Container[str], is_adjective: bool) -> Iterator[tuple[str, str]]:
    after_consonant = stem[-1] == "y" and stem[-2] not in "aeiou"
    changed = stem[:-1] + "i" if after_consonant else stem
    bare = changed.removesuffix("e")
    plural = changed + ("es" if after_consonant or stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
    spellings = {
        "s": [plural],
        "'s": [f"{stem}'s"],
        "s'": [f"{plural}'s"],
        "ed": [f"{stem}{stem[-1]}ed", f"{bare}ed"],
        "ing": [f"{stem}{stem[-1]}ing", f"{stem}ing", f"{stem.removesuffix('e')}ing"],
        "ly": [f"{changed}ly", f"{stem}ally", f"{stem.removesuffix('le')}ly"] if is_adjective else [],
        "er": [f"{stem}{stem[-1]}er", f"{bare}er"] if is_adjective else [],
    }
    for ending, forms in spellings.items():
        if form := next((form for form in forms if form in present), None):
            yield form, ending
