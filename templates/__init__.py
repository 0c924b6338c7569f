"""Jinja templates: voices, pages and printable cards."""
