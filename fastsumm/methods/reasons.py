"""Why each sentence was chosen or passed over, in words."""

import numpy as np

from fastsumm.methods.candidates import Choice, Task, Worth
from fastsumm.text.passages import Passages
from fastsumm.text.terms import terms_of_each

_TERMS_NAMED = 4


def explained(passages: Passages, task: Task, choice: Choice) -> tuple[list[float], list[str]]:
    """A score and a reason for every sentence. One that was no candidate gets the lowest score."""
    originals = passages.terms.originals[: passages.count]
    scores = np.full(passages.count, choice.scores.min(initial=0))
    scores[task.rows] = choice.scores
    reasons = [
        "passed over: too short, or too long to fit"
        if first == number
        else f"repeats sentence {first}"
        for number, first in enumerate(originals.tolist())
    ]
    for number in task.rows:
        reasons[number] = "not chosen"
    for number in task.rows[choice.picks]:
        reasons[number] = "chosen"
    if isinstance(choice.grounds, Worth):
        best_first = choice.picks[np.argsort(-choice.scores[choice.picks], kind="stable")]
        covered: set[int] = set()
        for number in task.rows[best_first]:
            if named := _new_terms(passages, number, choice.grounds, covered):
                reasons[number] = "chosen: covers " + ", ".join(f'"{term}"' for term in named)
    elif (labels := choice.grounds) is not None:
        sizes = np.bincount(labels + 1)[1:]
        for number, label in zip(task.rows, labels.tolist(), strict=True):
            place = f"cluster {label + 1} of {len(sizes)}, which has {sizes[label]} sentence(s)"
            reasons[number] += f": {place}" if label >= 0 else ": far from the query"
    return scores[originals].tolist(), reasons


def _new_terms(passages: Passages, number: int, worth: Worth, covered: set[int]) -> list[str]:
    """The sentence's heaviest terms that no better sentence has, as the text spells them."""
    indptr, ids = worth.terms or (passages.terms.indptr, passages.terms.bigrams)
    pieces = passages.texts(np.array([number]))[0].split()
    piece_of_word = np.repeat(np.arange(len(pieces)), np.diff(terms_of_each(pieces).indptr))
    own, spelled = ids[indptr[number] : indptr[number + 1]].tolist(), {}
    for at, term in enumerate(own):
        if term >= 0 and worth.weights[term] > 0 and term not in covered:
            covered.add(term)
            last = min(at * len(piece_of_word) // len(own), len(piece_of_word) - 1)
            first = last - (term < len(passages.terms.bigram_keys))
            text = " ".join(pieces[piece_of_word[first] : piece_of_word[last] + 1])
            text = text.strip(".,;:()[]")[:60]
            spelled[text] = worth.weights[term] * len(text)  # "of the" is heavy but tells nothing
    return sorted(spelled, key=lambda text: -spelled[text])[:_TERMS_NAMED]
