"""Getting a campaign in and out: import, export and verify."""
