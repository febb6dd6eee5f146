"""Which spans of a file are checked, and the words in them."""
