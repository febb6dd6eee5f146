"""The language science of spellbayes, usable without the server."""
