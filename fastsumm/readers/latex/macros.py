"""The author's own macros and switches, substituted as text to a bounded depth and size."""

import io
import re
from typing import NamedTuple

from fastsumm.readers.latex import commands
from fastsumm.readers.latex.cursor import Cursor

_DEFINING = "(?:new|renew|provide)command|DeclareRobustCommand|DeclareMathOperator|[gex]?def"
_DEFINES = re.compile(_DEFINING)
_DEFINITION = re.compile(rf"^\\({_DEFINING})(?![A-Za-z@])", re.M)
_DEFINES_DOCUMENT = re.compile("(?:New|Renew|Provide|Declare)DocumentCommand")
_COMMAND = re.compile(r"\\(?:(begin|end) ?\{([\w*]{1,40})\}|([A-Za-z@]+)|.)", re.S)
_STAR, _EQUALS = re.compile(r"\*"), re.compile("=")
_PARAMETERS = re.compile(r"[^{}\n]{0,80}(?=\s{0,80}\{)")
_PARAMETER = re.compile(r"\\.|#([1-9#])")
_LAST_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_PROGRAM = re.compile(r"\\(?:[A-Za-z]*+@[A-Za-z]|csname|expandafter|futurelet|catcode|loop\b)")
# Not \iff, nor the tests that take their branches as arguments.
_CONDITIONAL = re.compile(
    r"\\(?:(?P<word>if(?!f\b)[A-Za-z@]*+(?!\{)|if(?:fals|tru)e|else\b|fi\b)|.)"
)
_COMPARISON = re.compile(r"[^<=>\n]{1,60}[<=>] ?(?:-?[\d.]+[a-z]{0,2}|\\[A-Za-z@]+)")
_DEEPEST, _GROWTH, _ALLOWANCE = 24, 3, 200_000  # macros in macros; times the source; characters


class Macro(NamedTuple):
    body: str
    arity: int = 0
    default: str | None = None  # of the first argument, which is then optional
    closing: str = ""  # what must follow it, as in \def\name/{...}


def ends_with_command(text: str) -> bool:
    return bool(_LAST_COMMAND.search(text[-40:]))


def definitions_in(package: str) -> str:
    """Only the plain definitions of a style file, whose other code is not followed."""
    cursor, found = Cursor(package), []
    while start := _DEFINITION.search(package, cursor.at):
        cursor.at = start.end()
        if _definition(start[1], cursor)[1]:
            found.append(package[start.start() : cursor.at])
    return "".join(found)


def _definition(word: str, cursor: Cursor) -> tuple[str, Macro | None]:
    """The name, and the macro unless it is a program."""
    cursor.take(_STAR)
    name = cursor.argument().strip().removeprefix("\\")
    if word.endswith("def"):
        parameters = found[0].strip() if (found := cursor.take(_PARAMETERS)) else ""
        macro = Macro(cursor.group() or "", parameters.count("#"))
        if "#" not in parameters:
            macro = macro._replace(closing=parameters)
        elif not re.fullmatch(r"(?:#\d ?)*", parameters):
            return name, None
    elif word.endswith("DocumentCommand"):
        kinds = (cursor.group() or "").replace(" ", "")
        macro = Macro(cursor.group() or "", len(kinds))
        if kinds.strip("m"):
            return name, None
    else:
        count, default = (cursor.option() or "").strip(), cursor.option()
        macro = Macro(cursor.argument(), int(count) if count in set("123456789") else 0, default)
    return name, None if _PROGRAM.search(macro.body) else macro


class Expansion:
    """``text`` is the source without definitions or branches not taken."""

    def __init__(self, source: str) -> None:
        self.warnings: list[str] = []
        self._macros: dict[str, Macro] = {}
        self._switches = {"iftrue": True, "iffalse": False}
        self._open: list[bool] = []  # conditionals whose first branch is being read
        self._left = _GROWTH * len(source) + _ALLOWANCE
        self._frames = [(Cursor(source), "")]
        self._out, self._last = io.StringIO(), ""
        while self._frames:
            self._step()
        self.text = self._out.getvalue()
        self._out.close()

    def _step(self) -> None:
        cursor = self._frames[-1][0]
        found = _COMMAND.search(cursor.text, cursor.at)
        self._write(cursor.text[cursor.at : found.start() if found else None])
        if not found:
            self._frames.pop()
            return
        cursor.at = found.end()
        name = f"{found[1]} {found[2]}" if found[1] else found[3] or ""
        if name in self._macros:
            self._substitute(name)
        elif not (self._define(name, cursor) or self._branch(name, cursor)):
            self._write(found[0])

    def _write(self, piece: str) -> None:
        if piece[:1].isalpha() and ends_with_command(self._last):
            self._out.write(" ")
        self._out.write(piece)
        self._last = piece or self._last

    def _define(self, word: str, cursor: Cursor) -> bool:
        if _DEFINES.fullmatch(word) or _DEFINES_DOCUMENT.fullmatch(word):
            name, macro = _definition(word, cursor)
            if word != "providecommand" or name not in self._macros:
                self._keep(name, macro)
        elif word in ("newenvironment", "renewenvironment"):
            name, macro = _definition(word, cursor)
            end = cursor.argument()
            if macro and word == "newenvironment" and not commands.is_known_environment(name):
                self._macros |= {f"begin {name}": macro, f"end {name}": Macro(end)}
        elif word == "let":
            name = cursor.argument().removeprefix("\\")
            cursor.take(_EQUALS)
            meaning = cursor.argument()
            if meaning[1:] in self._switches:
                self._switches[name] = self._switches[meaning[1:]]
            else:
                self._keep(name, self._macros.get(meaning[1:], Macro(meaning)))
        elif word == "newif":
            self._switches[cursor.argument().removeprefix("\\")] = False
        else:
            return False
        return True

    def _keep(self, name: str, macro: Macro | None) -> None:
        if macro and not commands.is_structural(name):
            self._macros[name] = macro
        else:
            self._macros.pop(name, None)

    def _substitute(self, name: str) -> None:
        macro = self._macros[name]
        if name in (caller for _, caller in self._frames) and not macro.arity:
            self._write(f"\\{name}")  # it is defined by its own earlier meaning
            return
        if self._left < 0 or len(self._frames) > _DEEPEST:
            self._warn("some of its macros expand too far and were left out")
            return
        # A macro that ends another takes its arguments from what follows that one.
        unread = (cursor for cursor, _ in reversed(self._frames) if cursor.at < len(cursor.text))
        cursor = next(unread, self._frames[0][0])
        values = []
        if macro.default is not None and macro.arity:
            values.append(macro.default if (given := cursor.option()) is None else given)
        values += [cursor.argument() for _ in range(macro.arity - len(values))]
        cursor.at += len(macro.closing) * cursor.text.startswith(macro.closing, cursor.at)
        self._left -= 1 + len(macro.body) + macro.body.count("#") * max(map(len, values), default=0)
        if self._left < 0:
            self._warn("some of its macros expand too far and were left out")
            return

        def value(found: re.Match[str]) -> str:
            if not found[1] or found[1] == "#":
                return found[1] or found[0]
            before = macro.body[max(found.start() - 40, 0) : found.start()]
            given = "".join(values[int(found[1]) - 1 : int(found[1])])
            return f" {given}" if ends_with_command(before) else given

        self._frames.append((Cursor(_PARAMETER.sub(value, macro.body)), name))

    def _branch(self, word: str, cursor: Cursor) -> bool:
        """A test that cannot be decided here is taken to hold."""
        for ending, state in (("true", True), ("false", False)):
            if word.endswith(ending) and (switch := f"if{word[: -len(ending)]}") in self._switches:
                self._switches[switch] = state
                return True
        if word in ("else", "fi"):
            if self._open and self._open.pop() and word == "else":
                self._skip(cursor, ("fi",))
            return True
        is_test = word.startswith("if") and word != "iff"
        if word not in self._switches and (not is_test or cursor.text.startswith("{", cursor.at)):
            return False
        if self._holds(word, cursor):
            self._open.append(True)
        elif self._skip(cursor, ("else", "fi")) == "else":
            self._open.append(False)
        return True

    def _holds(self, word: str, cursor: Cursor) -> bool:
        if word in ("if", "ifx"):
            first, second = cursor.argument(), cursor.argument()
            known = (self._macros.get(token[1:]) for token in (first, second))
            return first == second if first[:1] != "\\" else next(known) == next(known)
        if word == "ifdefined":
            return cursor.argument()[1:] in self._macros
        if word in ("ifnum", "ifdim"):
            cursor.take(_COMPARISON)
        return self._switches.get(word, True)

    def _skip(self, cursor: Cursor, until: tuple[str, ...]) -> str:
        depth = 0
        for found in _CONDITIONAL.finditer(cursor.text, cursor.at) if self._left > 0 else ():
            if (word := found["word"] or "") in until and not depth:
                cursor.at = found.end()
                return word
            depth += word.startswith("if") - (word == "fi")
        self._left -= len(cursor.text) - cursor.at
        self._warn("an \\if has no \\fi, so text that was switched off may be read")
        return ""

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
