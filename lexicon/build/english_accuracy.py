"""Measures the corrector on misspellings that it has not seen: `python -m lexicon.build.english_accuracy`.

A tenth of the words in codespell's list are held out with all their misspellings, and the error model is
learned again from the rest.
"""

import time
from zlib import crc32

from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.english.word_data import read_records
from spellbayes_lexicon.indexing import index_misspellings
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold


def main() -> None:
    shipped = Lexicon.shipped()
    listed = {wrong: fixes for wrong, *fixes in read_records("misspellings")}
    # By the first letters, so that a word's inflections are held out with it.
    learned = {wrong: fixes for wrong, fixes in listed.items() if crc32(fixes[0][:5].encode()) % 10}
    held_out = [wrong for wrong in listed if wrong not in learned and not shipped.knows(wrong)]
    corrector = Corrector(Lexicon(shipped.arrays, errors=index_misspellings(learned)))
    start = time.process_time()
    hits = [[fold(fix.word) in listed[wrong] for fix in corrector.suggest(wrong)] for wrong in held_out]
    seconds = time.process_time() - start
    first, top_five = sum(any(row[:1]) for row in hits), sum(map(any, hits))
    print(f"{len(hits)} misspellings: first {first / len(hits):.1%}, top five {top_five / len(hits):.1%}")
    print(f"{1000 * seconds / len(hits):.2f} ms a word")


if __name__ == "__main__":
    main()
