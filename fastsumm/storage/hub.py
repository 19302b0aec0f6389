"""Files from the Hugging Face hub."""

from pathlib import Path
from typing import Any

_LISTING_SECONDS = 30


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


def listing(repository: str) -> tuple[str, frozenset[str]]:
    """The newest revision and its files. Unlike ``snapshot``, this never answers from a cache."""
    from huggingface_hub import model_info

    info = model_info(repository, timeout=_LISTING_SECONDS)
    return str(info.sha), frozenset(file.rfilename for file in info.siblings or ())
