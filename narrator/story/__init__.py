"""Recaps and ceremonies: facts, a plan of beats, and their wording."""
