"""The build hook that derives the indexes, which are too large and too opaque to commit."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IndexHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "lexicon")))
        from spellbayes_lexicon.chinese.indexing import write_index
        from spellbayes_lexicon.indexing import write_indexes

        write_indexes()
        write_index()
        build_data["artifacts"].append("/lexicon/spellbayes_lexicon/data/*.index")
