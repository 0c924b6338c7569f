"""The command line: commands, the prompt and their views."""
