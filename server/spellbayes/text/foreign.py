"""Tells text in other Latin-script languages from English, by its commonest small words and its accents."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import filterfalse

SAMPLE = 8000
"""How many characters of a file decide its language."""

ENGLISH = frozenset(
    "the and of that with this for are was be not it you from have has which when will can should if or by "
    "to is we they there their what would been were than then into must".split()
)
# Words that are also English, usual names in code or one slip from a common English word are left out.
_BY_LANGUAGE = {
    "German": "der das und ist nicht ein eine einen einer mit von zu den dem auf sich auch wird werden oder "
    "wenn kann sie wir ich sind bei nach aus wurde diese dieser dieses bitte keine zum zur noch nur wie",
    "French": "le les des une est et du dans pour qui que pas sur avec ce cette sont vous nous au aux il "
    "elle ou mais votre vos peut je ne un de la en",
    "Spanish": "el los las una por para con es se del como pero este esta su sus al lo puede muy hay sin",
    "Portuguese": "um uma dos das mais foi ao seu sua pode nao ou em da na isso pelo pela",
    "Italian": "di che della delle gli sono questo questa anche nel nella alla dei essere viene",
    "Dutch": "het een niet van zijn voor dat deze wordt worden ook naar bij maar aan uit geen dit",
    "Nordic": "och att det som inte ikke og til av har ett jeg jag eller denne denna skal ska fra",
    "Finnish": "ja ei ovat tai kun jos voi ole joka mutta kanssa",
    "Polish": "nie jest na dla jak czy lub przez oraz jako tego ale od po aby",
    "Czech": "je jsou nebo pro byl jsem kter tento podle nelze",
    "Croatian": "nije ili koji kao biti ovo samo za",
    "Hungarian": "az egy nem hogy vagy meg csak ez kell",
    "Romanian": "pentru sau cu nu fost acest unui",
    "Turkish": "bir ve bu ile olarak veya daha gibi",
    "Indonesian": "yang dan untuk dengan tidak ini itu dari pada atau akan adalah anda dapat",
    "Latin": "lorem ipsum dolor amet consectetur adipiscing elit sed ut eiusmod tempor enim quis nulla "
    "vitae nec eget aliquam magna nisi duis nunc mauris donec vel sunt qui",
}
OTHER = frozenset(" ".join(_BY_LANGUAGE.values()).split())
_SMALL = ENGLISH | OTHER
_END_OF_LATIN = "\u2000"
_TRANSLATION = re.compile(
    r"(?:^|/)(?:locales?|_locales|i18n|l10n|translations?|langs?)/(?!en\b|en_)[a-z]{2}(?:[-_@][a-z]+)*[./]",
    re.I,
)
# A page's root element, or its front matter, names another language.
_DECLARATION = re.compile(
    r"""(?:<(?i:html|book|article|svg)\s[^<>]*?\b(?i:lang)=|\A---\n(?:\w.*+\n|[ ].*+\n){0,30}?lang(?:uage)?:\s*+)
    ["']?(?!(?i:en|zh)(?![a-z]))[a-z]{2}(?:[-_]\w++)*+["'\s>]""",
    re.VERBOSE,
)


def is_foreign(words: Collection[str], unknown: int, in_foreign_file: bool) -> bool:
    """Whether a passage, of whose distinct words `unknown` are in no dictionary, is in another language."""
    english, other = _votes(words)
    if in_foreign_file:
        return english < 2 or other >= english
    if english:
        return other >= 2 * english + 1 and unknown >= 2
    return other + unknown >= 4 and other >= 1 + (len(words) > 2 * unknown)


@lru_cache(maxsize=16)
def is_foreign_file(path: str, sample: str) -> bool:
    if _TRANSLATION.search(path) or (("lang" in sample or "LANG" in sample) and _DECLARATION.search(sample)):
        return True
    words = sample.lower().split()
    english, other = _votes(
        _SMALL.intersection(words) if sample.isascii() else set(filter(str.isalpha, words))
    )
    return other >= 5 and other > 2 * english


def _votes(words: Collection[str]) -> tuple[int, int]:
    # Names have accents too, so accented words count half.
    accented = sum(min(word) <= "z" and max(word) < _END_OF_LATIN for word in filterfalse(str.isascii, words))
    return len(ENGLISH.intersection(words)), len(OTHER.intersection(words)) + accented // 2
