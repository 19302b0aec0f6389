"""Token ids: BERT's from a kernel, others from the tokenizers library, before or after its 1.0."""

import functools
import itertools
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers

from fastsumm.encoder.batches import Rows
from fastsumm.encoder.word_pieces import WordPieces, is_berts
from fastsumm.errors import ModelError, first_line

_SURROGATE = re.compile("[\ud800-\udfff]")


def _encodable(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _bare_ids(tokenizer: Any, text: str) -> list[int]:
    return tokenizer.encode(_encodable(text), add_special_tokens=False).ids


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
        self._word_pieces = None
        stored = path.read_bytes()
        if empty and b"BertPreTokenizer" in stored and is_berts(description := json.loads(stored)):
            opening = len(empty) - self._closing
            frame = empty[:opening], empty[opening:]
            bare = functools.partial(_bare_ids, self._tokenizer)
            self._word_pieces = WordPieces(description, bare, frame, max_tokens)

    def prompt_length(self, prompt: str) -> int:
        """How many tokens at the start of a row are not its sentence's."""
        return len(self([prompt], False)[0].ids) - bool(self._closing)

    def __call__(self, sentences: Sequence[str], parallel: bool) -> tuple[Rows, np.ndarray]:
        """The sentences' token ids, and whether each was cut to the model's limit.

        The library's own pool takes every core, so it is used only where ``parallel`` allows.
        """
        try:
            if self._word_pieces:
                return self._word_pieces(sentences)
            return self._by_library(sentences, parallel)
        except Exception as error:  # the library raises plain Exception
            raise ModelError(f"the model's tokenizer failed: {first_line(error)}") from error

    def _by_library(self, sentences: Sequence[str], parallel: bool) -> tuple[Rows, np.ndarray]:
        texts = list(map(_encodable, sentences))
        coded = (
            self._tokenizer.encode_batch(texts) if parallel else map(self._tokenizer.encode, texts)
        )
        rows = [each.ids or [0] for each in coded]  # not every tokenizer adds special tokens
        lengths = np.fromiter(map(len, rows), np.int32, len(rows))
        cut = lengths > self._max_tokens
        for at in np.flatnonzero(cut):
            del rows[at][self._max_tokens - self._closing : lengths[at] - self._closing]
        ids = np.fromiter(itertools.chain.from_iterable(rows), np.int32)
        return Rows(ids, np.minimum(lengths, self._max_tokens)), cut
