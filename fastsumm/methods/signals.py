"""English words that tell what a sentence does; ``kernels.editing`` acts on them."""

import functools

import numpy as np

from fastsumm.kernels import editing
from fastsumm.kernels.hashing import build_table
from fastsumm.text.terms import terms_of_each

_WORDS = {
    editing.REFERRING: "this these those they their such he she both",
    editing.LINKING: "however furthermore moreover also thereafter consequently additionally "
    "nevertheless nonetheless similarly conversely likewise therefore hence thus then next",
    editing.PAPER: "study trial paper work review article report manuscript research pilot "
    "protocol results findings data analysis randomized randomised",
    editing.AUTHORS: "we our here",
    editing.FIGURE: "figure fig table appendix see",
    editing.SHOWING: "shown presented listed given summarized summarised displayed depicted "
    "illustrated provided reported described found seen detailed outlined",
    editing.ROUTINE: "ethics ethical consent helsinki spss stata graphpad manufacturer "
    "license licence copyright downloaded http https www funded",
    editing.AIMING: "aim purpose objective goal sought hypothesized hypothesised investigate",
    editing.CONCLUDING: "conclusion conclude summary",
    editing.MINOR: "secondary future further",
}


@functools.cache
def signal_table() -> np.ndarray:
    terms = terms_of_each(list(_WORDS.values()))
    bits = np.zeros(len(terms.stem_keys), np.int64)
    np.bitwise_or.at(bits, terms.stems, np.repeat(list(_WORDS), np.diff(terms.indptr)))
    return build_table(terms.stem_keys, bits, load=0.25)
