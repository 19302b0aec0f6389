"""OCCAMS, and a file for each way to weigh its terms."""
