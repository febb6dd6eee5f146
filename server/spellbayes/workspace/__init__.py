"""Everything on disk: settings, files, word lists, the index and its cache."""
