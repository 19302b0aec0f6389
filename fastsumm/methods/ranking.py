"""Answer a query with the sentences that the fitted ranker puts first."""

import numpy as np

from fastsumm.learned.features import UNFINISHED
from fastsumm.methods.base import Candidates, Selection
from fastsumm.methods.query import UNMATCHED
from fastsumm.ranker.analysis import EMPTY_WORD, Query, analyse, parse_query
from fastsumm.ranker.features import (
    ANSWERING,
    COVER,
    DESCRIBED,
    HEADING_COVER,
    SCORE,
    match_features,
)
from fastsumm.ranker.network import Ranker, forward
from fastsumm.text.terms import terms_of_each

_SHORT = 6  # words; a sentence with fewer is taken only as an answer
_LEAST_COVER = 0.25  # of the best sentence's, for a short one to count as an answer
_OWN_MATCH = 3.0  # logits for having all of the query, when the first sentence is picked
_WORDS_NAMED = 4


def ranked(candidates: Candidates, ranker: Ranker) -> Selection | None:
    """None when the text has nothing that bears on the query."""
    document, rows, budget = candidates.document, candidates.rows, candidates.budget
    query = parse_query(candidates.query or "", document.language)
    features, found, answerable = match_features(analyse(document), query)
    if not found:
        document.warnings.append(UNMATCHED)
        if not answerable:
            return None
    covers = features[rows, COVER]
    scores = forward(features, ranker.hidden, ranker.output)[rows]
    stray = _stray(candidates, features, covers)
    scores[stray] -= np.ptp(scores) + 1
    # Evidence is mostly marked by the paragraph, so the fit may prefer an answer's neighbour.
    lead = np.where(stray, -np.inf, scores + _OWN_MATCH * covers).argmax()
    scores[lead] = scores.max() + 0.01
    order = np.argsort(-scores, kind="stable")
    if not budget.counts_sentences and not stray.all():  # or they would fill the last few words
        order = order[: np.count_nonzero(~stray)]
    picks = budget.fill(order)
    return Selection(picks, scores, lambda: _remarks(candidates, query, features, picks))


def _stray(candidates: Candidates, features: np.ndarray, covers: np.ndarray) -> np.ndarray:
    """The short candidates that are no answer."""
    rows, short = candidates.rows, candidates.word_counts < _SHORT
    answers = covers > _LEAST_COVER * covers.max()
    answers |= features[rows, SCORE + ANSWERING] > 2 * _LEAST_COVER
    # Without a closing stop it is a heading or a label, unless it matches far better than the rest.
    labels = short & (features[rows, DESCRIBED + UNFINISHED] > 0)
    return short & ~np.where(labels, covers > 2 * covers[~labels].max(initial=0), answers)


def _remarks(
    candidates: Candidates, query: Query, features: np.ndarray, picks: np.ndarray
) -> list[str]:
    """The query's words that a chosen sentence has, as it spells them."""
    document, remarks = candidates.document, [""] * len(candidates.rows)
    telling = query.terms.stem_keys[query.bits & EMPTY_WORD == 0]
    for pick, row in zip(picks, candidates.rows[picks], strict=True):
        pieces = document.texts(np.array([row]))[0].split()
        terms = terms_of_each(pieces, language=document.language)
        owners = np.repeat(np.arange(len(pieces)), np.diff(terms.indptr))
        held = owners[np.isin(terms.stem_keys, telling)[terms.stems]]
        if words := list(dict.fromkeys(pieces[at].strip(".,;:()[]")[:60] for at in held)):
            remarks[pick] = "matches " + ", ".join(f'"{word}"' for word in words[:_WORDS_NAMED])
        elif features[row, HEADING_COVER]:
            remarks[pick] = "its heading matches the query"
        elif features[row, COVER + ANSWERING]:
            remarks[pick] = "has words that answer this kind of question"
        else:
            remarks[pick] = "stands where an answer is likely"
    return remarks
