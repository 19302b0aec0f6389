"""What a reader wants and word overlap does not measure, as each sentence's bonus or penalty.

No rule looks at letter case or spacing.
"""

import math

import numpy as np

from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.scanner import Terms
from fastsumm.learned.features import TITLE, UNFINISHED, Features
from fastsumm.learned.signals import CONTINUING, FIGURE, LINKING, PAPER, REFERRING, ROUTINE, SHOWING

# The share of its worth that a sentence keeps.
_DANGLING, _LINKED, _FRAGMENT, _POINTER, _BOILERPLATE = 0.7, 0.88, 0.4, 0.2, 0.5
_OWN = 0.5  # of a sentence's predicted overlap, added to its terms' weights
_OVERHEAD = 1.5  # each sentence costs this many of the best words, which keeps filler out
_TOPICAL = 5  # mentions that make a routine word, such as "consent", the paper's subject


@leaf
def soundness(terms: Terms, features: Features, row: int) -> float:
    """The share of its worth that a sentence keeps: 1 if it can be read alone."""
    start, end, stems, bits = (
        terms.indptr[row],
        terms.indptr[row + 1],
        terms.stems,
        features.signals,
    )
    mentions, routine, points = features.word_mentions, False, False
    for at in range(start, end):
        word = np.uint32(stems[at])
        if bits[word] & (ROUTINE | FIGURE):
            topical = mentions.total[word] >= _TOPICAL or mentions.roles[word] >> TITLE & 1
            routine |= bits[word] & ROUTINE != 0 and not topical
            if bits[word] & FIGURE and at - start > 2 and end - at < 8:
                points |= bits[stems[at - 2]] & SHOWING != 0  # "... are shown in Table 2"
    first = bits[stems[start]] if end > start else 0
    second = bits[stems[start + 1]] if end > start + 1 else 0
    kept = _POINTER if points or first & FIGURE else 1.0
    kept *= _DANGLING if first & REFERRING and not second & PAPER else 1.0
    kept *= _LINKED if first & LINKING else 1.0
    kept *= _BOILERPLATE if routine else 1.0
    return kept * (_FRAGMENT if features.sentences[row, UNFINISHED] or first & CONTINUING else 1.0)


@kernel
def sentence_bonuses(
    terms: Terms,
    roles: np.ndarray,
    features: Features,
    weights: np.ndarray,
    shares: np.ndarray,
    finding_logits: np.ndarray,
    pull: float,
) -> np.ndarray:
    """What each sentence is worth beyond the ``weights`` of its bigrams.

    ``shares`` is each sentence's predicted overlap with a summary. The likeliest statement of the
    finding gains ``pull`` times the best weight per word, and the others gain in proportion.
    """
    n, indptr = len(roles), terms.indptr
    bonuses, findings = np.empty(n, np.float64), np.empty(n, np.float64)
    top, likeliest = 0.0, -np.inf
    for row in range(n):
        kept, weight, length = soundness(terms, features, row), 0.0, indptr[row + 1] - indptr[row]
        for at in range(indptr[row] + 1, indptr[row + 1]):
            weight += weights[np.uint32(terms.bigrams[at])]
        worth = kept * (weight + _OWN * shares[row] * length * (roles[row] > TITLE))
        bonuses[row], findings[row] = worth - weight, -np.inf
        if roles[row] > TITLE:
            findings[row] = finding_logits[row] + 2 * math.log(kept)
            likeliest = findings[row] if findings[row] > likeliest else likeliest
            top = worth / (length + 8) if worth / (length + 8) > top else top
    for row in range(n):
        gain = math.exp(findings[row] - likeliest) if roles[row] > TITLE else 0.0
        bonuses[row] += top * (pull * gain * terms.word_counts[row] - _OVERHEAD)
    return bonuses
