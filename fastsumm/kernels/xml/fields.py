"""The kernel: the parts of a JATS article, or the prose of any one element, as one text.

The text is a list of records with five fields, each of which ends with SEPARATOR: a head, three
attributes, and the prose. The head is the record's role, its depth, and whether it is untidy.
"""

import numpy as np

from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.xml.letters import copy_value
from fastsumm.kernels.xml.prose import find, gather, tidy
from fastsumm.kernels.xml.scanner import (
    AFTER,
    DOUBTED,
    PARENT,
    ROLE,
    TAG,
    UNKNOWN,
    VALUES,
    scan,
)
from fastsumm.kernels.xml.vocabulary import NUMBER, NUMBERS, SKIPPED

ZERO = 64  # in a head
SEPARATOR, FIELDS, OVERHEAD = 1, 5, 8  # the last is what a record adds to its file's characters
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
    data: np.ndarray,
    rows: np.ndarray,
    role: int,
    names: np.ndarray,
    classes: np.ndarray,
    codes: np.ndarray,
    out: np.ndarray,
) -> int:
    """ROLE holds an open element's role, and above that its depth."""
    row = size = head = begun = depth = met = 0
    while row < rows[0, AFTER]:
        entry, after = rows[row, TAG], rows[row, AFTER]
        if row:
            above = rows[rows[row, PARENT], ROLE]
            role, depth = _ROLES[above & NUMBER, entry & NUMBER], (above >> 8) + 1
            role *= ~met >> role & 1
            met |= 1 << role & (1 << FRONT | 1 << BODY)  # only the first of these counts
        if (role == 0) | ((role == TEXT) & (entry & SKIPPED != 0)):
            row = after
            continue
        rows[row, ROLE] = role | depth << 8
        if (
            (role == TEXT)
            & (size > 0)
            & (out[head] == TEXT + ZERO)
            & (out[head + 1] == depth + ZERO)
        ):
            size -= 1
        else:
            head, size = size, size + 3
            out[head], out[head + 1], out[head + 2] = role + ZERO, depth + ZERO, ZERO
            for place in range(3):
                out[size] = SEPARATOR
                size = copy_value(data, rows[row, VALUES + place], out, size + 1)
            out[size] = SEPARATOR
            begun = size = size + 1
        wanted = _READS[role]
        source = find(rows, row + 1, after, wanted, role == JOURNAL) if wanted > 0 else row
        if (wanted < 0) | (source > row):
            length = gather(data, rows, source, names, classes, codes)
            size, untidy = tidy(codes, length, role <= LINE, classes, out, begun, size)
            out[head + 2] |= untidy > 0
        out[size], size = SEPARATOR, size + 1
        row = row + 1 if role <= SECTION else after
    return size


@kernel
def read_fields(
    data: np.ndarray,
    start: int,
    role: int,
    deepest: int,
    names: np.ndarray,
    classes: np.ndarray,
    wanted: np.ndarray,
    report: np.ndarray,
    rows: np.ndarray,
    codes: np.ndarray,
    out: np.ndarray,
) -> int:
    """Write the records of the element at ``start`` to ``out``. Gives their size, BROKEN or FULL.

    ``deepest`` is the limit on depth, or 0 for bytes that are known to be well-formed. It gives 0
    when it doubts other bytes, or has marked in ``wanted`` the blocks that ``classes`` lacks.

    data: (bytes,); names: see ``name_table``; classes: (code points,); wanted: (BLOCKS,) and
    report: (REPORT,) zeros; rows: (elements, COLUMNS); codes: (bytes,);
    out: (bytes + OVERHEAD * elements,)
    """
    count = scan(data, start, deepest, rows, names, classes, wanted, report)
    if (count < 0) | (report[UNKNOWN] != 0) | (report[DOUBTED] * deepest != 0):
        return min(count, 0)
    return _write(data, rows, role, names, classes, codes, out)
