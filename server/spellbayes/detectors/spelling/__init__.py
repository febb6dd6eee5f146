"""English words that no dictionary has: each is a typo, or a name or term."""
