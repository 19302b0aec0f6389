"""The default method's kernels, each with a clock around it."""

import collections
import contextlib
import time
from unittest import mock

from fastsumm.kernels.xml import fields
from fastsumm.methods.coverage import learned, occams
from fastsumm.text import sentences, terms

KERNELS = {
    "Scan the XML and copy its prose": (fields, "read_fields"),
    "Split sentences": (sentences, "split"),
    "Scan and stem words": (terms, "scan"),
    "Weigh terms and sentences": (learned, "weigh"),
    "Cover": (occams, "cover"),
}


def clocked(seconds, stage, function):
    def run(*arguments):
        started = time.perf_counter()
        result = function(*arguments)
        seconds[stage] += time.perf_counter() - started
        return result

    return run


@contextlib.contextmanager
def clocks():
    """Gives the seconds that each kernel has taken."""
    seconds = collections.Counter()
    with contextlib.ExitStack() as stack:
        for stage, (module, name) in KERNELS.items():
            stack.enter_context(
                mock.patch.object(module, name, clocked(seconds, stage, getattr(module, name)))
            )
        yield seconds
