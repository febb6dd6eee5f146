"""Which spans of a file are checked, by its type."""
