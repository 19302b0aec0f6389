"""Files from the Hugging Face hub."""

from pathlib import Path
from typing import Any


def snapshot(repository: str, patterns: list[str], revision: str | None = None) -> Path:
    """The folder that holds the matching files. They are fetched without progress bars."""
    from huggingface_hub import snapshot_download
    from tqdm import tqdm

    class Silent(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **{**options, "disable": True})

    found = snapshot_download(
        repository, revision=revision, allow_patterns=patterns, tqdm_class=Silent
    )
    return Path(str(found))
