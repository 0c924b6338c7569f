"""The door for phones and the board. It parses, calls and draws, and decides nothing."""
