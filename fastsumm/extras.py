"""Optional dependencies, imported only by the feature that needs them."""

import importlib
import sys
import warnings
from typing import Any

from fastsumm.errors import InputError


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        if module not in sys.modules:
            with warnings.catch_warnings(action="ignore"):  # of their own optional parts
                importlib.import_module(module)
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"{purpose} needs {module.partition('.')[0]}; "
            f"install fastsumm's {extra} extra: pip install '.[{extra}]'"
        ) from error
