"""Architectures that fastsumm builds its own graph for: a file each, and a line in the table."""
