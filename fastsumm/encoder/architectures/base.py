"""An architecture is described by how it differs from BERT."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Architecture:
    prefix: str  # of the encoder's weights, in a checkpoint that also has a task's head
    weight_names: Mapping[str, str] = field(default_factory=dict)  # parts of names, to BERT's
    setting_names: Mapping[str, str] = field(default_factory=dict)  # config.json's keys, to BERT's
    token_types: bool = True
    # Given the settings, the padding token's id, if positions are counted from the number after it.
    padding_id: Callable[[Mapping[str, Any]], int] | None = None
    # Given key positions less query positions, their rows in the table of attention biases.
    relative_buckets: Callable[[np.ndarray], np.ndarray] | None = None

    def bert_name(self, weight: str) -> str:
        name = weight.removeprefix(self.prefix)
        for own, berts in {".gamma": ".weight", ".beta": ".bias", **self.weight_names}.items():
            name = name.replace(own, berts)
        return name

    def bert_settings(self, config: Mapping[str, Any]) -> dict[str, Any]:
        return {self.setting_names.get(key, key): value for key, value in config.items()}
