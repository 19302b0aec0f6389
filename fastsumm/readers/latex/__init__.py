"""LaTeX: files are joined, macros substituted, the outline found, and each paragraph parsed.

pylatexenc parses the paragraphs. Over a whole file it takes quadratic time on long runs of text,
and up to 180 times the file's size in memory, so the earlier steps are plain scans.
"""
