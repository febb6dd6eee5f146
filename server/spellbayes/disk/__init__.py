"""Reading and replacing people's files."""
