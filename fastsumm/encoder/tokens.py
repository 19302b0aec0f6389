"""Token ids, through the Rust tokenizers library on either side of its 1.0 release."""

import re
from collections.abc import Sequence
from pathlib import Path

import tokenizers

from fastsumm.errors import ModelError, first_line

_SURROGATE = re.compile("[\ud800-\udfff]")


class Tokenizer:
    def __init__(self, path: Path, max_tokens: int) -> None:
        try:
            loaded = tokenizers.Tokenizer.from_file(str(path))
            self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
        except Exception as error:  # before 1.0 the library raises plain Exception
            raise ModelError(f"{path}: cannot load the tokenizer: {first_line(error)}") from error
        self._max_tokens = max_tokens
        empty, word = (self._tokenizer.encode(text).ids for text in ("", "a"))
        # How many special tokens end every row. A row that is cut keeps them.
        self._closing = sum(a == b for a, b in zip(empty[::-1], word[::-1], strict=False))

    def prompt_length(self, prompt: str) -> int:
        """How many tokens at the start of a row are not its sentence's."""
        return len(self([prompt], False)[0][0]) - bool(self._closing)

    def __call__(
        self, sentences: Sequence[str], parallel: bool
    ) -> tuple[list[list[int]], list[bool]]:
        """Each sentence's token ids, and whether they were cut to the model's limit.

        The library's own pool takes every core, so it is used only where ``parallel`` allows.
        """
        texts = [s if s.isascii() else _SURROGATE.sub("\ufffd", s) for s in sentences]
        coded = (
            self._tokenizer.encode_batch(texts) if parallel else map(self._tokenizer.encode, texts)
        )
        rows = [each.ids or [0] for each in coded]  # not every tokenizer adds special tokens
        cut = [len(row) > self._max_tokens for row in rows]
        for row, too_long in zip(rows, cut, strict=True):
            if too_long:
                del row[self._max_tokens - self._closing : len(row) - self._closing]
        return rows, cut
