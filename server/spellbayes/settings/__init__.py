"""Our settings, other spell checkers' settings and word lists, stacked up to each file's policy."""
