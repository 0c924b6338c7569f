"""Entries, the history that they make, and corrections to it. It knows no one game."""
