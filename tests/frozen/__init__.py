"""Ledgers written by earlier releases, which every later one must read the same way."""
