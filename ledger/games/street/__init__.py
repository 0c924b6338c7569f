"""Street by Street: cars, mods and wagers in River City."""
