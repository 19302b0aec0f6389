"""A place in LaTeX source, and the arguments that follow it."""

import functools
import re
from array import array

COMMAND = r"\\(?:[A-Za-z@]+|.)"
_BRACE = re.compile(r"\\.|[{}]", re.S)
_BLANK = re.compile(r"[ \t]{0,200}+\n?[ \t]{0,200}+")  # a blank line ends the search for arguments
_TOKEN = re.compile(rf"{COMMAND}|[^\s{{}}]")
_GROUP = r"\{(?:[^{}]{1,500}+|\{[^{}]{0,500}+\}){0,20}+\}"
_OPTION = re.compile(rf"\[((?:[^\[\]{{}}]{{1,500}}+|{_GROUP}|\[[^\[\]]{{0,80}}+\]){{0,20}}+)\]")


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    @functools.cached_property
    def _closers(self) -> "array[int]":
        """Where each group closes, or 0. One pass, so that open braces cost no search each."""
        closers, opened = array("I", [0]) * len(self.text), array("I")
        for brace in _BRACE.finditer(self.text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                closers[opened.pop()] = brace.start()
        return closers

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """What comes next, after blanks, if it matches."""
        if found := pattern.match(self.text, self._next()):
            self.at = found.end()
        return found

    def _next(self) -> int:
        blank = _BLANK.match(self.text, self.at)
        return blank.end() if blank else self.at

    def group(self) -> str | None:
        start = self._next()
        if not self.text.startswith("{", start) or not (end := self._closers[start]):
            return None
        self.at = end + 1
        return self.text[start + 1 : end]

    def argument(self) -> str:
        """A group, or else one token."""
        if (group := self.group()) is not None:
            return group
        return token[0] if (token := self.take(_TOKEN)) else ""

    def option(self) -> str | None:
        return found[1] if (found := self.take(_OPTION)) else None

    def options(self) -> None:
        while self.option() is not None:
            pass

    def groups(self, count: int) -> list[str]:
        """At most ``count`` groups, and any options before each."""
        found: list[str] = []
        while len(found) < count:
            self.options()
            if (group := self.group()) is None:
                break
            found.append(group)
        return found
