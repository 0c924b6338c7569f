"""Sizes past which input is refused at once."""

LINE_CHARACTERS = 4_000
FILE_BYTES = 10_000_000
# Of a file of notes and of a ledger alike, so that the one can be made from the other.
LINES = 50_000
# An export holds every event, so it is many times the size of the notes that it came from.
JSONL_BYTES = 100_000_000
PACK_BYTES = 1_000_000
DEFINITIONS = 2_000
VOICE_BYTES = 1_000_000
VOICE_LINES = 2_000
SENTENCE_CHARACTERS = 20_000
PLAYERS = 12
LEGS = 48
AMOUNT = 1_000_000_000
