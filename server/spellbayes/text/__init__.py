"""Words, lines and paragraphs, the same in every file type."""
