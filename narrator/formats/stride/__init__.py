"""How Stride by Stride is charted."""
