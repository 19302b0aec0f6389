"""On a first run, a second process compiles the default method's last kernels.

This one meanwhile compiles those that come before them, and then finds the others in the cache.
"""

import contextlib
from collections.abc import Iterator

import numpy as np

from fastsumm.batch.processes import Gone, Parent, Process, serve
from fastsumm.kernels import jit
from fastsumm.machine import available_cores

_LAST = ("weigh", "cover")


@contextlib.contextmanager
def with_a_second_core() -> Iterator[None]:
    """Nothing is started unless a kernel is missing from the cache."""
    helpers: list[Process] = []

    def on_miss(name: str) -> None:
        # Whatever the helper fails to compile is compiled here.
        with contextlib.suppress(Gone, OSError):
            if name not in _LAST and not helpers and available_cores() > 1:
                helpers.append(Process(__name__))
            while name in _LAST and helpers and helpers[0].receive()[1] != name:
                pass

    jit.ON_MISS.append(on_miss)
    try:
        yield
    finally:
        jit.ON_MISS.remove(on_miss)
        for helper in helpers:
            helper.stop()


def _compile(parent: Parent) -> None:
    """For arguments of the types that the earlier kernels will give."""
    from numba import typeof

    from fastsumm.kernels.coverage import CoverageObjective, cover
    from fastsumm.kernels.scanner import Terms
    from fastsumm.kernels.splitter import SentenceSpans
    from fastsumm.learned.features import NO_LEXICON, Vocabulary
    from fastsumm.learned.scoring import weigh
    from fastsumm.learned.weights_file import shipped_model
    from fastsumm.text.alphabet import code_points

    short, long, real = np.empty(0, np.int32), np.empty(0, np.int64), np.empty(0)
    terms = Terms(long, short, short, long, long, long, short, short)
    text = code_points(" "), SentenceSpans(long, long, long, long), long, terms
    model = Vocabulary(NO_LEXICON, NO_LEXICON), shipped_model("papers").layers
    for kernel, arguments in (
        (weigh, (*text, *model, real, 0.0)),
        (cover, (CoverageObjective(long, short, real), long, long, long, 0, True)),
    ):
        kernel.compile(tuple(map(typeof, arguments)))
        parent.send("compiled", kernel.__name__)


def main() -> None:
    with contextlib.suppress(Exception):  # the first process will meet the same fault, and name it
        serve(_compile)
