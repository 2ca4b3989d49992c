"""The units of length, time and speed that files spell out. Each function gives None for others."""

from __future__ import annotations

import re
from typing import Any

_LENGTHS = {
    "m meter metre": 1.0,
    "km kilometer kilometre": 1e3,
    "cm centimeter centimetre": 1e-2,
    "mm millimeter millimetre": 1e-3,
    "um µm μm micron micrometer micrometre": 1e-6,
    "ft foot feet": 0.3048,
}
_DURATIONS = {
    "s sec second": 1.0,
    "ms millisecond": 1e-3,
    "min minute": 60.0,
    "h hr hour": 3600.0,
    "d day": 86400.0,
}


def _find(units: Any, table: dict[str, float]) -> float | None:
    word = str(units).strip().lower()
    for spelling in word, word.removesuffix("s") if len(word) > 3 else word:
        for names, size in table.items():
            if spelling in names.split():
                return size
    return None


def metres_in(units: Any) -> float | None:
    return _find(units, _LENGTHS)


def seconds_in(units: Any) -> float | None:
    return _find(units, _DURATIONS)


def metres_per_second_in(units: Any) -> float | None:
    text = str(units).strip().lower()
    if text in ("kt", "kts", "knot", "knots"):
        return 1852 / 3600
    parts = re.fullmatch(r"(\w+) *(?:/|per ) *(\w+)|(\w+)[ .*]+([a-z]+)(?:\^|\*\*)?-1", text)
    length, duration = filter(None, parts.groups()) if parts else (None, None)
    metres, seconds = metres_in(length), seconds_in(duration)
    return metres / seconds if metres and seconds else None
