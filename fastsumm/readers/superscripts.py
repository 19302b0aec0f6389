"""Raised text on one line: ten to the sixth reads 10^6, never 106, and a raised citation [3]."""

import re

from fastsumm.languages import in_any_language

CITATION_NUMBERS = re.compile(r"\d{1,3}(?:[,–−-] ?\d{1,3})*")
_NO_EXPONENT = re.compile(
    in_any_language("layout.ordinal_suffix") + r"|[®™©°*†‡§+−–/-]+|\[.*\]|\(.*\)",
    re.S,
)


def superscript(text: str, before: str, cites: bool = False) -> str:
    """``before`` is the character before it; ``cites`` says that it is known to be a citation."""
    bare = text.strip()
    if cites and bare and bare[0] not in "[(" and before not in ("[", "("):
        return f" [{bare}]"
    attached = before.isalnum() or before in (")", "]", ".", ",")
    return f"^{text.lstrip()}" if bare and attached and not _NO_EXPONENT.fullmatch(text) else text


def subscript(text: str, before: str) -> str:
    """CO2 needs no sign, but two numbers must not run together."""
    return f"_{text}" if before.isdigit() and text[:1].isdigit() else text
