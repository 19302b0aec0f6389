"""Records: the objects of JSON and JSON Lines, and the rows of tables."""

import json
from typing import Any

from fastsumm.errors import InputError
from fastsumm.readers.bioc import unfolded
from fastsumm.readers.source import Source


def read_json(source: Source) -> list[Any]:
    try:
        value = json.loads(source.text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the JSON is damaged or cut off ({error})") from error
    return unfolded(value if isinstance(value, list) else [value])


def read_json_line(source: Source) -> list[Any]:
    try:
        try:
            return unfolded([json.loads(source.data)])
        except UnicodeError:
            return unfolded([json.loads(source.text)])
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"not valid JSON ({error}); write one whole object on each line"
        ) from error
