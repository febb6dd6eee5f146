"""Accuracy beside other checkers: python -m tests.benchmarks.accuracy [projects] [mistakes] [planted]"""

import sys

from tests.benchmarks import planted_typos, real_mistakes, whole_projects

PARTS = {"projects": whole_projects.main, "mistakes": real_mistakes.main, "planted": planted_typos.main}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
