"""The sentence rules of version 1 of the learned weights. They belong to that format."""

import numpy as np

from fastsumm.headings import KINDS
from fastsumm.kernels.hashing import look_up
from fastsumm.kernels.jit import kernel, leaf
from fastsumm.kernels.scanner import Terms
from fastsumm.kernels.splitter import SentenceSpans
from fastsumm.learned.features import COMMONNESS, NUMBER, TITLE, Features, Mentions
from fastsumm.learned.signals import (
    AIMING,
    AUTHORS,
    CONCLUDING,
    FIGURE,
    LINKING,
    MINOR,
    PAPER,
    REFERRING,
    ROUTINE,
    SHOWING,
)

# The share of its worth that a sentence keeps.
_DANGLING, _LINKED, _FRAGMENT, _POINTER, _BOILERPLATE = 0.7, 0.88, 0.4, 0.2, 0.5
_OWN = 0.3  # of a sentence's predicted overlap, added to its terms' weights
_OVERHEAD = 1.5  # each sentence costs this many of the best words, which keeps filler out
_FAVOUR = 0.25  # the best aim, finding and conclusion gain this share of the best weight per word
REPEAT_WEIGHT, NOVELTY = 0.5, 0.45  # of the coverage objective
LEAST_FAMILIAR = 0.5  # below this, count weights are used
_TOPICAL = 5  # mentions that make a routine word, such as "consent", the paper's subject
_RESULTS, _DISCUSSION, _CONCLUSION = map(KINDS.index, ("results", "discussion", "conclusion"))
DOT, COLON, QUESTION = b".:?"


def familiarity(features: Features) -> float:
    """The share of the text's words, numbers aside, that one paper in fifteen or more uses."""
    spelled = features.word_mentions.total * (features.words[:, NUMBER] == 0)
    return spelled[features.words[:, COMMONNESS] > 1].sum() / max(spelled.sum(), 1)


@leaf
def _is_fragment(codes: np.ndarray, start: int, end: int) -> bool:
    """A list item, a lead-in, a question, or the rest of a sentence that a formula broke."""
    stopped = False
    for at in range(start if end - start < 16 else end - 16, end):
        code = codes[at]
        goes_on = (97 <= code <= 122) | (code == COLON) | (code == QUESTION)
        stopped = (code == DOT) | (stopped & (not goes_on))
    plain = end - start > 2 and 97 <= codes[start] <= 122 and (97 <= codes[start + 1] <= 122)
    return not stopped or (plain and (codes[start + 2] == 32 or 97 <= codes[start + 2] <= 122))


@kernel
def sentence_bonuses(
    codes: np.ndarray,
    spans: SentenceSpans,
    roles: np.ndarray,
    terms: Terms,
    mentions: Mentions,
    weights: np.ndarray,
    shares: np.ndarray,
    signals: np.ndarray,
) -> np.ndarray:
    """What each sentence is worth beyond the ``weights`` of its bigrams.

    ``mentions`` are the words'; ``shares`` is each sentence's predicted overlap with a summary.
    """
    indptr, stems, bigrams, lengths = terms.indptr, terms.stems, terms.bigrams, terms.word_counts
    n, bits = len(roles), np.empty(len(terms.stem_keys), np.int64)
    for word in range(len(bits)):
        bits[word] = look_up(signals, terms.stem_keys[word])
        if mentions.total[word] >= _TOPICAL or mentions.roles[word] >> TITLE & 1:
            bits[word] &= ~ROUTINE

    bonuses, rates, top = np.empty(n, np.float64), np.empty(n, np.float64), 0.0
    aim = finding = conclusion = closing = -1
    for row in range(n):
        start, end, role = indptr[row], indptr[row + 1], roles[row]
        weight, held, points = 0.0, 0, False
        for at in range(start, end):
            held |= bits[stems[at]]
            if at > start:
                weight += weights[bigrams[at]]
            if at > start + 1 and bits[stems[at]] & FIGURE:  # "... are shown in Table 2"
                points |= bits[stems[at - 2]] & SHOWING != 0 and at - start > 2 and end - at < 8
        first = bits[stems[start]] if end > start else 0
        second = bits[stems[start + 1]] if end > start + 1 else 0
        kept = _POINTER if points or first & FIGURE else 1.0
        kept *= _DANGLING if first & REFERRING and not second & PAPER else 1.0
        kept *= _LINKED if first & LINKING else 1.0
        kept *= _BOILERPLATE if held & ROUTINE else 1.0
        kept *= _FRAGMENT if _is_fragment(codes, spans.start[row], spans.end[row]) else 1.0
        worth = kept * (weight + _OWN * shares[row] * lengths[row] * (role > TITLE))
        bonuses[row], rates[row] = worth - weight, worth / (lengths[row] + 8)
        if role > TITLE and kept > _DANGLING and not held & MINOR:
            rate = rates[row]
            top = rate if rate > top else top
            if held & AIMING and held & (AUTHORS | PAPER) and (aim < 0 or rate > rates[aim]):
                aim = row
            if role == _RESULTS and (finding < 0 or rate > rates[finding]):
                finding = row
            concludes = (role == _CONCLUSION) | ((first | second) & CONCLUDING != 0)
            if concludes and not held & AIMING and (conclusion < 0 or rate > rates[conclusion]):
                conclusion = row
            if role == _DISCUSSION and not held & AIMING and (closing < 0 or rate > rates[closing]):
                closing = row
    conclusion = closing if conclusion < 0 else conclusion
    for row in range(n):
        favoured = (row == aim) | (row == finding) | (row == conclusion)
        bonuses[row] += top * (_FAVOUR * lengths[row] * favoured - _OVERHEAD)
    return bonuses
