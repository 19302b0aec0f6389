"""How sentences are chosen: a file for each method, and what they share."""
