"""Each piece of evidence in words, by the id of its weight. To add one, name it here and fit the weights again."""

from collections.abc import Mapping

_WORTH_TELLING = 0.3
_MOST_REASONS = 6

REASONS = {
    "prior": "how rare typos are",
    "odds-for": "the odds of a misspelling against a term",
    "odds-against": "the odds of a term against a misspelling",
    "likely-slip": "people would often type it by mistake",
    "unlikely-slip": "people would seldom type it by mistake",
    "compound": "it is made of known words",
    "inflection": "it is a known word with another ending",
    "english-letters": "it looks English",
    "english-parts": "it is made of English words",
    "english-misspelling": "it is a well-known English misspelling",
    "english-packages": "published packages use it",
    "loan": "it is an English word with a native ending",
    "odd-letters": "its letters are unusual for the language",
    "short": "it is short",
    "long": "it is long",
    "other-script": "it is not in the language's script",
    "look-alikes": "it has a letter of another script that looks the same",
    "short-list": "little is known of the language's rare words",
    "attested": "it occurs in published text",
    "attested-often": "how often it occurs in published text",
    "attested-relatives": "other forms of it occur in published text",
    "attested-form": "it may be a regular form that the dictionary lacks",
    "fix-near": "its correction takes only a common slip",
    "fix-far": "its correction is far from it",
    "fix-accents": "its correction differs only in accents",
    "fix-capital": "its correction differs only in capitals",
    "fix-split": "its correction is two words",
    "fix-english": "its correction is an English word",
    "fix-unlisted": "its correction is a rare word",
    "fix-ending": "its correction differs only in the ending",
    "fix-beginning": "its correction starts with another letter",
    "fix-loses-capital": "it has a capital that its correction lacks",
    "fix-not-in-workspace": "no file has its correction",
    "other-files": "other files have it too",
    "workspace-relatives": "the workspace has other forms of it",
    "fix-relatives": "the workspace has its correction, or forms of it",
    "fix-prevails": "the workspace mostly spells it right",
    "twice-in-file": "this file has it in two contexts",
    "often-in-file": "this file has it in several contexts",
    "quoted": "it is quoted",
    "hyphenated": "it is hyphenated",
    "touches-symbols": "it touches symbols",
    "bracketed": "it is in brackets",
    "acronym": "it is short and in capitals",
    "in-capitals": "it is in capitals",
    "capitalised": "it is capitalised in mid-sentence",
    "beside-capital": "it is one of several capitalised words",
    "label": "it is in a short label",
    "beside-foreign": "a neighbour is not of the language",
    "among-foreign": "no neighbour is of the language",
    "near-unknown": "an unknown word is near",
    "among-unknown": "it is among unknown words",
}


def told(weights: Mapping[str, float]) -> list[str]:
    strongest = sorted(weights.items(), key=lambda reason: -abs(reason[1]))[:_MOST_REASONS]
    return [
        f"{'for' if weight > 0 else 'against'} a typo ({weight:+.1f}): {REASONS[name]}"
        for name, weight in strongest
        if abs(weight) >= _WORTH_TELLING
    ]
