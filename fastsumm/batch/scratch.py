"""A temporary database on disk, so that memory stays flat however many records there are."""

import contextlib
import sqlite3
from collections.abc import Iterator

from fastsumm.errors import InputError, first_line


@contextlib.contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(sqlite3.connect("")) as database:
            yield database
    except sqlite3.OperationalError as error:
        raise InputError(
            f"cannot write a temporary file ({first_line(error)}); "
            "free some space or set TMPDIR, and run the same command again"
        ) from error
