"""Answers, sheets, standings and audits, as document blocks."""
