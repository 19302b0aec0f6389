"""The members of tar and zip archives, streamed."""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from fastsumm import limits
from fastsumm.corpus.containers import Container, Item
from fastsumm.corpus.members import Member, is_style, loaded, member_items
from fastsumm.errors import first_line

_END_MARK = bytes(tarfile.BLOCKSIZE)
_CHUNK = 2**20
_SMALL = 2**22  # bytes of a member that is read in one go
# A plain file, or the pax header before one, with no prefix to its name.
_PLAIN_HEADER = re.compile(
    rb"(?P<name>.{100}).{24}(?P<size>[0-7]{11})[\0 ].{12}(?P<sum>[0-7]{6})\0 (?P<type>[0x])"
    rb".{100}ustar.{83}\0.{166}",
    re.S,
)
_BLANK_SUM = 8 * ord(" ")  # the checksum counts its own field as spaces


class _Header(tarfile.TarInfo):
    """tarfile decodes owners, modes and times, which takes longer than all else for a member."""

    @classmethod
    def frombuf(cls, buf: Any, encoding: str, errors: str) -> Any:
        plain = _PLAIN_HEADER.fullmatch(buf)
        if not plain or int(plain["sum"], 8) != sum(buf) - sum(buf[148:156]) + _BLANK_SUM:
            return super().frombuf(buf, encoding, errors)
        header = cls(plain["name"].partition(b"\0")[0].decode(encoding, errors))
        header.size, header.type = int(plain["size"], 8), plain["type"]
        return header


class _Forward:
    """A stream that seeks only forwards, reads no more than it is asked, and keeps its last block.

    tarfile takes a damaged or missing header for the archive's end. That block tells them apart.
    """

    def __init__(self, stream: IO[bytes], ahead: bytes) -> None:
        self._stream, self._ahead, self._at = stream, ahead, 0
        self.last = b""

    def read(self, size: int) -> bytes:
        pieces, self._ahead = [self._ahead[:size]], self._ahead[size:]
        left = size - len(pieces[0])
        while left > 0 and (piece := self._stream.read(min(left, _CHUNK))):
            pieces.append(piece)
            left -= len(piece)
        data = b"".join(pieces)
        self._at += len(data)
        self.last = data[-tarfile.BLOCKSIZE :]
        return data

    def read1(self, size: int) -> bytes:
        """Of a member's content, so that what comes before a damaged place is not lost."""
        data = self._stream.read1(size)  # type: ignore[attr-defined]
        self._at += len(data)
        self.last = b""
        return data

    def seek(self, place: int, whence: int = io.SEEK_SET) -> int:
        if place < self._at or whence != io.SEEK_SET:
            raise tarfile.StreamError("a member has a wrong size")
        while self._at < place and self.read(min(place - self._at, _CHUNK)):
            pass
        return self._at

    def tell(self) -> int:
        return self._at

    def seekable(self) -> bool:
        return False


def tar_items(file: Container) -> Iterator[Item]:
    yield from member_items(file, _tar_members(file.stream, b""))
    # Archives may be joined end to end. Reading on also checks the compression's checksum.
    try:
        while block := file.stream.read(tarfile.BLOCKSIZE):
            if block.strip(b"\0"):
                for item in member_items(file, _tar_members(file.stream, block), alone=False):
                    yield item._replace(since=max(item.since, 2))
    except tarfile.TarError as error:
        yield Item(file.place, "error", f"damaged or cut off ({first_line(error)})", since=2)


def _tar_members(stream: IO[bytes], ahead: bytes) -> Iterator[Member]:
    forward: Any = _Forward(stream, ahead)
    with tarfile.open(fileobj=forward, mode="r:", tarinfo=_Header) as archive:
        while member := archive.next():
            getattr(archive, "members", []).clear()  # it would keep them all
            if member.isfile() and not member.issparse() and 0 <= member.size <= _SMALL:
                yield Member(member.name, member.size, loaded(forward, member.size))
            elif member.isfile() and (content := archive.extractfile(member)):
                yield Member(member.name, member.size, content)
            elif (member.issym() or member.islnk()) and not is_style(member.name):
                cause = f"it is a link to {member.linkname}; pack the files themselves to read it"
                yield Member(member.name, 0, io.BytesIO(), cause, since=2)
    if forward.last != _END_MARK:
        raise tarfile.ReadError("a header is wrong or missing")


def zip_items(file: Container) -> Iterator[Item]:
    whole = file.whole()
    with zipfile.ZipFile(whole) as archive:
        if {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
            # An Office, OpenDocument or EPUB file is one document.
            whole.seek(0)
            yield Item(file.place, "file", limits.read_bounded(whole))
        else:
            yield from member_items(file, _zip_members(archive))


def _zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    for member in archive.infolist():
        if member.is_dir():
            continue
        try:
            content = archive.open(member)
        except (RuntimeError, zipfile.BadZipFile) as error:  # encrypted, or packed unusually
            yield Member(member.filename, 0, io.BytesIO(), first_line(error))
            continue
        with content:
            yield Member(member.filename, member.file_size, content)
