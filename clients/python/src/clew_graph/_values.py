"""JSON has one kind of number, so Clew tags those that would not survive it."""

import json
import math
import os
from collections.abc import Mapping, Sequence
from typing import Any


def encode(arguments: Mapping[str, object]) -> dict[str, object]:
    return {name: _plain(value, in_map=False) for name, value in arguments.items() if value is not None}


def decode(text: str) -> Any:
    return json.loads(text, object_hook=_untag)


def _plain(value: object, in_map: bool) -> object:
    # Parameters and properties are maps of Cypher values, where 2.0 is not 2.
    if in_map and isinstance(value, float) and (value.is_integer() or not math.isfinite(value)):
        return {"$float": json.dumps(value)}
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return {key: _plain(item, in_map=True) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [_plain(item, in_map) for item in value]
    return value


def _untag(value: dict[str, Any]) -> Any:
    try:
        if len(value) == 1 and isinstance(value.get("$int"), str):
            return int(value["$int"])
        if len(value) == 1 and isinstance(value.get("$float"), str):
            return float(value["$float"])
    except ValueError:
        pass  # It is the user's own map, which only looks like a tag.
    return value
