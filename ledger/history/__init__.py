"""Writing entries, replaying them, and correcting them."""
