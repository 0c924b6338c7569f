"""All reading of text: the notation, table talk, and the one interpreter."""
