"""Parenthetical, quoted and citation text, which Conroy and Davis (2015, section 3) trim."""

import re
from collections.abc import Iterator

_BRACKET = re.compile(r"[()\[\]]")
_NUMBERS = r"\[\d[\d\s,;–−-]{0,80}\]"
_CITED = re.compile(rf"{_NUMBERS}(?:\s?[,;–−-]?\s?{_NUMBERS})*")
_QUOTED = re.compile(r'(?<!\w)"[^"\s][^"]{0,600}"|“[^“”]{1,600}”')
_ANY = re.compile(r'[(\["“]')


def trimmed_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """What to leave out of the sentence at [start, end), with the white space before each part."""
    if not _ANY.search(text, start, end):
        return
    spans = [m.span() for rule in (_CITED, _QUOTED) for m in rule.finditer(text, start, end)]
    opened = []
    for bracket in _BRACKET.finditer(text, start, end):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            low, high = opened.pop(), bracket.end()
            # Brackets that touch a word are part of it: poly(A), f(x), [3H]thymidine.
            if (low == start or text[low - 1].isspace()) and not text[high : high + 1].isalnum():
                spans.append((low, high))
    done = start
    for low, high in sorted(spans):
        if high > done:
            while low > done and text[low - 1].isspace() and not text[high : high + 1].isalnum():
                low -= 1
            yield max(low, done), high
            done = high
