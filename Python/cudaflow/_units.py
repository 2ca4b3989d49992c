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
    "mi mile": 1609.344,
    "nmi": 1852.0,
}
_DURATIONS = {
    "s sec second": 1.0,
    "ms millisecond": 1e-3,
    "min minute": 60.0,
    "h hr hour": 3600.0,
    "d day": 86400.0,
}
_ABBREVIATIONS = {"mph": "mi/h", "kph": "km/h", "kmh": "km/h"} | dict.fromkeys(
    ["kt", "kts", "knot", "knots"], "nmi/h"
)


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


def speed_in(units: Any) -> tuple[float, float] | None:
    """Its unit of length in metres, and of time in seconds."""
    text = str(units).strip().lower()
    text = _ABBREVIATIONS.get(text, text)
    inverse = r"(?:\^|\*\*)?[({]?(?:-1|⁻¹)[)}]?"
    parts = re.fullmatch(
        rf"(\w+) *(?:/|per ) *(\w+)|(\w+)[ .*]+([a-z]+){inverse}|(\w*m)(s){inverse}", text
    )
    length, duration = filter(None, parts.groups()) if parts else (None, None)
    metres, seconds = metres_in(length), seconds_in(duration)
    return (metres, seconds) if metres and seconds else None
