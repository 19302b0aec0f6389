"""BERT's tokenizer as a kernel. The library takes longer than a GPU takes to encode."""

import functools
import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fastsumm.encoder.batches import Rows
from fastsumm.kernels.word_pieces import Rules, Trie, Unusual, fill_trie, tokenize, unusual_words

_BRACKETED = re.compile(r"[\[<][A-Za-z/][!-~]*")  # the added tokens that the kernel looks out for
_KEPT_WORDS, _KEPT_LENGTH = 2**15, 32  # of the unusual words whose pieces are remembered
_MOST_SLOTS = 2**24  # an edge holds a slot and a character in 31 bits


def is_berts(description: dict[str, Any]) -> bool:
    """Whether a tokenizer.json describes what the kernel does."""
    model, steps = description["model"], _normalizers(description["normalizer"])
    return (
        (description["pre_tokenizer"] or {}).get("type") == "BertPreTokenizer"
        and model.get("type", "WordPiece") == "WordPiece"
        and "max_input_chars_per_word" in model
        and model["unk_token"] in model["vocab"]
        and sum(map(len, model["vocab"])) < _MOST_SLOTS // 2
        and all(step["type"] in ("BertNormalizer", "Lowercase") for step in steps)
        and all(_BRACKETED.fullmatch(token["content"]) for token in description["added_tokens"])
    )


def _normalizers(step: dict[str, Any] | None) -> list[dict[str, Any]]:
    if step and step["type"] == "Sequence":
        return [inner for each in step["normalizers"] for inner in _normalizers(each)]
    return [step] if step else []


def _trie(vocabulary: dict[str, int], prefix: str) -> Trie:
    usual = [piece for piece in vocabulary if piece.isascii()]
    later = [piece for piece in usual if piece.startswith(prefix)]
    spelled = usual + [piece.removeprefix(prefix) for piece in later]
    codes = np.frombuffer("".join(spelled).encode(), np.uint8)
    slots = 1 << (len(codes) * 9 // 8 + 8).bit_length()  # pieces share over half of their edges
    trie = Trie(np.zeros(slots, np.int32), np.full(slots, -1, np.int32))
    ends, inside = np.cumsum(_lengths(spelled)), np.arange(len(spelled)) >= len(usual)
    fill_trie(trie, codes, ends, inside, np.array([vocabulary[piece] for piece in usual + later]))
    return trie


def _lengths(rows: Sequence[Sequence[Any]]) -> np.ndarray:
    return np.fromiter(map(len, rows), np.int64, len(rows))


class WordPieces:
    def __init__(
        self,
        description: dict[str, Any],
        pieces_of: Callable[[str], list[int]],
        frame: tuple[list[int], list[int]],
        max_tokens: int,
    ) -> None:
        """``pieces_of`` is the library, for a word; ``frame`` the ids around a sentence."""
        model, letters = description["model"], bytes(range(128))
        if any(step.get("lowercase", True) for step in _normalizers(description["normalizer"])):
            letters = letters.lower()
        self._trie = _trie(model["vocab"], model["continuing_subword_prefix"])
        self._rules = Rules(
            np.frombuffer(letters, np.uint8),
            model["vocab"][model["unk_token"]],
            model["max_input_chars_per_word"],
            np.array(frame[0], np.int32),
            np.array(frame[1], np.int32),
            max_tokens,
        )
        self._anew, self._kept = pieces_of, functools.lru_cache(_KEPT_WORDS)(pieces_of)

    def __call__(self, sentences: Sequence[str]) -> tuple[Rows, np.ndarray]:
        """The sentences' ids, and whether each was cut."""
        text, rules, count = " ".join([*sentences, ""]), self._rules, len(sentences)
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        unusual = self._unusual(text, codes)
        framing = count * (len(rules.opening) + len(rules.closing))
        ids = np.empty(len(codes) + len(unusual.ids) + framing, np.int32)
        lengths, cut = np.empty(count, np.int32), np.empty(count, bool)
        ends = np.cumsum(_lengths(sentences) + 1)
        total = tokenize(codes, ends, unusual, self._trie, rules, ids, lengths, cut)
        return Rows(ids[:total], lengths), cut

    def _unusual(self, text: str, codes: np.ndarray) -> Unusual:
        starts, ends = np.empty((2, len(codes) // 2), np.int64)
        count = unusual_words(codes, starts, ends)
        starts, ends = starts[:count], ends[:count]
        pieces = [
            (self._kept if end - start <= _KEPT_LENGTH else self._anew)(text[start:end])
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        ]
        ids = np.fromiter(itertools.chain.from_iterable(pieces), np.int32)
        return Unusual(starts, ends, ids, _lengths(pieces))
