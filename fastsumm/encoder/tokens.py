"""Word pieces, through the Rust tokenizers library on either side of its 1.0 release."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tokenizers

from fastsumm.errors import ModelError, first_line

_SURROGATE = re.compile("[\ud800-\udfff]")


def tokenizer_json(model: str, folder: Path, force_lower: bool) -> str:
    """The checkpoint's tokenizer with padding and truncation off, built from vocab.txt at need."""
    if (folder / "tokenizer.json").exists():
        description = json.loads((folder / "tokenizer.json").read_bytes())
    elif (folder / "vocab.txt").exists():
        description = _from_vocabulary(model, folder)
    else:
        raise ModelError(f"{model}: no tokenizer.json or vocab.txt")
    if force_lower:
        steps = [step for step in ({"type": "Lowercase"}, description["normalizer"]) if step]
        description["normalizer"] = {"type": "Sequence", "normalizers": steps}
    return json.dumps({**description, "padding": None, "truncation": None})


def _from_vocabulary(model: str, folder: Path) -> dict[str, Any]:
    pieces = (folder / "vocab.txt").read_text("utf-8").removesuffix("\n").split("\n")
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    if missing := {"[CLS]", "[SEP]", "[UNK]"} - vocabulary.keys():
        raise ModelError(f"{model}: vocab.txt lacks {', '.join(sorted(missing))}")
    path = folder / "tokenizer_config.json"
    settings = json.loads(path.read_bytes()) if path.exists() else {}
    # BioBERT is cased and does not say so: a vocabulary with capitalised words tells.
    cased = sum(piece.istitle() and piece.isascii() and piece.isalpha() for piece in pieces)
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": settings.get("tokenize_chinese_chars", True),
            "strip_accents": settings.get("strip_accents"),
            "lowercase": settings.get("do_lower_case", cased < len(pieces) / 100),
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {
            "type": "BertProcessing",
            "sep": ["[SEP]", vocabulary["[SEP]"]],
            "cls": ["[CLS]", vocabulary["[CLS]"]],
        },
        "decoder": None,
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": vocabulary,
        },
    }


class Tokenizer:
    def __init__(self, path: Path, max_tokens: int) -> None:
        try:
            loaded = tokenizers.Tokenizer.from_file(str(path))
            self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
        except Exception as error:  # before 1.0 the library raises plain Exception
            raise ModelError(f"{path}: cannot load the tokenizer: {first_line(error)}") from error
        self._max_tokens = max_tokens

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
        rows = [each.ids for each in coded]
        cut = [len(row) > self._max_tokens for row in rows]
        for row, too_long in zip(rows, cut, strict=True):
            if too_long:
                del row[self._max_tokens - 1 : -1]
        return rows, cut
