"""Fits the verdict on whole source packages: `examples` says on what, and `fitting` how."""

from lexicon.build.verdict.fitting import build

__all__ = ["build"]
