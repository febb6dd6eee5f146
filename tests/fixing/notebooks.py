import json


def notebook(**sources):
    """The text of a notebook with these cells, by their type."""
    cells = [
        {"cell_type": kind, "source": text.splitlines(True)} for kind, own in sources.items() for text in own
    ]
    return json.dumps({"cells": cells, "metadata": {}}, indent=1)
