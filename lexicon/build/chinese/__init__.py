"""Builds the Chinese data. Each step reads what those before it wrote."""

import subprocess
import sys

_STEPS = ("tables", "network", "typo_weights", "term_weights")


def build() -> None:
    """A process keeps the data that it has loaded, so each step has its own."""
    for step in _STEPS:
        subprocess.run([sys.executable, "-m", f"{__name__}.{step}"], check=True)
