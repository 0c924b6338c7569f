"""Stride by Stride at the terminal."""
