"""A Bayesian spell checker and language server for code and prose."""

__version__ = "0.2.0"
