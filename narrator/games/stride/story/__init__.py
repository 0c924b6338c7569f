"""The facts of a Stride by Stride season."""
