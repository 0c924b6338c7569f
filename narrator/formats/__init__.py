"""A story, once told, as a message, a page or a picture."""
