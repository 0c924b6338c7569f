"""An evening as a conversation, with no terminal in it."""
