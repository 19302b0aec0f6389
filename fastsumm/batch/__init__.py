"""Summarize a corpus: in parallel, resumably, with one record for each input."""
