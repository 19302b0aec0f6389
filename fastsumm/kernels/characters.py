"""Character classes, as the splitter and the scanner see them.

A character table has an int64 for each code point below 65,536: the class in the low byte, then up
to three folded code points of 16 bits each. Later code points share the last entry.
"""

LAST = 0xFFFF
(
    SPACE,
    NEWLINE,
    INVISIBLE,  # left out of the readable text: soft hyphens, and whatever was trimmed
    MARK,  # kept in the text but not in a term: combining accents, joiners
    SYMBOL,
    STOP,
    WIDE_STOP,
    OPEN,
    CLOSE,
    QUOTE,
    HYPHEN,
    RAISED,  # superscript digits
    IDEOGRAPH,  # a word by itself
    DIGIT,  # this class and those after it run together into words
    LOWER,
    UPPER,
    CASELESS,
) = range(17)
