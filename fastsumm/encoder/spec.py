"""The description of an exported encoder, stored beside its graphs."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from fastsumm.errors import ModelError, first_line

FORMAT = 2
MANIFEST = "fastsumm-encoder.json"


@dataclass(frozen=True)
class Spec:
    name: str
    digest: str  # of the weights, tokenizer and configuration, wherever they came from
    dimensions: int
    max_tokens: int
    # pieces (the mean without [CLS] and [SEP]), or one or more of mean, cls, max, mean_sqrt_len,
    # weightedmean and lasttoken, joined by +
    pooling: str
    prompt: str = ""  # goes before each sentence, unless the user gives another
    include_prompt: bool = True  # whether the prompt's tokens are pooled
    padding_id: int = -1  # a token that takes the last position and is not counted, or -1
    shipped: bool = False  # whether the graph is the repository's own, which is in fp32 only
    format: int = FORMAT

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self)), "utf-8")

    @staticmethod
    def load(folder: Path) -> "Spec":
        try:
            values = json.loads((folder / MANIFEST).read_bytes())
            if values["format"] > FORMAT:
                raise ModelError(f"{folder}: exported by a newer fastsumm; upgrade to use it")
            return Spec(**values)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"{folder}: damaged export ({first_line(error)}); delete it and export again"
            ) from error
