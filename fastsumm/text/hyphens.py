"""Words broken at a line's end: "bac-teria" loses its hyphen, "well-known" keeps it."""

import re
from collections.abc import Iterator

from fastsumm.kernels.hashing import look_up_all
from fastsumm.languages import ENGLISH, Language
from fastsumm.text.background import load_background
from fastsumm.text.terms import terms_of_each

_BREAK = re.compile(r"[-\xad](?<=\w.)[ \t]*(?:\r\n|\n|\r)[ \t]*(\w{1,40})")
_LEFT = re.compile(r"\w{1,40}\Z")
_WORD = re.compile(r"\w+(?:-\w+)*")
_A_WORD = 5  # occurrences in the background that make a fragment a word of its own


def wrapped_hyphens(text: str, language: Language = ENGLISH) -> Iterator[tuple[int, int]]:
    """Spans to leave out: a line break after a hyphen, with the hyphen if a typesetter added it.

    The document's own spelling decides, and failing that the background's.
    """
    if "\n" not in text and "\r" not in text:
        return
    suspended = language.suspended_hyphen_words.split()
    breaks = [found for found in _BREAK.finditer(text) if found[1] not in suspended]
    if not breaks:
        return
    pieces = []
    for found in breaks:
        before = _LEFT.search(text, max(0, found.start() - 40), found.start())
        left, right = before[0].lower() if before else "x", found[1].lower()
        pieces += [left + right, left, right, f"{left}-{right}"]
    spelled = set(_WORD.findall(text.lower()))
    terms, table = terms_of_each(pieces), load_background().table
    stem_counts = look_up_all(table, terms.stem_keys)
    pair_counts = look_up_all(table, terms.bigram_keys)

    def count(piece: int) -> int:
        start, end = terms.indptr[piece : piece + 2]
        if end - start == 2:
            return pair_counts[terms.bigrams[start + 1]]
        return stem_counts[terms.stems[start]] if end - start == 1 else 0

    for number, found in enumerate(breaks):
        joined, _, _, hyphenated = pieces[4 * number : 4 * number + 4]
        whole, first, second, pair = map(count, range(4 * number, 4 * number + 4))
        if found[0][0] == "\xad":
            join = True
        elif not joined.isalpha() or hyphenated in spelled or found[1].istitle():
            join = False
        elif joined in spelled or whole or pair:
            join = joined in spelled or whole > pair
        else:
            join = min(first, second) < _A_WORD and text[found.start() - 1].islower()
        yield found.start() + (not join), found.start(1)
