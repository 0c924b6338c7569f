"""Seeded generators of legal campaigns."""
