"""Counts tokens as a user's tokenizer does, whatever form it comes in."""

import functools
import hashlib
import inspect
import json
import numbers
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from fastsumm.errors import InputError, OptionError, first_line
from fastsumm.storage.hub import snapshot

_FILE = "tokenizer.json"
_SURROGATE = re.compile("[\ud800-\udfff]")
# A tokenizer that cannot describe itself is known by what it makes of these.
_PROBES = ("", "Oats grew.\nRye didn't.", "Photosynthetically 12345.678 µmol (n = 9)", "土壤 почва")


class TokenCounter(NamedTuple):
    encode: Callable[[str], Any]
    signature: str

    def count(self, text: str) -> int:
        """With the special tokens that the tokenizer puts around any text."""
        try:
            return _size(self.encode(text if text.isascii() else _SURROGATE.sub("\ufffd", text)))
        except Exception as error:  # it is the user's own code
            raise InputError(
                f"the tokenizer failed ({first_line(error)}); "
                "give one that turns any string into its tokens or their number"
            ) from error


def is_tokenizer(value: object) -> bool:
    if isinstance(value, str):
        return bool(value.strip())
    return callable(value) or hasattr(value, "encode") or hasattr(value, "to_str")


def token_counter(tokenizer: Any) -> TokenCounter:
    if isinstance(tokenizer, str | os.PathLike):
        return _named(os.fspath(tokenizer))
    if getattr(tokenizer, "__name__", "") == "encode":
        tokenizer = getattr(tokenizer, "__self__", None) or tokenizer
    if hasattr(tokenizer, "to_str"):
        return _described("tokenizers.Tokenizer", tokenizer.to_str())
    encode = getattr(tokenizer, "encode", tokenizer)
    encode = functools.partial(encode, **_whole_text_keywords(tokenizer, encode))
    try:
        known_by = str([TokenCounter(encode, "").count(probe) for probe in _PROBES])
    except InputError as error:
        raise OptionError(str(error)) from error
    return TokenCounter(encode, _signature(_name(tokenizer), known_by))


def _whole_text_keywords(tokenizer: Any, encode: Any) -> dict[str, Any]:
    """What makes an encoder take any text as it is, at any length, in silence."""
    if hasattr(tokenizer, "model_max_length") and hasattr(tokenizer, "name_or_path"):
        return {"verbose": False}  # transformers would warn of texts too long for its model
    try:
        taken = inspect.signature(encode).parameters
    except (TypeError, ValueError):
        return {}
    if type(tokenizer).__name__ == "CompiledTokenizer":
        return {name: None for name in ("truncation", "padding") if name in taken}
    return {"disallowed_special": ()} if "disallowed_special" in taken else {}  # tiktoken


def _size(encoded: Any) -> int:
    if isinstance(encoded, numbers.Integral):
        return int(encoded)
    if isinstance(encoded, str):
        raise TypeError("it returned a string")
    if isinstance(encoded, Mapping):
        encoded = encoded["input_ids"]
    if hasattr(encoded, "shape"):  # a tensor may hold a batch of one
        return int(encoded.shape[-1])
    return len(getattr(encoded, "ids", encoded))


def _name(tokenizer: Any) -> str:
    for attribute in ("name_or_path", "name", "__qualname__"):
        if isinstance(name := getattr(tokenizer, attribute, None), str) and name:
            return name
    return type(tokenizer).__qualname__


def _signature(name: str, known_by: str) -> str:
    digest = hashlib.sha256(known_by.encode()).hexdigest()[:12]
    return f"tokenizer={'_'.join(name.split())}@{digest}"


def _named(name: str) -> TokenCounter:
    path = Path(os.path.abspath(name))
    if path.exists():
        name, path = path.name, path / _FILE if path.is_dir() else path
    elif name.endswith(".json") or name.startswith((".", "/", "~")):
        raise OptionError(f"tokenizer {name!r} does not exist; name a {_FILE} or its folder")
    else:
        path = _download(name)
    try:
        status = path.stat()
        return _stored(name, path, (status.st_mtime_ns, status.st_size))
    except (OSError, UnicodeError) as error:
        raise OptionError(
            f"tokenizer {path}: {first_line(error)}; name a {_FILE} or its folder"
        ) from error


@functools.cache
def _download(name: str) -> Path:
    try:
        return snapshot(name, [_FILE]) / _FILE
    except Exception as error:  # the hub client passes on whatever its HTTP library raises
        raise OptionError(
            f"tokenizer {name!r} is no file and could not be downloaded ({first_line(error)}); "
            f"check the name, or give the path of a {_FILE}"
        ) from error


@functools.lru_cache(4)
def _stored(name: str, path: Path, stamp: tuple[int, int]) -> TokenCounter:
    """``stamp`` keeps a file that has changed from being served from the cache."""
    return _described(name, path.read_text("utf-8"))


@functools.lru_cache(4)
def _described(name: str, description: str) -> TokenCounter:
    """A copy without truncation and padding, which would falsify the counts."""
    import tokenizers

    try:
        whole = json.dumps({**json.loads(description), "padding": None, "truncation": None})
        loaded = tokenizers.Tokenizer.from_str(whole)
        loaded = loaded.compile() if hasattr(loaded, "compile") else loaded
    except Exception as error:  # before 1.0 the library raises plain Exception
        raise OptionError(
            f"tokenizer {name!r} cannot be loaded ({first_line(error)}); name a {_FILE}"
        ) from error
    return TokenCounter(loaded.encode, _signature(name, whole))
