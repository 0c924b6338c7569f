"""The SQLite file: entries, hash chain and projection tables. All SQL is here."""
