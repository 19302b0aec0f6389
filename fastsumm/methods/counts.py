"""Bigrams that pass the G test, weighted by their counts (Conroy and Davis 2015, section 4)."""

import numpy as np

from fastsumm.kernels.gstat import surviving_counts
from fastsumm.methods.candidates import Task
from fastsumm.text.background import Background
from fastsumm.text.passages import ROLES, Passages


def occurrences(passages: Passages) -> tuple[np.ndarray, np.ndarray]:
    """Each word's bigram (-1 for none) and sentence. The paper's parts hold no title."""
    terms = passages.terms
    sentences = np.repeat(np.arange(len(passages.rows)), np.diff(terms.indptr))
    titles = passages.roles[passages.rows[:, 2]] == ROLES["title"]
    return np.where(titles[sentences], np.int32(-1), terms.bigrams), sentences


def tf_weights(passages: Passages, background: Background, task: Task | None = None) -> np.ndarray:
    """Counts of the bigrams that survive; of all, if no candidate has one that does."""
    bigrams, sentences = occurrences(passages)
    keys = passages.terms.bigram_keys
    counts, kept = surviving_counts(bigrams, keys, background.table, float(background.bigrams))
    if task is not None:
        offered = np.zeros(len(passages.rows), bool)
        offered[task.rows] = True
        own = bigrams[offered[sentences] & (bigrams >= 0)]
        if len(own) and not kept[own].any():
            passages.warnings.append("no term passed the G test, so all terms were kept")
            return counts
    return counts * kept
