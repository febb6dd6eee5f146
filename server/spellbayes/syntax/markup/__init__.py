"""Readers of text in which prose and code are mixed. Start with `document`."""
