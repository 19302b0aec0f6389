import re

from nltk.stem.porter import PorterStemmer

stem = PorterStemmer().stem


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
