"""Characters that would command a terminal or turn a line around, and how to show them instead."""

import json
import re
from typing import Any

# All controls that are not white space, and the embeddings, overrides and isolates of direction.
CONTROLS = "".join(
    character
    for low, high in ((0, 0x20), (0x7F, 0xA0), (0x202A, 0x202F), (0x2066, 0x206A))
    for character in map(chr, range(low, high))
    if not character.isspace()
)
_CONTROL = re.compile(f"[{CONTROLS}]")
_CONTROL_OR_BREAK = re.compile(f"[{CONTROLS}\t-\r\x1c-\x1f\x85\u2028\u2029]")


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def printable(text: str) -> str:
    """One line that a terminal shows as it is, whatever names or text it quotes."""
    return _CONTROL_OR_BREAK.sub(lambda found: repr(found[0])[1:-1], text)


def printable_json(value: Any, indent: int | None = None) -> str:
    """Letters stay as they are, and controls are escaped: JSON itself escapes only some."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _CONTROL_OR_BREAK.sub(lambda m: m[0] if m[0] == "\n" else f"\\u{ord(m[0]):04x}", text)
