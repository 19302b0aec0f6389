"""The title, abstract, headings and paragraphs of LaTeX source, each still in LaTeX."""

import collections
import re

from fastsumm.readers.latex import commands
from fastsumm.readers.latex.cursor import Cursor
from fastsumm.readers.latex.files import INPUT
from fastsumm.text.outline import Block

_MARKUP = re.compile(r"\\(?P<name>[A-Za-z@]+)\*?|\\.|\$\$?|\n[ \t]*+\n\s*+", re.S)
_LABEL = re.compile(r"\\label\s{0,9}\{([^{}]{1,200})\}")
_ROW = re.compile(r"\\\\")
_UNNUMBERED = re.compile(r"\\(?:nonumber|notag)\b")
_STOP = re.compile(r"(?<!\\right)(?<!\\)([.,;])(?:\s|\\[\\,;! ]|\\end\{\w+\}|\\nonumber|\})*+\Z")
_SIZE = (
    r"=? ?-?(?:[\d.]{1,9} ?(?:true ?)?(?:pt|em|ex|cm|mm|in|bp|pc|mu|fill?)\b|[\d.]{1,9}\\[a-z]+)"
)
_LENGTH = re.compile(rf"{_SIZE}(?: (?:plus|minus) {_SIZE}){{0,2}}|= ?-?\d+")
_REGISTER = re.compile(r"\w*(?:skip|indent|width|height|sep|margin|penalty|offset)|kern|looseness")
_LINE_SKIP = re.compile(rf"\*?(?:\[{_SIZE}\])?")
_DISPLAYS = {"\\[": re.compile(r"(?<!\\)\\\]"), "$$": re.compile(r"\$\$")}
_BOUNDARY = re.compile(r"\\(?:(begin|end)\s{0,9}\{([\w*]{1,40})\}|.)", re.S)
_DEEPEST, _RUN = 8, 1000  # arguments within arguments; marks whose text is joined at once
# Headings for what a command starts without one.
_REFERENCES, _THANKS = "References", "Acknowledgments"


class Outline:
    def __init__(self) -> None:
        self.title = ""
        self.abstract: list[str] = []
        self.blocks: list[Block] = []
        self.labels: dict[str, tuple[str, str]] = {}  # the kind of thing, and its number
        self.missing: list[str] = []  # inputs
        self.unclosed: list[str] = []  # environments
        self._pieces: list[str] = []
        self._counts: collections.Counter[str] = collections.Counter()
        self._sections = [0] * 4
        self._current = ("section", "")
        self._abstract_start: int | None = None
        self._in_formula = self._in_appendix = False
        self._depth = self._settled = 0

    def read(self, text: str) -> None:
        cursor, count = Cursor(text), 0
        while found := _MARKUP.search(text, cursor.at):
            self._pieces.append(text[cursor.at : found.start()])
            cursor.at = found.end()
            if (count := count + 1) % _RUN == 0:  # a string for each mark would fill the memory
                self._pieces[self._settled :] = ["".join(self._pieces[self._settled :])]
                self._settled = len(self._pieces)
            if found["name"]:
                self._command(found, cursor)
            else:
                self._mark(found[0], cursor)
        self._pieces.append(text[cursor.at :])
        self._close_paragraph()

    def start_body(self) -> None:
        """What a preamble seems to print is only its settings."""
        self.blocks.clear()
        self._in_appendix, self._abstract_start = False, None

    def _mark(self, mark: str, cursor: Cursor) -> None:
        if mark[0] == "\n":
            self._close_paragraph()
        elif mark == "\\\\":
            cursor.take(_LINE_SKIP)
            self._pieces.append(" ")
        elif mark in _DISPLAYS and not self._in_formula and mark not in self.unclosed:
            if end := _DISPLAYS[mark].search(cursor.text, cursor.at):
                self._display(cursor.text[cursor.at : end.start()])
                cursor.at = end.end()
            else:
                self.unclosed.append(mark)
        else:
            self._in_formula ^= mark == "$"
            self._pieces.append("${}$" if mark == "$$" else mark)

    def _command(self, found: re.Match[str], cursor: Cursor) -> None:
        name = found["name"]
        if name in ("begin", "end"):
            (self._begin if name == "begin" else self._end)((cursor.group() or "").strip(), cursor)
        elif name in commands.LEVELS:
            self._heading(commands.LEVELS[name], "".join(cursor.groups(1)), found[0][-1] != "*")
        elif name in commands.HEADED:
            self._heading(commands.LEVELS["section"], cursor.option() or name.capitalize(), True)
        elif name in commands.TITLES:
            title = " ".join(self._inner("".join(cursor.groups(1))))
            self.title = self.title or title
        elif name in commands.ABSTRACTS:
            # Astronomy & Astrophysics takes an abstract in five parts.
            if parts := cursor.groups(5):
                abstract = self._inner("\n\n".join(parts))
                self._set_abstract(abstract)
            else:
                self._begin(name, cursor)
        elif name in commands.SILENT:
            cursor.groups(commands.SILENT[name])
            self._pieces.append(" " if name in ("hspace", "linebreak") else "{}")
        elif commands.CITATION.fullmatch(name):
            keys = cursor.groups(9 if name.endswith("cites") else 1)
            self._pieces.append(f"\\cite{{{','.join(keys)}}}" if keys else found[0])
        elif name == "label":
            self.labels[(cursor.group() or "").strip()] = self._current
        elif name in ("item", "par"):
            self._close_paragraph()
            if name == "item" and (term := cursor.option()) and len(term) > 4:
                self._pieces += [*self._inner(term), " "]
        elif name in ("hyperref", "twocolumn"):
            inside = cursor.option()
            if name == "twocolumn" and inside:
                self._nested(inside)
        elif wanted := INPUT.match(cursor.text, found.start()):
            cursor.at = wanted.end()
            self.missing += [] if self._in_appendix else [wanted["name"] or wanted["bare"]]
        elif self._starts_back_matter(name):
            cursor.groups(name == "bibliography")
        elif name == "endabstract":
            self._end("abstract", cursor)
        elif not (_REGISTER.fullmatch(name) and cursor.take(_LENGTH)):
            self._pieces.append(
                " " if name == "newline" else f"\\{name}" + "*" * self._starred(found)
            )

    def _starred(self, found: re.Match[str]) -> bool:
        """In a formula the star is a sign of its own."""
        return self._in_formula and found[0][-1] == "*" and found["name"] != "operatorname"

    def _starts_back_matter(self, name: str) -> bool:
        if name in commands.APPENDICES:
            self._close_paragraph()
            self._in_appendix, self._sections = True, [0] * 4
        elif name in commands.BIBLIOGRAPHIES or commands.THANKS.fullmatch(name):
            self._close_paragraph()
            self._add(Block(_REFERENCES if name in commands.BIBLIOGRAPHIES else _THANKS, 1))
        else:
            return False
        return True

    def _begin(self, full: str, cursor: Cursor) -> None:
        name = full.removesuffix("*")
        if name in commands.FLOAT_KINDS or name in commands.NO_PROSE:
            self._float(name, self._content(full, cursor), numbered=name == full)
        elif name in commands.BIBLIOGRAPHIES or commands.THANKS.fullmatch(name):
            self._content(full, cursor)
            self._close_paragraph()
        elif name == "math":
            self._pieces.append("$")
        elif name not in commands.RUNNING and not self._in_formula:
            self._close_paragraph()
            self._starts_back_matter(name)
            cursor.options()
            cursor.groups(commands.SETTINGS.get(name, 0))
            if name in commands.HEADED:
                self._add(Block(name.capitalize(), commands.LEVELS["section"]))
            if name in commands.ABSTRACTS:
                self._abstract_start = len(self.blocks)
            self._counts[name] += 1
            if _LABEL.match(cursor.text[cursor.at : cursor.at + 250].lstrip()):  # a theorem
                self._current = (name, str(self._counts[name]))

    def _end(self, full: str, cursor: Cursor) -> None:
        name = full.removesuffix("*")
        if name == "math":
            self._pieces.append("$")
        elif name not in commands.RUNNING and not self._in_formula:
            self._close_paragraph()
        if name in commands.ABSTRACTS and (start := self._abstract_start) is not None:
            paragraphs = [block.text for block in self.blocks[start:] if not block.level]
            del self.blocks[start:]
            self._set_abstract(paragraphs)

    def _set_abstract(self, paragraphs: list[str]) -> None:
        if not self.abstract and not any(block.level for block in self.blocks):
            self._pieces.clear()
            self.blocks.clear()  # authors and addresses
        self.abstract, self._abstract_start = self.abstract or paragraphs, None

    def _content(self, name: str, cursor: Cursor) -> str:
        """Up to the environment's end, where the cursor then stands."""
        depth, start = 1, cursor.at
        for found in _BOUNDARY.finditer(cursor.text, start) if name not in self.unclosed else ():
            if found[2] == name and not (depth := depth + (1 if found[1] == "begin" else -1)):
                cursor.at = found.end()
                return cursor.text[start : found.start()]
        self.unclosed += [] if name in self.unclosed else [name]
        return ""

    def _float(self, name: str, content: str, numbered: bool) -> None:
        kind = commands.FLOAT_KINDS.get(name, "")
        rows = [content] if "caption" in content else []
        if kind == "equation":
            rows = [content] if name in ("equation", "multline") else _ROW.split(content)
            rows = [row for row in rows if numbered and not _UNNUMBERED.search(row)]
        for row in rows:
            self._counts[kind] += 1
            self.labels |= dict.fromkeys(_LABEL.findall(row), (kind, str(self._counts[kind])))
        self._display(content if kind == "equation" or name == "displaymath" else "")

    def _display(self, formula: str) -> None:
        """A formula may end its sentence."""
        stop = _STOP.search(_LABEL.sub("", formula[-300:])[-60:])
        while stop and self._pieces and self._pieces[-1].strip() in ("", "{}"):
            self._pieces.pop()
        if stop and self._pieces:
            self._pieces[-1] = self._pieces[-1].rstrip().rstrip(":,") + stop[1]
        self._pieces.append(" ")

    def _heading(self, level: int, source: str, numbered: bool) -> None:
        self._close_paragraph()
        if self._abstract_start is not None and level <= 2 and self.blocks:
            self._end("abstract", Cursor(""))  # \abstract, as a switch, runs up to here
        if numbered and level <= len(self._sections):
            self._sections[level - 1 :] = [self._sections[level - 1] + 1, 0, 0, 0][: 5 - level]
            numbers = [str(count) for count in self._sections[:level] if count]
            if self._in_appendix:
                numbers[0] = chr(ord("A") + (int(numbers[0]) - 1) % 26)
            self._current = ("section", ".".join(numbers))
        if text := " ".join(self._inner(source)):
            self._add(Block(text, level))

    def _inner(self, source: str) -> list[str]:
        """The paragraphs of an argument."""
        outer = self.blocks, self._pieces, self._abstract_start
        self.blocks, self._pieces, self._abstract_start = [], [], None
        self._nested(source)
        found = [block.text for block in self.blocks if not block.level]
        self.blocks, self._pieces, self._abstract_start = outer
        return found

    def _nested(self, source: str) -> None:
        self._depth += 1
        if self._depth <= _DEEPEST:
            self.read(source)
        self._depth -= 1

    def _close_paragraph(self) -> None:
        text, self._in_formula = "".join(self._pieces).strip(), False
        self._pieces, self._settled = [], 0
        if text.strip("{} \n"):
            self._add(Block(text))

    def _add(self, block: Block) -> None:
        if not self._in_appendix:
            self.blocks.append(block)
