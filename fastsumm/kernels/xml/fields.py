"""The kernel: the parts of a JATS article, or the prose of any one element, as a list of records.

A record has a role, a depth, whether its prose is UNTIDY, and five places in the output. These are
the bounds of its fields: three attributes, and then its prose.
"""

from typing import NamedTuple

import numpy as np

from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.xml.buffers import Buffer, buffer
from fastsumm.kernels.xml.letters import copy_value
from fastsumm.kernels.xml.prose import find, gather, tidy
from fastsumm.kernels.xml.scanner import (
    AFTER,
    COLUMNS,
    PARENT,
    ROLE,
    TAG,
    UNKNOWN,
    VALUES,
    scan,
)
from fastsumm.kernels.xml.vocabulary import NUMBER, NUMBERS, SKIPPED

RECORD = 8
_KIND, _DEPTH, _UNTIDY, _ATTRIBUTES, _PROSE, _END = 0, 1, 2, 3, 6, 7
_FIRST = np.int64(0)
(
    ARTICLE,
    FRONT,
    META,
    BODY,
    SECTION,  # its prose is its title; these five have records within them
    JOURNAL,
    TITLE,
    DATE,
    IDENTIFIER,
    LINE,  # this and all before it are one line
    ABSTRACT,
    TEXT,  # siblings in a row make one record
) = range(1, 13)
_ONCE = 1 << FRONT | 1 << BODY  # only the first of each counts
# A child's role, by its parent's role and its own name.
_ROLES = np.zeros((SECTION + 1, len(NUMBERS) + 1), np.int64)
_ROLES[[BODY, SECTION]] = TEXT
for _parent, _children in {
    ARTICLE: {"front": FRONT, "body": BODY},
    FRONT: {"journal-meta": JOURNAL, "article-meta": META},
    META: {"article-id": IDENTIFIER, "title-group": TITLE, "pub-date": DATE, "abstract": ABSTRACT},
    BODY: {"sec": SECTION},
    SECTION: {"sec": SECTION},
}.items():
    _ROLES[_parent, [NUMBERS[name] for name in _children]] = list(_children.values())
# The element within it whose text a role has; -1 for its own, and 0 for none.
_READS = np.full(TEXT + 1, -1)
_READS[:SECTION] = 0
_READS[SECTION:IDENTIFIER] = [NUMBERS[n] for n in "title journal-title article-title year".split()]


@leaf
def _write(
    data: Buffer,
    rows: Buffer,
    role: int,
    names: Buffer,
    classes: Buffer,
    codes: Buffer,
    out: Buffer,
    records: Buffer,
) -> int:
    """Gives the number of records. ROLE holds an open element's role, and above that its depth."""
    row = size = depth = met = _FIRST
    last, run = -1, -1  # the last record, and the parent of its paragraphs if it has any
    while row < rows[0, AFTER]:
        entry, parent, after = rows[row, TAG], rows[row, PARENT], rows[row, AFTER]
        if row:
            above = rows[parent, ROLE]
            role, depth = _ROLES[above & NUMBER, entry & NUMBER], (above >> 8) + 1
            role *= ~met >> role & 1
            met |= 1 << role & _ONCE
        if (role == 0) | ((role == TEXT) & (entry & SKIPPED != 0)):
            row = after
            continue
        rows[row, ROLE] = role | depth << 8
        if (role != TEXT) | (run != parent) | (row == 0):
            last, run = last + 1, parent if role == TEXT else -1
            records[last, _KIND], records[last, _DEPTH], records[last, _UNTIDY] = role, depth, 0
            for place in range(3):
                records[last, _ATTRIBUTES + place] = size
                size = copy_value(data, rows[row, VALUES + place], out, size)
            records[last, _PROSE] = size
        wanted = _READS[role]
        source = find(rows, row + 1, after, wanted, role == JOURNAL) if wanted > 0 else row
        if (wanted < 0) | (source > row):
            length = gather(data, rows, source, names, classes, codes)
            size, rare = tidy(
                codes, length, role <= LINE, classes, out, records[last, _PROSE], size
            )
            records[last, _UNTIDY] |= rare
        records[last, _END] = size
        row = row + 1 if role <= SECTION else after
    return last + 1


class Space(NamedTuple):
    """What the kernel works in, for up to so many bytes and elements."""

    data: np.ndarray  # (bytes + PADDING,) uint8: the XML, and then zeros
    report: np.ndarray  # (REPORT,) zeros
    rows: np.ndarray  # (elements, COLUMNS)
    codes: np.ndarray  # (bytes + PADDING,) uint32
    out: np.ndarray  # the same
    records: np.ndarray  # (elements, RECORD)


@kernel
def read_fields(
    start: int,
    role: int,
    deepest: int,
    names: np.ndarray,
    classes: np.ndarray,
    data: np.ndarray,
    report: np.ndarray,
    rows: np.ndarray,
    codes: np.ndarray,
    out: np.ndarray,
    records: np.ndarray,
) -> int:
    """Write the records of the element at ``start``. Gives their number, BROKEN or FULL.

    ``deepest`` is the limit on depth, or 0 for bytes that are known to be well-formed. ``names`` is
    a ``name_table``, and ``classes`` has an entry for each code point; if it lacks any that are
    needed, the report says which, and nothing is written. The other arrays are a ``Space``.
    """
    text, table, letters = buffer(data, 1), buffer(names, 2), buffer(classes, 1)
    elements, notes = buffer(rows, COLUMNS), buffer(report, 1)
    count = scan(text, start, deepest, len(rows), elements, table, letters, notes)
    if (count < 0) | notes[UNKNOWN]:
        return count
    written = buffer(records, RECORD)
    return _write(text, elements, role, table, letters, buffer(codes, 1), buffer(out, 1), written)
