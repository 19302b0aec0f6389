"""The names that the kernel knows, and the table in which it finds them."""

from collections.abc import Collection

import numpy as np

from fastsumm.kernels.jit import leaf
from fastsumm.kernels.xml.buffers import Buffer
from fastsumm.kernels.xml.vectors import key_of

# A name's entry has its number in the low byte, or 0, and above that what else holds for it.
_NUMBERED = """
    xref sup sub code graphic inline-formula alternatives tex-math math msup msub mfrac msubsup
    mfenced msqrt annotation annotation-xml front body journal-meta journal-title article-meta
    article-id title-group article-title pub-date year abstract sec title article
    xml xmlns bibr ref fn
""".split()
NUMBERS = {name: number for number, name in enumerate(_NUMBERED, 1)}
XREF, SUP, SUB, CODE, GRAPHIC, INLINE_FORMULA, ALTERNATIVES, TEX_MATH, MATH = range(1, 10)
MSUP, MSUB, MFRAC, MSUBSUP, MFENCED, MSQRT, ANNOTATION, ANNOTATION_XML = range(10, 18)
XML, XMLNS, BIBR, REF, FN = (NUMBERS[name] for name in _NUMBERED[-5:])
NUMBER = 0xFF
SKIPPED, BLOCK, ORDINAL, PREFIX, NAMESPACE, RESERVED = (1 << bit for bit in range(8, 14))
# The entry of an attribute that is kept also has its element's number, and its place in this list.
OWNER_SHIFT, PLACE_SHIFT = 16, 24
_ATTRIBUTES = {
    "article": ["xml:lang"],
    "article-id": ["pub-id-type"],
    "pub-date": ["pub-type", "date-type", "iso-8601-date"],
    "abstract": ["abstract-type"],
    "sec": ["sec-type"],
    "xref": ["ref-type"],
    "mfenced": ["open", "close"],
}
# Namespaces change no reading, but they can be wrong. These are known to be right.
_PREFIXES = "mml xlink ali xsi oasis rdf dc dcterms".split()
_NAMESPACES = """
    http://www.w3.org/1998/Math/MathML http://www.w3.org/1999/xlink
    http://www.niso.org/schemas/ali/1.0 http://www.niso.org/schemas/ali/1.0/
    http://www.w3.org/2001/XMLSchema-instance http://web.resource.org/cc/
    http://www.niso.org/standards/z39-96/ns/oasis-exchange/table
    http://docs.oasis-open.org/ns/oasis-exchange/table
    http://www.w3.org/1999/02/22-rdf-syntax-ns# http://purl.org/dc/elements/1.1/
    http://purl.org/dc/elements/1.1 http://purl.org/dc/terms/ http://purl.org/dc/terms
""".split()
_SLOTS = 2048


def name_table(
    skipped: Collection[str], blocks: Collection[str], ordinals: Collection[str]
) -> np.ndarray:
    """(slots, 2): a key and its entry, or zeros."""
    entries = dict(NUMBERS)
    for flag, names in (
        (SKIPPED, skipped),
        (BLOCK, blocks),
        (ORDINAL, ordinals),
        (PREFIX, _PREFIXES),
        (NAMESPACE, _NAMESPACES),
        (RESERVED, ("xml:lang", "xml:space")),
    ):
        entries |= {name: entries.get(name, 0) | flag for name in names}
    for owner, names in _ATTRIBUTES.items():
        for place, name in enumerate(names):
            kept = NUMBERS[owner] << OWNER_SHIFT | place << PLACE_SHIFT
            entries[name] = entries.get(name, 0) | kept
    table = np.zeros((_SLOTS, 2), np.int64)
    for name, entry in entries.items():
        slot = (key := key_of(name)) % _SLOTS
        while table[slot, 1]:
            slot = (slot + 1) % _SLOTS
        table[slot] = key, entry
    return table


@leaf
def entry_of(names: Buffer, key: int) -> int:
    slot = key & (_SLOTS - 1)
    while (names[slot, 0] != key) & (names[slot, 1] != 0):
        slot = (slot + 1) & (_SLOTS - 1)
    return names[slot, 1]
