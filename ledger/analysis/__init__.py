"""Looking at a campaign again: audits and luck."""
