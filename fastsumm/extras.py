"""Optional dependencies, imported only by the feature that needs them."""

import importlib
from typing import Any

from fastsumm.errors import InputError


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"{purpose} needs {module.partition('.')[0]}; "
            f"install fastsumm's {extra} extra: pip install '.[{extra}]'"
        ) from error
