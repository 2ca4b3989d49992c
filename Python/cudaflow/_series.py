"""Time steps that are loaded one at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._library import Json


def checked_times(times: Any) -> list[float]:
    values = np.asarray(times, float)
    if values.ndim != 1 or not values.size or not np.isfinite(values).all():
        raise ValueError("The times must be a list of finite numbers.")
    if len(np.unique(values)) < len(values):
        raise ValueError("Two steps have the same time. Leave one of them out.")
    return values.tolist()


def time_information(times: list[float]) -> Json:
    return {"TIME_STEPS": sorted(times), "TIME_RANGE": [min(times), max(times)]} if times else {}


def step_at(times: list[float], time: float | None) -> int:
    """The number of the last step that is not after the time, or else of the first."""
    reached = [step for step in times if time is not None and step <= time]
    return times.index(max(reached) if reached else min(times))


class Series:
    """An unsteady flow that is given step by step, and need not fit in memory.

    Args:
        times: The time of each step.
        steps: A list of the steps, or a function that loads one by its number. A step is a data
            set, a `Field` or whatever else the functions take.
    """

    def __init__(self, times: Sequence[float], steps: Sequence[Any] | Callable[[int], Any]) -> None:
        self.times = checked_times(times)
        if not callable(steps) and len(steps) != len(self.times):
            raise ValueError(f"There are {len(self.times)} times, but {len(steps)} steps.")
        self.load = steps if callable(steps) else steps.__getitem__

    @classmethod
    def of_reader(cls, reader: Any) -> Series:
        """Gives the steps of one of PyVista's readers."""

        def load(number: int) -> Any:
            active = reader.active_time_value
            reader.set_active_time_point(number)
            step = reader.read()
            reader.set_active_time_value(active)
            return step

        return cls(reader.time_values, load)


class SeriesInput:
    def __init__(self, series: Series, input_for: Callable[[Any], Any]) -> None:
        self.series, self.input_for = series, input_for
        self.number = step_at(series.times, None)
        self.step = input_for(series.load(self.number))

    def about(self) -> Json:
        about: Json = self.step.about()
        return about | {"information": about["information"] | time_information(self.series.times)}

    def describe(self, time: float | None) -> Json:
        if (number := step_at(self.series.times, time)) != self.number:
            self.number, self.step = number, self.input_for(self.series.load(number))
        return self.step.describe(None) | {"time": self.series.times[number]}

    def __getattr__(self, name: str) -> Any:
        return getattr(self.step, name)  # a result is like any one step
