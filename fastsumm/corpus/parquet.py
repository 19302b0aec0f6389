"""The rows of a Parquet file, with only the columns that something will look at."""

from collections.abc import Iterator
from typing import Any

from fastsumm import limits
from fastsumm.corpus.containers import Container, Item, ReadOptions
from fastsumm.errors import InputError, first_line
from fastsumm.extras import require
from fastsumm.readers.records import exports, generic

_ROWS, _BYTES = 64, 2**23  # unpacked at one time


def parquet_items(file: Container) -> Iterator[Item]:
    parquet = require("pyarrow.parquet", "parquet", "Parquet")
    import pyarrow

    try:
        table = parquet.ParquetFile(file.whole(), buffer_size=2**20, pre_buffer=False)
        columns, number = _wanted(table.schema_arrow, file.options), 0
        for batch in table.iter_batches(_rows(table.metadata), columns=columns, use_threads=False):
            values = map(_values, batch.columns)
            for at, row in enumerate(zip(*values, strict=True)):
                place = f"{file.place}:{(number := number + 1)}"
                if batch.nbytes > limits.BYTES.value < batch.slice(at, 1).nbytes:
                    yield Item(place, "error", str(limits.BYTES.refusal()))
                else:
                    yield Item(place, "row", (dict(zip(batch.schema.names, row, strict=True)), []))
    except (pyarrow.ArrowException, UnicodeError) as error:
        raise InputError(f"damaged or cut-off Parquet ({first_line(error)})") from error


def _rows(metadata: Any) -> int:
    groups = (metadata.row_group(at) for at in range(metadata.num_row_groups))
    largest = max((group.total_byte_size // max(group.num_rows, 1) for group in groups), default=0)
    return max(1, min(_ROWS, _BYTES // max(largest, 1)))


def _wanted(schema: Any, options: ReadOptions) -> list[str]:
    """Without a known column of text, any text may be the one that a message should name."""
    import pyarrow

    def is_among(name: str, keys: Any) -> bool:
        prefix = f"{name.strip().lower()}."
        return any(key and f"{key.lower()}.".startswith(prefix) for key in keys)

    asked = (options.text_key, options.id_key, *options.other_keys)
    certain = any(is_among(name, [options.text_key or "text"]) for name in schema.names)
    if exports.layout_of(dict.fromkeys(schema.names)):
        return list(schema.names)
    return [
        field.name
        for field in schema
        if generic.is_read(field.name)
        or is_among(field.name, asked)
        or (not certain and field.type in (pyarrow.string(), pyarrow.large_string()))
    ] or list(schema.names)


def _values(column: Any) -> list[Any]:
    """Python has no type for nanoseconds, nor for a year past 9999. Those stay text."""
    try:
        return column.to_pylist()
    except UnicodeError:
        raise
    except (ValueError, OverflowError):
        return [_value(scalar) for scalar in column]


def _value(scalar: Any) -> Any:
    import pyarrow

    if not scalar.is_valid:
        return None
    if pyarrow.types.is_struct(scalar.type):
        return {name: _value(inner) for name, inner in scalar.items()}
    if pyarrow.types.is_nested(scalar.type):
        return _values(scalar.values)
    try:
        return scalar.as_py()
    except (ValueError, OverflowError):
        return scalar.cast(pyarrow.string()).as_py()
