"""All that is particular to a file type: its row in `parsed`, `unparsed` or `documents`, and what that names."""
