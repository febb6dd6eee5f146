"""Derives the shipped data from pinned packages. Run `python -m lexicon.build` on Debian 12."""
