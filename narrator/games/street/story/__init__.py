"""The facts of a Street by Street campaign."""
