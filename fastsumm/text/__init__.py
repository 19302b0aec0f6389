"""Text to sentence spans and term ids."""
