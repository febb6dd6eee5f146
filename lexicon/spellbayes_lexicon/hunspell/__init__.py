"""Any language that has a Hunspell dictionary. Only `files` works without the extra `languages`."""
