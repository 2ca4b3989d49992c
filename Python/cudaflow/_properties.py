"""Turns a function's keyword arguments into calls of the filter's methods."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

_CONVERSIONS: dict[str, Any] = {
    "int": operator.index,
    "float": float,
    "bool": operator.index,
    "str": str,
}


def plain(value: Any) -> Any:
    """With Python's own numbers and lists for NumPy's and PyTorch's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return [plain(item) for item in value] if isinstance(value, (list, tuple)) else value


@lru_cache(1024)
def _letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


@dataclass(frozen=True)
class Property:
    method: str
    kind: str = "str"
    size: int = 1
    choices: dict[str, int] | None = None
    # For a choice of array, its number.
    array: int | None = None
    # For a list, the method that empties it.
    clear: str | None = None
    # What stands for a default that comes from the data.
    unset: list[float] | None = None
    # The keyword and the value of the only mode in which it matters.
    mode: tuple[str, int] | None = None

    def calls(self, keyword: str, value: Any) -> Iterator[tuple[str, list[Any]]]:
        """The methods that set it, each with its arguments."""
        is_one = type(value) in (int, float, bool, str)
        values = [value] if is_one else np.ravel(np.array(plain(value), object)).tolist()
        if self.clear:
            yield self.clear, []
            yield from ((self.method, [item]) for item in values)
        elif self.choices:
            yield self.method, [self._choice(keyword, value, self.choices)]
        else:
            try:
                values = list(map(_CONVERSIONS[self.kind], values))
            except (TypeError, ValueError):
                raise TypeError(f"{keyword} takes {self.kind} values, not {value!r}.") from None
            if self.kind == "int" and any(abs(item) >= 2**31 for item in values):
                raise OverflowError(f"{keyword} must be below 2**31, but is {value!r}.")
            if len(values) not in (1, self.size):
                raise ValueError(f"{keyword} takes {self.size} values, not {len(values)}.")
            yield self.method, values * (self.size // len(values))

    @staticmethod
    def _choice(keyword: str, value: Any, choices: dict[str, int]) -> int:
        for name, number in choices.items():
            if _letters(str(value)) in (_letters(name), str(number)):
                return number
        raise ValueError(
            f"{keyword} must be one of {', '.join(map(repr, choices))}, not {value!r}."
        )
