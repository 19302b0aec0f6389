"""The description of an exported encoder, stored beside its graphs."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from fastsumm.errors import ModelError, first_line

FORMAT = 1
MANIFEST = "fastsumm-encoder.json"


@dataclass(frozen=True)
class Spec:
    name: str
    digest: str  # of the weights, tokenizer and configuration, wherever they came from
    dimensions: int
    max_tokens: int
    pooling: str  # pieces (the mean without [CLS] and [SEP]), mean, cls, max or mean_sqrt_len

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, **asdict(self)}), "utf-8")

    @staticmethod
    def load(folder: Path) -> "Spec":
        try:
            values = json.loads((folder / MANIFEST).read_bytes())
            if values.pop("format") > FORMAT:
                raise ModelError(f"{folder}: exported by a newer fastsumm; upgrade to use it")
            return Spec(**values)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"{folder}: damaged export ({first_line(error)}); delete it and export again"
            ) from error
