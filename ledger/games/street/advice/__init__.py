"""What each of a driver's choices is worth, by the odds engine. Nothing is recorded."""
