"""What is looked for in a text. Start with `protocol`; `registry` lists the detectors. No I/O."""
