"""Describe a checkpoint's tokenizer as transformers would set it up, in one tokenizer.json."""

import json
from typing import Any

from fastsumm.encoder.modules import Modules
from fastsumm.encoder.repository import Repository
from fastsumm.errors import ModelError

# These keys of tokenizer_config.json win over the BertNormalizer in tokenizer.json.
_NORMALIZER_KEYS = {
    "do_lower_case": "lowercase",
    "strip_accents": "strip_accents",
    "tokenize_chinese_chars": "handle_chinese_chars",
}
_WORD_PIECE_SPECIALS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
_BYTE_PAIR_SPECIALS = ("<s>", "<pad>", "</s>", "<unk>", "<mask>")


def describe_tokenizer(
    repository: Repository, modules: Modules, settings: dict[str, Any]
) -> dict[str, Any]:
    """With padding and truncation off. ``settings`` are those of tokenizer_config.json."""
    place = modules.place
    if settings.get("truncation_side", "right") != "right":
        raise ModelError(f"{repository.model}: its truncation_side is not supported; use encoder=")
    if repository.first(place, "tokenizer.json"):
        description = repository.settings(place, "tokenizer.json")
    elif repository.first(place, "vocab.txt"):
        description = _word_pieces(repository, modules)
    elif repository.first(place, "merges.txt"):
        description = _byte_pairs(repository, place)
    elif repository.first(place, "sentencepiece.bpe.model", "spiece.model"):
        raise ModelError(
            f"{repository.model}: it has a SentencePiece model but no tokenizer.json; write one "
            "with transformers: AutoTokenizer.from_pretrained(...).save_pretrained(...)"
        )
    else:
        raise repository.lacks("tokenizer.json or vocab.txt")
    if not repository.first(place, "tokenizer.json"):
        description["added_tokens"] = _added_tokens(repository, place, settings)
    if settings.get("tokenizer_class") not in ("PreTrainedTokenizerFast", "TokenizersBackend"):
        _obey(description, settings, usual_case=modules.pooling is not None)
    if modules.lower_case:
        steps = [step for step in ({"type": "Lowercase"}, description["normalizer"]) if step]
        description["normalizer"] = {"type": "Sequence", "normalizers": steps}
    return {**description, "padding": None, "truncation": None}


def with_special_tokens(description: dict[str, Any]) -> str:
    """The JSON to store. A bare vocabulary does not say that ``[SEP]`` in a text is one token."""
    added, vocabulary = description["added_tokens"], description["model"].get("vocab")
    if isinstance(vocabulary, dict) and not any(token["special"] for token in added):
        usual = _BYTE_PAIR_SPECIALS if "merges" in description["model"] else _WORD_PIECE_SPECIALS
        specials = [_added(text, vocabulary[text], True) for text in usual if text in vocabulary]
        added = sorted(specials + added, key=lambda token: token["id"])
    return json.dumps({**description, "added_tokens": added})


def _obey(description: dict[str, Any], settings: dict[str, Any], usual_case: bool) -> None:
    """With ``usual_case``, a model is uncased unless it says otherwise, as in transformers."""
    normalizer, splitter = description["normalizer"] or {}, description["pre_tokenizer"] or {}
    if normalizer.get("type") == "BertNormalizer":
        stated = {"do_lower_case": True, **settings} if usual_case else settings
        normalizer |= {own: stated[key] for key, own in _NORMALIZER_KEYS.items() if key in stated}
    if splitter.get("type") == "ByteLevel" and settings.get("add_prefix_space") is not None:
        splitter["add_prefix_space"] = settings["add_prefix_space"]


def _added(text: str, number: int, special: bool) -> dict[str, Any]:
    return {
        "id": number,
        "content": text,
        "single_word": False,
        "lstrip": text == "<mask>",
        "rstrip": False,
        "normalized": not special,
        "special": special,
    }


def _added_tokens(
    repository: Repository, place: str, settings: dict[str, Any]
) -> list[dict[str, Any]]:
    """The words that were added to a bare vocabulary."""
    numbers = repository.settings(place, "added_tokens.json")
    for number, token in settings.get("added_tokens_decoder", {}).items():
        numbers[token["content"]] = int(number)
    usual = (*_WORD_PIECE_SPECIALS, *_BYTE_PAIR_SPECIALS)
    own = sorted(numbers.keys() - usual, key=numbers.get)
    return [_added(text, numbers[text], False) for text in own]


def _lines(repository: Repository, place: str, name: str) -> list[str]:
    (path,) = repository.fetch(repository.join(place, name))
    return path.read_text("utf-8").removesuffix("\n").split("\n")


def _word_pieces(repository: Repository, modules: Modules) -> dict[str, Any]:
    pieces = _lines(repository, modules.place, "vocab.txt")
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    mpnet = vocabulary.get("<s>") == 0 and "</s>" in vocabulary
    opening, closing = ("<s>", "</s>") if mpnet else ("[CLS]", "[SEP]")
    if missing := {opening, closing, "[UNK]"} - vocabulary.keys():
        raise ModelError(f"{repository.model}: vocab.txt lacks {', '.join(sorted(missing))}")
    # BioBERT is cased and does not say so: a vocabulary with capitalised words tells.
    cased = sum(piece.istitle() and piece.isascii() and piece.isalpha() for piece in pieces)
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": None,
            "lowercase": cased < len(pieces) / 100,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": _frame(vocabulary, opening, closing),
        "decoder": None,
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": vocabulary,
        },
    }


def _byte_pairs(repository: Repository, place: str) -> dict[str, Any]:
    vocabulary = repository.settings(place, "vocab.json", required=True)
    lines = _lines(repository, place, "merges.txt")
    merges = [line.split(" ") for line in lines if line and not line.startswith("#version")]
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": None,
        "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True},
        "post_processor": _frame(vocabulary, "<s>", "</s>"),
        "decoder": None,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": merges},
    }


def _frame(vocabulary: dict[str, int], opening: str, closing: str) -> dict[str, Any]:
    return {
        "type": "BertProcessing",
        "sep": [closing, vocabulary[closing]],
        "cls": [opening, vocabulary[opening]],
    }
