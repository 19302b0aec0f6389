"""The first sentences, and random ones: what any method has to beat."""

import zlib

import numpy as np

from fastsumm.methods.candidates import Choice, Task, fill
from fastsumm.text.passages import Passages


def lead(task: Task) -> Choice:
    count = task.budget
    if task.in_words:
        count = int(np.searchsorted(np.cumsum(task.lengths), task.budget, "right"))
    return Choice(np.arange(count), 1 / (1 + task.rows))


def random(passages: Passages, task: Task, seed: int) -> Choice:
    """The draw depends on the seed and the document's words, and on nothing else."""
    terms = passages.terms
    words = terms.stem_keys[terms.stems[: terms.indptr[passages.count]]]
    scores = np.random.default_rng([seed, zlib.crc32(words.tobytes())]).random(len(task.rows))
    return Choice(fill(np.argsort(-scores, kind="stable"), task), scores)
