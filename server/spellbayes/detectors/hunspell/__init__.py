"""Words that the Hunspell dictionary of their paragraph lacks. Only `detector` loads without such a language."""
