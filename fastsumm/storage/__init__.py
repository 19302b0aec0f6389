"""What is kept on disk: array files, and the one way to write a file whole."""
