"""Bytes to text, the same under every locale."""

from fastsumm.errors import InputError, OptionError

# Among more encodings than these, a short text in cp1252 is often taken for another.
_UNDECLARED = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
)


def check_encoding(encoding: str | None) -> None:
    try:
        b"test".decode(encoding or "utf-8", "ignore")
    except (LookupError, TypeError) as error:
        raise OptionError(f"unknown encoding {encoding!r}") from error


def decode(data: bytes, encoding: str | None = None, markup: bool = False) -> tuple[str, list[str]]:
    """The text and any warning. ``markup`` may declare an encoding, so any is possible."""
    import chardet

    name = encoding or chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=None if markup else _UNDECLARED,
        prefer_superset=True,
        compat_names=False,
    ).get("encoding")
    if name is None:
        raise InputError("it holds binary data, not text; give a format that fastsumm reads")
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(f"it is not valid {name}, or is cut off; set its encoding") from error
    if encoding or name.startswith("utf") or text.isascii():
        return text, []
    return text, [f"the file is not UTF-8 and was read as {name}; if wrong, set its encoding"]
