"""Term weights from a model of what human summaries take from a paper."""

import functools
from dataclasses import dataclass

import numpy as np

from fastsumm import storage
from fastsumm.errors import InputError
from fastsumm.kernels.features import TITLE, UNSEEN
from fastsumm.kernels.judging import judge
from fastsumm.kernels.network import SHAPES
from fastsumm.methods.candidates import Worth
from fastsumm.methods.counts import occurrences
from fastsumm.methods.signals import signal_table
from fastsumm.text.passages import ROLES, Passages

_AGAIN = 0.5  # a summary may repeat a key phrase, and ROUGE counts it again
_NOVELTY = 0.45  # a sentence that mostly repeats the chosen ones is worth nothing
_LEAST_FAMILIAR = 0.5  # papers have 0.65 and more, even outside biomedicine
# The most that a part adds to a bigram's chance, and the mentions that earn half of that.
_TESTIMONY = {"abstract": (0.3, 0.5), "citance": (0.6, 3.0)}
_NOTHING = np.empty(0)
_SPECIAL = {"title": TITLE, "abstract": UNSEEN, "citance": UNSEEN}
_MODEL_ROLES = np.array([_SPECIAL.get(name, number) for name, number in ROLES.items()])


@dataclass(frozen=True)
class Model:
    lexicon: np.ndarray
    layers: tuple[np.ndarray, ...]
    digest: str


def model_from(stored: storage.Stored) -> Model:
    if any(stored.arrays.get(name, np.empty(0)).shape != shape for name, shape in SHAPES.items()):
        raise InputError("the fitted model's layers have the wrong shapes; fit it again")
    return Model(stored.arrays["lexicon"], tuple(stored.arrays[n] for n in SHAPES), stored.digest)


@functools.cache
def shipped_model() -> Model:
    return model_from(storage.load(storage.SHIPPED / "biomedical.weights", "learned"))


def roles_of(passages: Passages) -> np.ndarray:
    """Each sentence's role for the model. An abstract that stands alone is read as the body."""
    roles = _MODEL_ROLES[passages.roles][passages.rows[:, 2]]
    if roles[: passages.count].max(initial=UNSEEN) == UNSEEN:
        roles[: passages.count] = ROLES["other"]
    return roles


def learned_worth(passages: Passages, model: Model) -> Worth | None:
    """None when the model knows too few of the text's words to judge it."""
    roles, terms = roles_of(passages), tuple(passages.terms)
    added = _testimony(passages, roles) if roles.min() == UNSEEN else _NOTHING
    tables = model.lexicon, signal_table()
    chances, bonuses, familiar = judge(
        passages.codes, passages.rows, roles, terms, tables, model.layers, added
    )
    return Worth(chances, _AGAIN, bonuses, _NOVELTY) if familiar >= _LEAST_FAMILIAR else None


def _testimony(passages: Passages, roles: np.ndarray) -> np.ndarray:
    """The weight that the abstract and the citing sentences add to their own bigrams."""
    bigrams, sentences = occurrences(passages)
    parts = np.where(roles == UNSEEN, passages.roles[passages.rows[:, 2]], -1)[sentences]
    added = np.zeros(len(passages.terms.bigram_keys))
    for part, (most, half) in _TESTIMONY.items():
        counts = np.bincount(bigrams[(parts == ROLES[part]) & (bigrams >= 0)], minlength=len(added))
        added += most * counts / (counts + half)
    return added
