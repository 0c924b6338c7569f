"""What happens at the table in either game: players, turns, sessions, notes and dice."""
