"""Options for every registered method and weighting. A "model" is for the test to fill in."""

from fastsumm.methods.coverage.weighting import WEIGHTINGS
from fastsumm.methods.registry import METHODS

VARIANTS = {name: {"weights": name} for name in list(WEIGHTINGS)[1:]}  # the first is the default
for _name, _method in METHODS.items():
    if _method().encoder_options is None:
        VARIANTS[_name] = {"method": _name}
    if "model" in _method.declared():
        VARIANTS[f"{_name}-vectors"] = {"method": _name, "model": None}
