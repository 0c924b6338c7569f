"""Sizes past which input is refused at once."""

LINE_CHARACTERS = 4_000
FILE_BYTES = 10_000_000
PLAYERS = 12
LEGS = 48
AMOUNT = 1_000_000_000
