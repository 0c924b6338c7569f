"""Street by Street at the terminal."""
