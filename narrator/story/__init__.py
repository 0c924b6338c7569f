"""Recaps and ceremonies, in three stages: facts, selection, wording."""
