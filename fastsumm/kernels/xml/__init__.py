"""XML to prose without a tree. ``fields.read_fields`` is the kernel; the other files are its steps.

Bytes are UTF-8, and every array that is read or written has ``vectors.PADDING`` entries to spare.
"""
