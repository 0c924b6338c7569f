"""The prompt where the evening is spent, and the questions that start a campaign."""
