"""What a run came to."""

import collections
import logging
import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from fastsumm.batch.results import Outcome

_SHOWN = 5
_KINDS = 1000  # of error, told apart


@dataclass(frozen=True)
class BatchReport:
    """``records``, ``errors`` and ``repeated`` count the whole output, earlier runs included."""

    records: int
    errors: int
    repeated: int  # ids that more than one record has
    processed: int  # records written by this run
    seconds: float
    commonest_errors: list[tuple[int, str]]  # how many, and one of the messages
    repeated_ids: list[str]  # the first few


class Tally:
    def __init__(self, ids: sqlite3.Connection, keep: Sequence[str]) -> None:
        """``ids`` is an empty database."""
        self._ids, self._unseen = ids, list(keep)
        self._counts: collections.Counter[str] = collections.Counter()
        self._examples: dict[str, str] = {}
        self.records = 0
        ids.execute("create table ids (id)")

    def add(self, outcomes: Sequence[Outcome]) -> None:
        self.records += len(outcomes)
        ids = [(each.id.encode(errors="surrogatepass"),) for each in outcomes]
        self._ids.executemany("insert into ids values (?)", ids)
        for _, error, valued in outcomes:
            if self._unseen and valued:
                self._unseen = [key for key in self._unseen if key not in valued]
            if error is not None:
                kind = re.sub(r"\(.*\)|\d+", "", error.partition(": ")[2])
                kind = kind if kind in self._counts or len(self._counts) < _KINDS else ""
                self._counts[kind] += 1
                self._examples.setdefault(kind, error)

    def report(self, processed: int) -> BatchReport:
        for key in self._unseen:
            logging.getLogger("fastsumm").warning(
                "warning: no record has a value under %r; check the key to keep", key
            )
        repeats = self._ids.execute("select id from ids group by id having count(*) > 1")
        first = [row[0].decode(errors="surrogatepass") for row in repeats.fetchmany(_SHOWN)]
        return BatchReport(
            records=self.records,
            errors=self._counts.total(),
            repeated=len(first) + sum(1 for _ in repeats),
            processed=processed,
            seconds=0.0,
            commonest_errors=[
                (count, self._examples[kind]) for kind, count in self._counts.most_common(_SHOWN)
            ],
            repeated_ids=first,
        )
