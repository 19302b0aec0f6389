"""Many documents: files, folders, globs, record files and archives, streamed."""
