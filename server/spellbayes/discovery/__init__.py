"""Finds a workspace's own terms, to offer them for its word list."""
