"""What a language's word lists say of a stem, as bits."""

import functools

import numpy as np

from fastsumm.languages import Language
from fastsumm.languages.base import Signals
from fastsumm.text.terms import stem_table

# A bit for each of the lists of ``Signals``, in order, and then one for stop words.
(
    REFERRING,
    LINKING,
    PAPER,
    AUTHORS,
    FIGURE,
    SHOWING,
    ROUTINE,
    AIMING,
    CONCLUDING,
    MINOR,
    FINDING,
    PROPOSING,
    CONTINUING,
    STOP_WORD,
) = (1 << bit for bit in range(len(Signals._fields) + 1))


@functools.cache
def signal_table(language: Language) -> np.ndarray:
    return stem_table([*language.signals, language.stop_words], language)
