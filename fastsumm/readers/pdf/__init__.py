"""PDF: characters to lines, boxes in reading order, pieces of prose, and a Document."""
