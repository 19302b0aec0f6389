"""The members of tar and zip archives, streamed."""

import re
import tarfile
import zipfile
from collections.abc import Iterator
from typing import Any

from fastsumm import limits
from fastsumm.corpus.containers import Container, Item
from fastsumm.errors import first_line

# Figures and films come in the same archives as their articles.
_NO_DOCUMENT = re.compile(
    r"(^|/)(\.[^./]|__MACOSX/)|\.(jpe?g|gif|png|tiff?|eps|svg|mp4|mov|avi)$", re.I
)


def tar_items(file: Container) -> Iterator[Item]:
    class Strict(tarfile.TarInfo):
        """tarfile takes a damaged or missing header for the end of the archive."""

        @classmethod
        def frombuf(cls, buf: Any, encoding: str, errors: str) -> Any:
            try:
                return super().frombuf(buf, encoding, errors)
            except tarfile.HeaderError as error:
                if buf == bytes(tarfile.BLOCKSIZE):
                    raise
                raise EOFError(str(error)) from error

    with tarfile.open(fileobj=file.stream, mode="r|", tarinfo=Strict, bufsize=2**16) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep them all
            if member.isfile() and not _NO_DOCUMENT.search(member.name):
                content = archive.extractfile(member)
                assert content is not None
                yield from file.inside(content, member.name)
    while file.stream.read(2**16):  # the compression's checksum comes last
        pass


def zip_items(file: Container) -> Iterator[Item]:
    whole, place = file.whole(), file.place
    with zipfile.ZipFile(whole) as archive:
        if {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
            # An Office, OpenDocument or EPUB file is one document.
            whole.seek(0)
            yield Item(place, "file", limits.read_bounded(whole))
            return
        for member in archive.infolist():
            if member.is_dir() or _NO_DOCUMENT.search(member.filename):
                continue
            try:
                content = archive.open(member)
            except (RuntimeError, zipfile.BadZipFile) as error:  # encrypted, or packed unusually
                yield Item(f"{place}!{member.filename}", "error", first_line(error))
                continue
            with content:
                yield from file.inside(content, member.filename)
