"""What a run came to."""

import collections
import json
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fastsumm.batch.scratch import scratch_database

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


def tally(written: Iterable[Mapping[str, Any]], keep: Sequence[str]) -> BatchReport:
    unseen = list(keep)
    counts: collections.Counter[str] = collections.Counter()
    examples: dict[str, str] = {}
    with scratch_database() as ids:
        ids.execute("create table ids (id)")
        for record in written:
            ids.execute("insert into ids values (?)", [json.dumps(record["id"])])
            if unseen and (kept := record.get("kept")):
                unseen = [key for key in unseen if kept[key] is None]
            if (error := record.get("error")) is not None:
                kind = re.sub(r"\(.*\)|\d+", "", error.partition(": ")[2])
                kind = kind if kind in counts or len(counts) < _KINDS else ""
                counts[kind] += 1
                examples.setdefault(kind, error)
        for key in unseen:
            logging.getLogger("fastsumm").warning(
                "warning: no record has a value under %r; check the key to keep", key
            )
        repeats = "from ids group by id having count(*) > 1"
        return BatchReport(
            records=(records := ids.execute("select count(*) from ids").fetchone()[0]),
            errors=counts.total(),
            repeated=ids.execute(f"select count(*) from (select 1 {repeats})").fetchone()[0],
            processed=records,
            seconds=0.0,
            commonest_errors=[
                (count, examples[kind]) for kind, count in counts.most_common(_SHOWN)
            ],
            repeated_ids=[
                json.loads(row[0]) for row in ids.execute(f"select id {repeats} limit {_SHOWN}")
            ],
        )
