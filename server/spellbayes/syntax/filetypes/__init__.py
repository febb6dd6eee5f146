"""All that is particular to a file type: a row of `code` or `documents`, and any query or module that it names."""
