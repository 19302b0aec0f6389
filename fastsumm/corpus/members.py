"""An archive's members to items: each is a document, but the files of a LaTeX paper are one.

A figure may come before the source that names it, so members wait in a window of bounded size
until it is clear whose they are. Without any LaTeX they come out as they went in.
"""

import io
import posixpath
import re
import sys
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from fastsumm import limits
from fastsumm.corpus.containers import Container, Item
from fastsumm.errors import InputError
from fastsumm.readers.compression import DAMAGE, peeked
from fastsumm.readers.latex import files
from fastsumm.readers.registry import container_of
from fastsumm.readers.source import Source

_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")
# Figures and films come in the same archives as their articles.
_PICTURE = re.compile(r"\.(jpe?g|gif|png|tiff?|eps|svg|mp4|mov|avi)$", re.I)
_SOURCE = re.compile(r"\.(tex|ltx|latex|sty|bbl|tikz|pgf|pdf_tex|pdf_t|pstex_t)$", re.I)
_SUPPORT = re.compile(
    r"\.(bib|bst|cls|clo|cfg|def|fd|rtx|dtx|ins|aux|blg|toc|bbx|cbx|bcf|fls|fdb_latexmk|synctex\.gz"
    r"|e?ps\.gz)$",
    re.I,
)
_TEX = re.compile(r"\.(tex|ltx|latex)$", re.I)
# Beside a paper's source, these are never papers themselves.
_ANCILLARY = re.compile(
    r"(^|/)(anc/|(00)?readme|licen[cs]e|makefile|latexmkrc)"
    r"|\.(ps|dat|log|out|spl|py|sh|r|m|ipynb|ya?ml|ttf|otf|pdf_tex|xmpdata)$",
    re.I,
)
_COMPANION = re.compile(r"supp|appendi|rebuttal|response|reply|cover|(^|[\W_])e?si([\W_]|$)", re.I)
_NO_PAPER_CLASSES = ("standalone", "subfiles", "letter")
_ARTICLE = re.compile(rb"<(?:\w+:)?(?:article|TEI|PubmedArticle|passage|coredata|doc)[\s>]")
_NAMED = re.compile(r"(?<!begin)(?<!end)(?<!class)[{=]([^{}=,\n]{1,200}+)[},]")
_ARCHIVES = ("compressed", "tar", "zip")
_WINDOW = 2**25  # bytes
_MOST_FILES, _MOST_SOURCES, _MOST_PAPERS = 500, 2000, 16  # that wait at one time
_UNUSED_PER_USED = 2  # a paper's folder holds no more files that it never names


class Member(NamedTuple):
    name: str
    size: int
    stream: IO[bytes]  # open until the next member is asked for
    error: str = ""
    since: int = 1  # as in Item


class _Held(NamedTuple):
    name: str
    data: bytes
    failure: Exception | None = None  # what stopped the reading after ``data``
    text: str = ""  # of a LaTeX source, without comments
    is_main: bool = False
    guessed: bool = False  # its encoding

    @property
    def path(self) -> str:
        return posixpath.normpath(self.name)


class _Replayed(io.BytesIO):
    """A member that was read earlier, which fails again where it did."""

    def __init__(self, data: bytes, failure: Exception | None) -> None:
        super().__init__(data)
        self._failure = failure

    def read1(self, size: int | None = -1) -> bytes:
        if not (data := super().read1(size)) and self._failure:
            raise self._failure
        return data


def loaded(stream: IO[bytes], size: int) -> IO[bytes]:
    """The next ``size`` bytes in memory, where looking at their start costs nothing."""
    held = _read("", stream, size)
    if len(held.data) == size:
        return io.BytesIO(held.data)
    return _Replayed(held.data, held.failure or EOFError("unexpected end of data"))


def _read(name: str, stream: IO[bytes], left: int = sys.maxsize) -> _Held:
    pieces = []
    try:
        while left and (piece := stream.read1(min(left, 2**20))):  # type: ignore[attr-defined]
            pieces.append(piece)
            left -= len(piece)
    except (ConnectionError, TimeoutError):
        raise
    except DAMAGE as error:
        return _Held(name, b"".join(pieces), error)
    return _Held(name, b"".join(pieces))


def is_style(name: str) -> bool:
    """A file that LaTeX needs, with no prose of its own."""
    return bool(_SUPPORT.search(name)) or name.endswith(".sty")


def member_items(file: Container, members: Iterable[Member], alone: bool = True) -> Iterator[Item]:
    """With ``alone``, a paper that is all of the archive takes the archive's name."""
    window = _Window(file, alone)
    try:
        for member in members:
            yield from window.add(member)
    except (ConnectionError, TimeoutError):
        raise
    except DAMAGE:
        window.alone = False
        yield from window.close()
        raise
    yield from window.close()


class _Window:
    def __init__(self, file: Container, alone: bool) -> None:
        self.alone = alone  # nothing has come out yet
        self._file = file
        self._sources: list[_Held] = []  # LaTeX, and what only LaTeX uses
        self._others: list[_Held] = []
        self._earlier: list[_Held] = []  # sources that came out last, which later ones may input
        self._waiting: list[_Held] = []  # all, in order, as long as no paper was seen
        self._source_size = self._other_size = self._papers = self._pictures = 0
        self._streaming = False  # it has proved to be a collection
        self._since = 1

    def add(self, member: Member) -> Iterator[Item]:
        name = member.name
        if _HIDDEN.search(name) or _PICTURE.search(name):
            self._pictures += not _HIDDEN.search(name)
        elif (_SOURCE.search(name) or _SUPPORT.search(name)) and self._fits(member):
            self._hold_source(_read(name, member.stream))
            if self._is_full():
                yield from self._release(len(self._sources) // 2 or 1)
        elif self._streaming and not self._sources:
            yield from self._items(member)
        else:
            yield from self._add_other(member)

    def close(self) -> Iterator[Item]:
        return self._release(len(self._sources), last=True)

    def _fits(self, member: Member) -> bool:
        return not member.error and member.size <= limits.BYTES.value

    def _is_full(self) -> bool:
        most = max(_WINDOW, limits.BYTES.value) if self._papers < 2 else _WINDOW
        many = len(self._sources) > _MOST_SOURCES or self._papers > _MOST_PAPERS
        return many or self._source_size > most

    def _add_other(self, member: Member) -> Iterator[Item]:
        head, stream = peeked(member.stream)
        packed = container_of(Source(head, member.name)) in _ARCHIVES and not self._sources
        article = head[:200].lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"<" and _ARTICLE.search(head)
        ancillary = bool(_ANCILLARY.search(member.name))
        if (ancillary and self._papers) or (
            member.size > _WINDOW and not self._streaming and _names(self._sources, member.name)
        ):
            self._since = 2
        elif member.error or member.size > _WINDOW or ((packed or article) and not ancillary):
            if not self._sources:
                yield from self._release(0)
            self._streaming |= bool(article) or not self._sources
            self._since = 2 if self._sources else self._since  # it overtakes them
            yield from self._items(member._replace(stream=stream))
        else:
            self._others.append(held := _read(member.name, stream))
            self._waiting.append(held)
            self._other_size += len(held.data)
            if self._other_size > _WINDOW or len(self._others) > _MOST_FILES:
                self._since = 2 if self._sources else self._since
                self._streaming |= not self._sources
                yield from self._release(0)

    def _hold_source(self, held: _Held) -> None:
        if _SOURCE.search(held.name) and not held.failure:
            source = Source(held.data, held.name, self._file.options.encoding)
            try:
                text = files.without_comments(source.plain)
            except InputError:  # a stray byte in an encoding of its own
                text = files.without_comments(held.data.decode("utf-8", "replace"))
            kind = files.class_of(text) if _TEX.search(held.name) else None
            # The class may be set in a preamble that this file inputs.
            begins = kind is None and _TEX.search(held.name) and files.split_preamble(text)[0]
            is_main = bool(begins) or (kind is not None and kind not in _NO_PAPER_CLASSES)
            held = held._replace(text=text, is_main=is_main, guessed=bool(source.warnings))
        self._sources.append(held)
        self._waiting.append(held)
        self._source_size += len(held.data)
        self._papers += held.is_main

    def _release(self, count: int, last: bool = False) -> Iterator[Item]:
        """Give out the first ``count`` sources, and all other files."""
        known, leaving = [*self._earlier, *self._sources], self._sources[:count]
        waiting, others = self._waiting, self._others
        if count:
            self._earlier, self._sources = leaving, self._sources[count:]
        self._waiting, self._others, self._other_size = list(self._sources), [], 0
        self._source_size = sum(len(held.data) for held in self._sources)
        self._papers = sum(held.is_main for held in self._sources)
        project = files.Project({held.path: held.text for held in known if held.text})
        papers = _papers(known, project)
        gone = set(map(id, leaving + others))
        if papers or (known and not last):
            self._since = 2
            pictures = None if self._streaming else self._pictures
            gone -= set(map(id, _attachments(known, others, papers, pictures)))
        found = [held for held in waiting if id(held) in gone]
        self.alone = self.alone and last and len(found) == 1
        for held in found:
            if held.path in papers and held.is_main:
                yield self._paper(held, project, any(each.guessed for each in known))
            else:
                yield from self._items(Member(held.name, 0, _Replayed(held.data, held.failure)))
        self.alone = False

    def _paper(self, main: _Held, project: files.Project, guessed: bool) -> Item:
        place = self._file.place if self.alone else f"{self._file.place}!{main.name}"
        try:
            text = project.joined(main.path)
        except InputError as error:
            return Item(place, "error", str(error), since=2)
        encoding = self._file.options.encoding
        if guessed and not encoding and text.encode("cp1252", "replace").decode("cp1252") == text:
            encoding = "cp1252"  # so that the reader reports the guess
        return Item(place, "file", text.encode(encoding or "utf-8", "replace"), since=2)

    def _items(self, member: Member) -> Iterator[Item]:
        self.alone = False
        if member.error:
            since = max(self._since, member.since)
            yield Item(f"{self._file.place}!{member.name}", "error", member.error, since)
            return
        for item in self._file.inside(member.stream, member.name):
            yield item if item.since >= self._since else item._replace(since=self._since)


def _papers(sources: list[_Held], project: files.Project) -> set[str]:
    """The main files, but for those that another inputs, and a supplement beside its paper."""
    mains = {held.path for held in sources if held.is_main}
    inputs = {path for main in mains for path in project.inputs(main)}
    mains = mains - inputs or mains
    proper = {path for path in mains if not _COMPANION.search(posixpath.basename(path))}
    folders = tuple(posixpath.join(posixpath.dirname(path), "") for path in proper)
    return proper | {path for path in mains if len(proper) > 1 or not path.startswith(folders)}


def _names(sources: list[_Held], path: str) -> bool:
    """Whether a source has the file as an argument."""
    name = posixpath.basename(path)
    endings = [f"{start}{end}}}" for start in "{/" for end in (name, name.removesuffix(".pdf"))]
    return any(ending in held.text for held in sources for ending in endings)


def _attachments(
    sources: list[_Held], others: list[_Held], papers: set[str], pictures: int | None
) -> list[_Held]:
    """The files that belong to a paper, and are no documents of their own.

    ``pictures`` is None in a collection, where a file that no source names is a document.
    """
    named = {n.rpartition("/")[2] for held in sources for n in _NAMED.findall(held.text)}
    named |= {posixpath.splitext(posixpath.basename(path))[0] for path in papers}  # compiled
    folders = tuple(posixpath.join(posixpath.dirname(path), "") for path in papers)
    parts = [held for held in sources if papers and held.path not in papers and not held.failure]
    used, unused = [], []
    for held in others:
        name = posixpath.basename(held.path)
        if name in named or name.removesuffix(".pdf") in named or "-converted-to" in name:
            used.append(held)
        elif papers and _ANCILLARY.search(held.name):
            parts.append(held)
        elif held.path.startswith(folders):
            unused.append(held)
    if pictures is None:
        return parts + used
    belonging = len(used) + pictures + sum(held.path not in papers for held in sources)
    return parts + used + (unused if len(unused) <= _UNUSED_PER_USED * belonging else [])
