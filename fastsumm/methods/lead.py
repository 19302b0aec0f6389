"""The first sentences: a baseline."""

import numpy as np

from fastsumm.methods.base import Candidates, Method, Selection, Treatment


class Lead(Method):
    skips_short = False
    treatment = Treatment(every_source=False)

    def select(self, candidates: Candidates) -> Selection:
        budget = candidates.budget
        count = np.searchsorted(np.cumsum(budget.costs), budget.limit, "right")
        return Selection(np.arange(count), 1 / (1 + candidates.rows))
