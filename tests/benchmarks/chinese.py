"""Chinese typos in the Debian Reference, which no model has seen: `python -m tests.benchmarks.chinese`.

It prints how many planted slips of each sort are given the right fix, and then what is found in the manual as it is.
"""

from collections import Counter
from itertools import islice

import numpy as np

from lexicon.build.chinese.planting import planted_copies
from spellbayes.detectors.policy import FAIL_FROM
from spellbayes_lexicon.chinese.checker import ChineseChecker, Usage
from tests.benchmarks.inputs import chinese_text, table

ROUNDS = 8


def typos_in(text):
    (typos,) = ChineseChecker(usage=Usage.of([text])).check([text])
    return typos


def main():
    clean = "\n".join(chinese_text())
    planted, shown, sure = Counter(), Counter(), Counter()
    for text, slips in islice(planted_copies(clean, np.random.default_rng(0)), ROUNDS):
        found = typos_in(text)
        for slip in slips:
            planted[slip.sort] += 1
            right = text[: slip.at] + slip.meant + text[slip.at + len(slip.written) :]
            for typo in (
                typo for typo in found if typo.start < slip.at + len(slip.written) and slip.at < typo.end
            ):
                if right == text[: typo.start] + typo.suggestions[0].word + text[typo.end :]:
                    shown[slip.sort] += 1
                    sure[slip.sort] += typo.probability >= FAIL_FROM
    rows = (
        [sort, f"{n}", f"{shown[sort] / n:.0%}", f"{sure[sort] / n:.0%}"]
        for sort, n in sorted(planted.items())
    )
    table(["Slip", "Planted", "Right first fix", "Of all, sure"], *rows)

    print(f"As it is, in {len(clean):,} characters:")
    for start, end, probability, suggestions, _ in typos_in(clean):
        before, after = clean[max(start - 8, 0) : start], clean[end : end + 8]
        print(
            f"{probability:.2f} {before}[{clean[start:end]} → {suggestions[0].word}]{after}".replace(
                "\n", " "
            )
        )


if __name__ == "__main__":
    main()
