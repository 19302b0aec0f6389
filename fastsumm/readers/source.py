"""A file's bytes, and the views of them that readers and the registry ask for."""

import functools
import re
from dataclasses import dataclass, field
from typing import Any

from fastsumm.readers.decoding import decode
from fastsumm.text.alphabet import tidy

Element = Any  # of lxml's
HEAD = 4096  # enough of a file to know its format by
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # in text that was saved from a terminal
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


@dataclass
class Source:
    """Each view is made once, on first use."""

    data: bytes
    name: str = ""
    encoding: str | None = None
    format: str = ""  # its name in the registry, once it is known
    visible: int | None = None  # its characters but for markup and white space, if it was scanned
    warnings: list[str] = field(default_factory=list)

    @functools.cached_property
    def text(self) -> str:
        text, warnings = decode(self.data, self.encoding, self._opens_with_tag)
        self.warnings += warnings
        return text

    @functools.cached_property
    def plain(self) -> str:
        """The text with Unix line ends, composed accents and nothing invisible."""
        text = _COLOUR.sub("", self.text) if "\x1b" in self.text else self.text
        return tidy(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a"))

    @functools.cached_property
    def markup(self) -> bytes:
        """UTF-8 for a parser, whatever it declares; empty unless it opens with a tag."""
        if self._opens_with_tag and not self.encoding and _needs_no_decoding(self.data):
            return self.data.lstrip()
        if not self.text[:HEAD].lstrip().startswith("<"):
            return b""
        return _DECLARATION.sub("", self.text).encode("utf-8", "replace").lstrip()

    @functools.cached_property
    def root(self) -> Element:
        from fastsumm.readers import markup

        return markup.parse(self.markup)

    @property
    def _opens_with_tag(self) -> bool:
        return self.data[:HEAD].lstrip().startswith(b"<")


def _needs_no_decoding(data: bytes) -> bool:
    """Corpora come as UTF-8 XML, which a parser takes as it is. That saves a tenth of the time."""
    try:
        return b"\0" not in data[:HEAD] and (data.isascii() or bool(data.decode()))
    except UnicodeError:
        return False
