"""A paper's source as one text, without comments or listings. No file is ever opened here."""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping

from fastsumm import limits
from fastsumm.readers.latex import macros

INPUT = re.compile(
    r"\\(?:(?:input|include|subfile|subfileinclude|InputIfFileExists)\s{0,9}\{"
    r"|(?:sub)?(?:import|inputfrom|includefrom)\*?\{(?P<folder>[^{}]{0,300})\}\s{0,9}\{)"
    r"(?P<name>[^{}]{1,300})\}|\\input[ \t]{1,9}(?P<bare>[\w./-]{1,300})"
)
_INPUT_OR_PACKAGE = re.compile(
    INPUT.pattern + r"|\\usepackage(?:\[[^\[\]]{0,300}\])?\{(?P<packages>[^{}]{1,300})\}"
)
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\[\]]*+\]\s*)?\{\s*([\w./-]*)")
_BEGIN, _END = (re.compile(rf"\\{word}\s*\{{document\}}") for word in ("begin", "end"))
_LITERAL = re.compile(
    r"(?P<comment>%[^\n]*+(?:\n[ \t]*+(?!\n))?)"
    r"|\\begin\s{0,9}\{(?P<listing>[BL]?[Vv]erbatim\*?|lstlisting|minted|comment|alltt|Highlighting"
    r"|filecontents\*?|CCSXML|Sinput|Soutput)\}"
    r"|\\(?:verb\*?|lstinline(?:\[[^\[\]\n]{0,200}\])?|mintinline\{\w{1,30}\})"
    r"(?:\{(?P<braced>[^{}\n]{0,300})\}|(?P<mark>[^\sA-Za-z])(?P<code>[^\n]{0,300}?)(?P=mark))"
    r"|\\(?:url|nolinkurl|path)\{(?P<address>[^{}\n]{0,500})\}"
    r"|(?P<link>\\href\{)[^{}\n]{0,2000}(?=\})"
    r"|(?P<last>(?<![^\n])\\endinput\b)|\\[\\%]"
)
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "%$&#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "-": "-{}"}
)
_ESCAPED = re.compile(r"\\([%&#_])")
_DEEPEST = 16  # files within files


def without_comments(text: str) -> str:
    """Verbatim text is escaped, so that nothing in it is taken for a command later."""
    out, at = io.StringIO(), 0
    while found := _LITERAL.search(text, at):
        out.write(before := text[at : found.start()])
        at = found.end()
        if found["listing"]:
            end = text.find(closing := f"\\end{{{found['listing']}}}", at)
            if end < 0:  # the outline reports it
                return out.getvalue() + found[0]
            at = end + len(closing)
            out.write(" ")
        elif found["last"]:
            return out.getvalue()
        elif found["comment"]:
            # The line's end goes with the comment, but still ends a command's name.
            out.write(" " if macros.ends_with_command(before) else "")
        elif literal := found["braced"] or found["code"] or found["address"]:
            literal = _ESCAPED.sub(r"\1", literal) if found["address"] else literal
            out.write(found[0] if "#" in literal[:1] else f"{{{literal.translate(_ESCAPES)}}}")
        else:
            out.write(found["link"] or found[0])
    return out.getvalue() + text[at:]


def class_of(text: str) -> str | None:
    return found[1] if (found := _CLASS.search(text)) else None


def split_preamble(text: str) -> tuple[str, str]:
    begin = _BEGIN.search(text)
    start = begin.end() if begin else 0
    end = _END.search(text, start)
    return text[: begin.start() if begin else 0], text[start : end.start() if end else None]


def is_cut_off(text: str) -> bool:
    return bool(_BEGIN.search(text)) and not _END.search(text)


class Project:
    """The files of an archive by name, each without its comments."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        self._by_name: dict[str, list[str]] = {}
        for path in files:
            self._by_name.setdefault(posixpath.basename(path).lower(), []).append(path)

    def joined(self, main: str) -> str:
        """An input that is not there stays as it was written, for the reader to report."""
        pieces, size, most = [], 0, limits.BYTES.value
        for piece, cost in self._pieces(self._files[main], (main,)):
            pieces.append(piece)
            if (size := size + cost) > most:
                raise limits.BYTES.refusal()
        return "".join(pieces)

    def inputs(self, path: str) -> set[str | None]:
        return {self._find(_named(found), (path,)) for found in INPUT.finditer(self._files[path])}

    def _pieces(self, text: str, within: tuple[str, ...]) -> Iterator[tuple[str, int]]:
        """Each piece, and what it counts towards the size limit: an empty file is not free."""
        done = 0
        for found in _INPUT_OR_PACKAGE.finditer(text):
            yield text[done : found.start()], found.end() - done
            done = found.end()
            if found["packages"]:
                for name in found["packages"].split(","):
                    if path := self._find(f"{name.strip()}.sty", within):
                        yield macros.definitions_in(self._files[path]), len(self._files[path])
            elif (path := self._find(_named(found), within)) and len(within) < _DEEPEST:
                inner = whole = self._files[path]
                if _BEGIN.search(whole) and _END.search(whole) and class_of(whole) is not None:
                    inner = split_preamble(whole)[1]  # a subfile is a document of its own
                yield "", len(whole) - len(inner)
                yield from self._pieces(inner.removesuffix("\n") + " ", (*within, path))
            else:
                yield found[0], 0
        yield text[done:], len(text) - done

    def _find(self, name: str, within: tuple[str, ...]) -> str | None:
        """Beside the main file or the one that asks; else the only one of that name below."""
        folders = [posixpath.dirname(path) for path in (within[0], within[-1])]
        spellings = (f"{name}.tex", name)
        paths = [posixpath.normpath(posixpath.join(f, s)) for f in folders for s in spellings]
        if found := next((p for p in paths if p in self._files and p not in within), None):
            return found
        named = self._by_name.get(
            posixpath.basename(name).lower().removesuffix(".tex") + ".tex", []
        )
        below = [p for p in named[:50] if p.startswith(posixpath.join(folders[0], ""))]
        # A macro may stand for the folder, and the author's system may ignore letter case.
        alike = [p for p in below if "\\" in name or p.lower() in map(str.lower, paths)]
        return alike[0] if len(alike) == 1 and alike[0] not in within else None


def _named(found: re.Match[str]) -> str:
    return posixpath.join(found["folder"] or "", (found["name"] or found["bare"]).strip(' "\n'))
