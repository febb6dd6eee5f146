"""How the English speller works inside: its index, its search, its error model and its models of terms."""
