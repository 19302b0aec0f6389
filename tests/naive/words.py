import re

from nltk.stem.porter import PorterStemmer

from fastsumm.kernels import characters
from fastsumm.text.alphabet import character_table

stem = PorterStemmer().stem


def folded_words(sentence):
    """Any text's words as lists of 16-bit letters, a character at a time from the table."""
    words = [[]]
    for character, following in zip(sentence, sentence[1:] + " ", strict=False):
        entry = int(character_table()[min(ord(character), characters.LAST)])
        kind, letters = entry & 0xFF, [entry >> shift & 0xFFFF for shift in (8, 24, 40)]
        if kind == characters.IDEOGRAPH:
            words += [letters[:1], []]
        elif kind >= characters.DIGIT:
            beyond = ord(character) >= characters.LAST
            words[-1] += [ord(character) & 0xFFFF | 0x8000] if beyond else filter(None, letters)
        elif kind == characters.HYPHEN and "Α" <= following <= "ω":
            continue
        elif kind not in (characters.INVISIBLE, characters.MARK):
            words.append([])
    return [tuple(word) for word in words if word]


def stems(sentence):
    """For ASCII text."""
    return [stem(word) for word in re.findall("[a-z0-9]+", sentence.lower())]


def numbered(things):
    ids = {}
    return [ids.setdefault(thing, len(ids)) for thing in things]


def split(text):
    """For prose without abbreviations, in which every sentence starts with a capital."""
    return [
        m.span()
        for m in re.finditer(r"\S.*?(?:[.?!](?=\s+[A-Z])|(?=\s*\n\n)|(?=\s*\Z))", text, re.S)
    ]
