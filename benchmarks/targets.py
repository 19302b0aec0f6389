"""Every guarded figure: what it compares, its target, and the floor that fails the guard.

These floors are for any processor, so they lie somewhat past the worst figure seen. On one
with recorded figures the guard moves them closer, so that noise passes and a halving does not.
Move a floor when the work gets faster, never to let a slower one through.
"""

from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    against: str
    target: float | None
    floor: float
    higher_is_better: bool = True
    steady: bool = True  # enough, from run to run, to be held to its recorded figure

    def meets(self, value: float, bound: float) -> bool:
        return value >= bound if self.higher_is_better else value <= bound


def _cost(work: str, against: str, target: float, floor: float, steady: bool = True) -> Figure:
    return Figure(work, against, target, floor, False, steady)


FIGURES = {
    "lexrank": Figure("Default method, text to summary", "sumy LexRank", 400, 145),
    "read": _cost("`read` of a JATS file", "a bare lxml parse", 0.4, 0.65),
    "file": _cost("JATS file to summary", "a bare lxml parse", 1.3, 2.7),
    "latency": _cost("99th percentile latency", "the median", 4, 4, steady=False),
    "threads": Figure("Two threads on one Summarizer, from files", "one thread", 1.75, 1.1),
    **{
        f"{kind}-{n}": _cost(f"{kind.title()} per word, {n} papers as one", "one at a time", 2, 1.9)
        for kind in ("time", "memory")
        for n in (10, 100)
    },
    "process": _cost("A whole process, cache warm", "`import numba`", 4, 3),
    "process-memory": _cost("Its peak memory, MB", "", 250, 200),
    "first-run": _cost("The first run ever", "`import numba`", 45, 70),
    "first-run-release": _cost("The same", "the first release", 1, 1.2),
    "rouge": Figure("ROUGE", "rouge-score", 30, 70),
}
for _name in ("lexrank", "textrank", "lsa", "sumbasic", "kl", "luhn"):
    FIGURES |= {
        f"sumy-{_name}": Figure(f"`{_name}`", "sumy's own", 50, 50),
        f"sumy-rouge-{_name}": Figure("Its ROUGE-2, in points above", "sumy's own", -0.5, -0.5),
    }
READERS = (
    "text markdown latex html jats tei elsevier bioc-xml bioc-json s2orc arxiv docx pdf pubmed"
)
GROWING = [*READERS.split(), "markdown tables", "short lines"]
for _kind in GROWING:
    FIGURES |= {
        f"growth-{_kind}": _cost(f"Reading 10 times the {_kind}", "the usual size", 15, 25, False),
        f"memory-{_kind}": _cost("Its memory", "the file's size", 40, 40),
    }
for _key, _model in (("minilm", "MiniLM"), ("base", "BERT-base")):
    FIGURES |= {
        f"fp32-{_key}": Figure(f"{_model} fp32", "sentence-transformers", 1.9, 1.1),
        f"fp32-cosine-{_key}": Figure("Its least cosine", "sentence-transformers", 0.9999, 0.9999),
        f"sgemm-{_key}": Figure("Its share of the CPU's rate", "SGEMM", None, 0.5),
        f"int8-{_key}": Figure(f"{_model} int8", "sentence-transformers", 3.3, 2.2),
        f"int8-cosine-{_key}": Figure("Its mean cosine", "fp32", 0.99, 0.99),
        f"ctranslate-fp32-{_key}": Figure(f"{_model} fp32", "CTranslate2 fp32", 1, 0.8),
        f"ctranslate-int8-{_key}": Figure(f"{_model} int8", "CTranslate2 int8", 1.4, 1),
        f"int8-rate-{_key}": Figure("Its share of the CPU's rate", "oneDNN's int8", 0.6, 0.3),
        f"cluster-{_key}": Figure(f"`cluster`, {_model} int8", "bert-extractive-summarizer", 4, 3),
    }
for _n in (200, 2000, 10000):
    _both = "scikit-learn, fastcluster"
    FIGURES |= {
        f"linkage-{_n}": Figure(f"Linkage, n = {_n:,}", "fastcluster", 1, 0.75),
        f"clustering-{_n}": Figure(f"Distances and linkage, n = {_n:,}", _both, 1.5, 1.4),
        f"clustering-memory-{_n}": _cost("Their memory", _both, 0.5, 0.5),
    }
for _rank, _floor in ((4, 3), (35, 2.5)):
    FIGURES |= {
        f"nnmf-{_rank}": Figure(f"NNMF, rank {_rank}", "scikit-learn `mu`", 3, _floor),
        f"nnmf-error-{_rank}": _cost("Its error, mean of 10 seeds", "scikit-learn `mu`", 1, 1.01),
    }
for _key, _input in (("folder", "a folder"), ("tar", "a `.tar.gz`")):
    FIGURES |= {
        f"batch-release-{_key}": Figure(
            f"`batch`, two workers, {_input}", "the first release", 3, 1.5
        ),
        f"batch-parent-{_key}": _cost("Its parent's share of a core", "", 0.1, 0.15),
    }
FIGURES |= {
    "batch-first-record": _cost(
        "The first record of 200,000 files", "the first release", 0.2, 0.35
    ),
    "batch-two": Figure("`batch`, two workers", "one worker", 1.8, 1.4),
    "batch-one": Figure("`batch`, one worker", "a bare loop", 0.85, 0.6),
    "batch-memory": _cost("Peak memory at 100,000 documents", "at 10,000", 1.2, 1.2),
    "batch-kills": _cost("Records lost or doubled by 20 kills", "", 0, 0),
    "batch-faults": _cost("Wrong records of 20,000 after 40 mixed faults", "", 0, 0),
    "host": _cost("A GPU's host: processor time for a paper, ms", "", 3, 5.5),
    "padding": _cost("Attention's slots", "tokens", 1.25, 1.25),
    "busy-many": Figure("A stand-in GPU's busy share, `summarize_many`", "", 0.9, 0.65),
    "busy-batch": Figure("The same in `batch`", "", 0.9, 0.65),
    "busy-evaluate": Figure("The same in `evaluate`", "", 0.9, 0.5),
    "g": Figure("G statistic", "SciPy, vectorised", None, 3),
    "occams": Figure("OCCAMS", "SciPy `milp`", None, 300),
    "occams-optimum": Figure("Its share of the optimum", "SciPy `milp`", 0.97, 0.97),
}
