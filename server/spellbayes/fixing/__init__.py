"""Turns findings into edits that leave a file working. No I/O."""
