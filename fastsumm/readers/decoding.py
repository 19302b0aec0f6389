"""Bytes to text, the same under every locale."""

import codecs
import re

from fastsumm.errors import InputError, OptionError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_ESCAPED = re.compile("[\udc80-\udcff]")
_WINDOWS = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(128, 256)}
_SAMPLE = 8192


def check_encoding(encoding: str | None) -> None:
    try:
        b"test".decode(encoding or "utf-8", "ignore")
    except (LookupError, TypeError) as error:
        raise OptionError(f"unknown encoding {encoding!r}") from error


def evident_encoding(head: bytes) -> str | None:
    """The encoding that a byte-order mark, or the zero bytes of UTF-16, give away."""
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return name
    even, odd = head[:512:2], head[1:512:2]
    for zeros, others, name in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if (
            len(zeros) > 1
            and zeros.count(0) > 0.6 * len(zeros)
            and others.count(0) < 0.1 * len(others)
        ):
            return name
    return None


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text and any warning: by its mark, else as strict UTF-8, else as cp1252."""
    named, warnings = encoding or evident_encoding(data), []
    try:
        text = data.decode(named or "utf-8").removeprefix("\ufeff")
    except UnicodeError as error:
        if named:
            raise InputError(f"it is not valid {named}, or is cut off; set its encoding") from error
        # Only the stray bytes are read as cp1252, so a mostly UTF-8 file keeps its other letters.
        text = data.decode("utf-8", "surrogateescape")
        if len(_ESCAPED.findall(text)) > len(text.encode("utf-8", "ignore")) - len(
            text.encode("ascii", "ignore")
        ):
            text = data.decode("ascii", "surrogateescape")
        text = text.translate(_WINDOWS)
        warnings.append("the file is not UTF-8 and was read as cp1252; if wrong, set its encoding")
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROL.findall(sample)) > 1 + len(sample) / 100:
        raise InputError("it holds binary data, not text; give a format that fastsumm reads")
    return text, warnings
