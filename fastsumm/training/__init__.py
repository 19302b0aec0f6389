"""Fit term weights to human summaries."""
