"""A record's own values, which may be of any type that Parquet has, as JSON and as text."""

import base64
import datetime
import decimal
import json
import math
import re
from typing import Any

_HALF_PAIR = re.compile("[\ud800-\udfff]")


def jsonable(value: Any) -> Any:
    """What JSON lacks becomes a string that loses nothing, and NaN and infinity become null."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {str(key): jsonable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [jsonable(inner) for inner in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return format(value, "f") if isinstance(value, decimal.Decimal) else str(value)


def encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair; UTF-8 cannot."""
    return text if text.isascii() else _HALF_PAIR.sub("?", text)


def as_text(value: Any) -> str:
    """A string as it is, nothing for null, and anything else as JSON."""
    if (value := jsonable(value)) is None:
        return ""
    return encodable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
