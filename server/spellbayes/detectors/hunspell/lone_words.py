"""Answers for a word that somebody asks about, which has little or no text around it to show its language."""

from spellbayes.detectors.findings import Explanation
from spellbayes.detectors.hunspell.acceptance import acceptance_of
from spellbayes.detectors.hunspell.judging import Judging
from spellbayes.detectors.hunspell.languages import telling_words
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.text.alphabets import plain
from spellbayes.text.tokens import unescaped
from spellbayes_lexicon.hunspell.identification import ENGLISH, identifier_of
from spellbayes_lexicon.hunspell.letters import LATIN, scripts_of
from spellbayes_lexicon.hunspell.lookups import lookups_of
from spellbayes_lexicon.hunspell.speller import HunspellSpeller
from spellbayes_lexicon.hunspell.verdict import Occurrence
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import LONGEST_WORD, fold


def look_up(word: str, left: str, right: str, policy: Policy, judging: Judging) -> Explanation | None:
    """None for a word that is English, or rather a slip for an English one."""
    written, around = plain(unescaped(word)), telling_words(f"{left} {right}")
    folded, context = fold(written), identifier_of(policy.dictionaries).of_passage(around)
    scripts, is_english = scripts_of(folded), policy.english and context == ENGLISH and len(around) > 1
    dictionaries = [d for d in policy.dictionaries if lookups_of(d).script in scripts]
    dictionaries = [d for d in dictionaries if d.tag == context] or dictionaries
    if not (dictionaries and 0 < len(folded) <= LONGEST_WORD) or vocabulary_of(policy).knows(folded):
        return None
    if is_english and scripts == {LATIN}:
        return None
    for dictionary in dictionaries:
        if acceptance_of(policy, dictionary).is_native(written):
            return Explanation(word, f"in the dictionary for {dictionary.tag}", is_known=True)
    numbers = [acceptance_of(policy, dictionary).rejected_part(written) for dictionary in dictionaries]
    if (at := numbers[0]) is None or None in numbers:
        return None if folded.isascii() else Explanation(word, "a name, a known term or too short to judge")
    parts = written.split("'")
    neighbours = fold("".join(telling_words(left)[-1:])), fold("".join(telling_words(right)[:1]))
    occurrence, part = Occurrence(parts[at], *neighbours, not left.strip()), fold(parts[at])
    log_typos = {
        d.tag: judging.judges[d.tag].log_typo(occurrence, judging.assess(d.tag, part)) for d in dictionaries
    }
    tag = max(log_typos, key=log_typos.__getitem__)
    may_be_english = policy.english and context == ENGLISH and part.isascii() and not at
    if may_be_english and _is_rather_english(part, judging.judges[tag].speller, log_typos[tag]):
        return None
    explanation = judging.explanation(tag, occurrence)
    whole = [
        fix._replace(word="'".join([*parts[:at], fix.word, *parts[at + 1 :]]))
        for fix in explanation.suggestions
    ]
    return explanation._replace(word=word, suggestions=whole)


def _is_rather_english(word: str, speller: HunspellSpeller, log_typo: float) -> bool:
    english = Lexicon.shipped()
    return any(
        english.log_frequency(fix) + speller.slips.log_probability(fix, word) > log_typo
        for fix in english.candidates(word, thorough=False)
    )
