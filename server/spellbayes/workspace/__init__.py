"""A whole project: its files, their index, and the batch stages with their cache."""
