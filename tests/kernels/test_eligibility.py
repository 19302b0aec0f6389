import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fastsumm.kernels.eligibility import eligible
from fastsumm.text.terms import terms_of_each
from tests.naive import rules
from tests.samples import SENTENCES

POOL = [*SENTENCES[:3], "Oats grew.", "Rye did not grow.", "No.", "?!", "- -", "a/b/c/d/e/f/g"]


@given(
    st.lists(st.sampled_from(POOL), max_size=8),
    st.integers(1, 14),
    st.integers(1, 14),
    st.integers(1, 9),
)
def test_eligible_equals_its_twin(sentences, most, min_words, needed):
    costs = [len(sentence.split()) for sentence in sentences]
    terms = terms_of_each(sentences)
    rows, relaxed = eligible(terms, np.array(costs, np.int64), most, min_words, needed)
    assert (rows.tolist(), relaxed) == rules.eligible(sentences, costs, most, min_words, needed)
