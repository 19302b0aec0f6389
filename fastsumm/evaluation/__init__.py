"""Score summaries, and compare the systems that made them."""
