"""Proves that a name is local, and finds all its uses. `marks` says how a file type describes its scopes."""
