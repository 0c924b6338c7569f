"""The ground: entries, events, errors, limits, and what any game must provide."""
