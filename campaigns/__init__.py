"""Content packs and example campaigns."""
