"""The query ranker: what it sees of a sentence, its network and file, and its training."""
