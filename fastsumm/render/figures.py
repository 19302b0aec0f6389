"""Charts, drawn without touching Matplotlib's global state."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fastsumm.errors import OptionError
from fastsumm.extras import require
from fastsumm.storage.atomic import atomic, check_writable


def check_figure(path: str) -> None:
    """Fail before the long work whose result is to be drawn."""
    if Path(path).suffix not in (".png", ".svg", ".pdf"):
        raise OptionError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    require("matplotlib", "plot", "drawing")
    check_writable(path)


@contextlib.contextmanager
def figure(path: str, size: tuple[float, float] = (7, 5)) -> Iterator[Any]:
    check_figure(path)
    import matplotlib.figure

    with matplotlib.rc_context({"text.parse_math": False}):  # a $ in a name stays a $
        drawing = matplotlib.figure.Figure(size, layout="constrained")
        axes = drawing.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        yield axes
        with atomic(path) as temporary:
            drawing.savefig(temporary, format=Path(path).suffix[1:], dpi=110)
