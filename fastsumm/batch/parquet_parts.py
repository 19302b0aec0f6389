"""Parts in Parquet. Their columns are fixed, but for ``kept``, whose types follow its values."""

import datetime
import decimal
import functools
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

import pyarrow as pa
from pyarrow import parquet

from fastsumm.batch.results import Result
from fastsumm.metadata import KEYS
from fastsumm.render.values import as_text, encodable

_NULL, _TEXT, _WHOLE, _REAL = pa.null(), pa.string(), pa.int64(), pa.float64()
_PLAIN = {type(None): _NULL, str: _TEXT, bool: pa.bool_(), float: _REAL, bytes: pa.binary()}
_SENTENCE = {"index": _WHOLE, "start": _WHOLE, "end": _WHOLE, "text": _TEXT, "section": _TEXT}
_SCHEMA = pa.schema(
    {
        "id": _TEXT,
        "summary": _TEXT,
        "sentences": pa.list_(pa.struct({**_SENTENCE, "score": _REAL})),
        "signature": _TEXT,
        "warnings": pa.list_(_TEXT),
        "error": _TEXT,
        "title": _TEXT,
        **{key: _WHOLE if key == "year" else _TEXT for key in KEYS},
    }
)
# Past these an object is data, such as an index of words, and would swell the schema.
_DEEPEST, _MOST_FIELDS = 8, 128
_DIGITS = 38  # of a 128-bit decimal


def write(results: list[Result], keep: Sequence[str], file: IO[bytes]) -> None:
    rows = [json.loads(result.line, object_hook=_storable) for result in results]
    table = pa.Table.from_pylist(rows, _SCHEMA)
    if keep:
        kept = [result.kept for result in results]
        kinds = {key: _common(_type_of(row[key]) for row in kept if row) for key in keep}
        table = _with_kept(table, kept, pa.struct(kinds))
    parquet.write_table(table, file)


def read(file: IO[bytes], keep: Sequence[str]) -> Iterator[dict[str, Any]]:
    columns = ["id", "error", "kept"] if keep else ["id", "error"]
    return iter(parquet.ParquetFile(file).read(columns, use_threads=False).to_pylist())


def stored(data: bytes) -> list[Result]:
    rows = parquet.ParquetFile(pa.BufferReader(data)).read(use_threads=False).to_pylist()
    kept = [row.pop("kept", None) for row in rows]
    return [Result(json.dumps(r), k, stored=True) for r, k in zip(rows, kept, strict=True)]


def kept_type(file: IO[bytes]) -> Any:
    return parquet.ParquetFile(file).schema_arrow.field("kept").type


def common_kept_type(kinds: Iterable[Any], keep: Sequence[str]) -> Any:
    distinct = list(dict.fromkeys(kinds))
    return pa.struct({key: _common(kind.field(key).type for kind in distinct) for key in keep})


def retype(old: IO[bytes], kind: Any, new: IO[bytes]) -> None:
    table = parquet.ParquetFile(old).read(use_threads=False)
    parquet.write_table(
        _with_kept(table.drop_columns("kept"), table["kept"].to_pylist(), kind), new
    )


def _storable(record: dict[str, Any]) -> dict[str, Any]:
    record.pop("kept", None)  # it comes beside the line, with its own types
    return {k: encodable(v) if isinstance(v, str) else v for k, v in record.items()}


def _with_kept(table: Any, kept: list[Any], kind: Any) -> Any:
    return table.append_column("kept", pa.array([_fitted(row, kind) for row in kept], kind))


def _type_of(value: Any, depth: int = 0) -> Any:
    """Text for a value that no type holds exactly."""
    if type(value) in _PLAIN:
        return _PLAIN[type(value)]
    if isinstance(value, int):
        return _WHOLE if -(2**63) <= value < 2**63 else _TEXT
    if isinstance(value, decimal.Decimal):
        _, digits, exponent = value.as_tuple()
        scale = -int(exponent)
        fits = 0 <= scale <= _DIGITS and len(digits) <= _DIGITS
        return pa.decimal128(_DIGITS, scale) if fits else _TEXT
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return _TEXT if getattr(value, "nanosecond", 0) else pa.scalar(value).type
    if isinstance(value, list | tuple) and depth < _DEEPEST:
        return pa.list_(_common(_type_of(inner, depth + 1) for inner in value))
    if isinstance(value, dict) and depth < _DEEPEST and all(encodable(k) == k for k in value):
        return _struct({key: _type_of(inner, depth + 1) for key, inner in value.items()})
    return _TEXT


def _struct(fields: dict[str, Any]) -> Any:
    if not fields:  # Parquet has no empty struct
        return _NULL
    return pa.struct(fields) if len(fields) <= _MOST_FIELDS else _TEXT


def _common(kinds: Iterable[Any]) -> Any:
    return functools.reduce(_wider, kinds, _NULL)


def _wider(a: Any, b: Any) -> Any:
    if a == b or _NULL in (a, b):
        return b if a == _NULL else a
    if {a, b} == {_WHOLE, _REAL}:
        return _REAL
    if pa.types.is_list(a) and pa.types.is_list(b):
        return pa.list_(_wider(a.value_type, b.value_type))
    if pa.types.is_struct(a) and pa.types.is_struct(b):
        fields = {field.name: field.type for field in a}
        return _struct(fields | {f.name: _wider(fields.get(f.name, _NULL), f.type) for f in b})
    return _TEXT


def _fitted(value: Any, kind: Any) -> Any:
    if value is None or kind == _NULL:
        return None
    if kind == _TEXT:
        return as_text(value)
    if value == {}:
        return None
    if pa.types.is_struct(kind):
        return {field.name: _fitted(value.get(field.name), field.type) for field in kind}
    if pa.types.is_list(kind):
        return [_fitted(inner, kind.value_type) for inner in value]
    return float(value) if kind == _REAL else value
