"""Processes that read files of many documents, and hand each shard straight to its worker.

A compressed stream cannot be entered midway, so one process unpacks a file, once, for all workers.
The parent sees only the keys of the shards.
"""

import contextlib
import functools
import os
import pickle
import sys
import threading
import uuid
from collections.abc import Iterator
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from typing import Any, NamedTuple

from fastsumm.batch.processes import Gone, Parent, Process, serve
from fastsumm.batch.shards import LARGE, Job, Shard, Unit, piped, shards
from fastsumm.corpus.containers import Item
from fastsumm.corpus.listing import is_url
from fastsumm.errors import FastsummError

_PIECE = 2**16  # bytes of small items that travel together


def _died(name: str) -> FastsummError:
    return FastsummError(f"{name}: the process that unpacks it died; run the same command again")


class _Door(NamedTuple):
    """A local socket, and the secret that lets a process of this run in."""

    address: Any
    secret: bytes


class _Parcel:
    """The items of a shard that an unpacker holds. They arrive as they are asked for."""

    def __init__(self, door: _Door, key: str, name: str) -> None:
        self._door, self._key, self._name = door, key, name

    def __iter__(self) -> Iterator[Item]:
        try:
            with Client(self._door.address, authkey=self._door.secret) as connection:
                connection.send(self._key)
                while piece := connection.recv():
                    yield from piece
        except (OSError, EOFError) as error:
            raise _died(self._name) from error


class Unpackers:
    """One for each file that is open at a time, started as they are needed."""

    def __init__(self, job: Job) -> None:
        self._job, self._bytes = job, 0
        self._started: list[Process] = []
        self._idle: list[Process] = []

    def shards(self, unit: Unit) -> Iterator[Shard]:
        """Pipes and URLs are read here, and so are files too small to be worth a process."""
        source = unit.sources[0]
        is_file = not (unit.loose or piped(source.name) or is_url(source.path)) and source.size > 0
        self._bytes += source.size * is_file
        return (
            self._unpacked(unit)
            if is_file and self._bytes > LARGE
            else shards(unit, self._job.cutting)
        )

    def _unpacked(self, unit: Unit) -> Iterator[Shard]:
        if not self._idle:
            self._started.append(Process(__name__))
            self._idle.append(self._started[-1])
        process = self._idle.pop()
        try:
            process.send((unit, self._job.cutting))
            while True:
                process.send(None)
                if (found := process.receive()[1]) is None:
                    break
                key, parcel, digests = found
                yield Shard(key, parcel, digests, functools.partial(_release, process, key))
        except Gone as error:
            raise _died(unit.sources[0].name) from error
        self._idle.append(process)

    def close(self) -> None:
        for process in self._started:
            process.stop()


def _release(process: Process, key: str) -> None:
    with contextlib.suppress(Gone):
        process.send(key)


class _Unpacker:
    """It holds a shard until the parent releases it, since a worker may die and be replaced."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._held: dict[str, Any] = {}
        secret = os.urandom(32)
        nameless = f"\0fastsumm-{uuid.uuid4().hex}"  # so that a kill leaves no file
        self._listener = Listener(
            nameless if sys.platform == "linux" else None, backlog=1024, authkey=secret
        )
        self._door = _Door(self._listener.address, secret)

    def run(self) -> None:
        threading.Thread(target=self._accept, daemon=True).start()
        while True:
            unit, cutting = self._request()
            for shard in shards(unit, cutting):  # which reads one shard ahead of the requests
                self._request()
                self._held[shard.key] = shard.items
                parcel = _Parcel(self._door, shard.key, unit.sources[0].name)
                self._parent.send("shard", (shard.key, parcel, shard.digests))
            self._request()
            self._parent.send("shard", None)

    def _request(self) -> Any:
        while isinstance(message := self._parent.receive(), str):
            del self._held[message]
        return message

    def _accept(self) -> None:
        while True:
            with contextlib.suppress(OSError, EOFError, AuthenticationError):  # a worker died
                connection = self._listener.accept()
                threading.Thread(target=self._hand_over, args=[connection], daemon=True).start()

    def _hand_over(self, connection: Connection) -> None:
        with connection, contextlib.suppress(OSError, EOFError, KeyError):
            for piece in _pieces(self._held[connection.recv()]):
                connection.send_bytes(pickle.dumps(piece))
            connection.send([])


def _pieces(items: list[Item]) -> Iterator[list[Item]]:
    piece, size = [], 0
    for item in items:
        piece.append(item)
        if (size := size + len(item.content)) > _PIECE:
            yield piece
            piece, size = [], 0
    if piece:
        yield piece


def main() -> None:
    serve(lambda parent: _Unpacker(parent).run())
