"""Text and a snapshot of settings and evidence in, findings out. No I/O."""
