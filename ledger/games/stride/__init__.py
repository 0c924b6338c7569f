"""Stride by Stride: a season of footraces, training and bonds."""
