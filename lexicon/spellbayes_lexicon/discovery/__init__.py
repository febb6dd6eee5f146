"""Term discovery: which sequences of symbols a set of texts uses as units."""
