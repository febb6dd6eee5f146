"""Rebuilds the shipped data from pinned packages: `python -m lexicon.build [STEP...]`."""

import argparse
from importlib import import_module

STEPS = ("english", "web_words", "context", "chinese", "verdict", "hunspell")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lexicon.build", description="Rebuild the shipped data.")
    parser.add_argument(
        "steps", nargs="*", metavar="STEP", help=f"{', '.join(STEPS)} (default: all, in order)"
    )
    chosen = parser.parse_args().steps or STEPS
    if unknown := set(chosen) - set(STEPS):
        parser.error(f"unknown step: {', '.join(sorted(unknown))}")
    for step in STEPS:
        if step in chosen:
            import_module(f".{step}", __package__).build()


if __name__ == "__main__":
    main()
