"""What a function does: it sets a filter up, runs it once, and gives a result like its input."""

from __future__ import annotations

import functools
import inspect
import os
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeVar, cast

import numpy as np

from ._field import Field
from ._field_input import FieldInput, Points
from ._filter import Filter
from ._library import FlowWarning, call_settings, raise_any_error
from ._properties import Property
from ._results import Lines
from ._series import Series, SeriesInput

Function = TypeVar("Function", bound=Callable[..., Any])
DECLARATIONS: dict[str, Declaration] = {}


class _ProgressBar:
    """Appears on a terminal or in a notebook, once the work has taken a second."""

    def __init__(self, label: str) -> None:
        self.label, self.due, self.is_drawn = label, monotonic() + 1, False

    def __call__(self, fraction: float) -> bool:
        if monotonic() > self.due and (sys.stderr.isatty() or "ipykernel" in sys.modules):
            self.due, self.is_drawn = monotonic() + 0.1, True
            self._write(f"{self.label} [{'#' * round(30 * fraction):30}] {fraction:4.0%}")
        return True

    def erase(self) -> None:
        if self.is_drawn:
            self._write(" " * (len(self.label) + 38) + "\r")

    def _write(self, text: str) -> None:
        print("\r" + text, end="", file=sys.stderr, flush=True)


def is_vtk(data: Any) -> bool:
    return hasattr(type(data), "IsA") and (data.IsA("vtkDataObject") or data.IsA("vtkAlgorithm"))


def input_for(data: Any, given: dict[str, Any], keywords: Any, keeps_structure: bool) -> Any:
    """`given` has a function's arguments, and `keywords` all that it takes."""
    axes = given.get("axes")
    if isinstance(data, (str, os.PathLike)):
        raise TypeError(
            "The functions take data, not files. Use pyvista.read or xarray.open_dataset."
        )
    if axes is None and len(getattr(data, "time_values", ())) > 1:
        data = Series.of_reader(data)
    elif axes is None and hasattr(type(data), "read") and hasattr(data, "reader"):  # PyVista's too
        data = data.read()
    if isinstance(data, Series):
        return SeriesInput(data, lambda step: input_for(step, given, keywords, keeps_structure))
    if is_vtk(data):
        from ._vtk_input import VtkInput

        return VtkInput.of(data, keeps_structure)
    field = data if isinstance(data, Field) and axes is None else Field(data, axes)
    return FieldInput(field, given, keywords)


@dataclass
class Declaration:
    """Of one class. As a decorator, it gives a body to that class's function."""

    name: str
    methods: list[str]
    inputs: dict[str, int]  # the port of each argument
    properties: dict[str, Property]
    constants: dict[str, int] = field(default_factory=dict)
    ports: int = 0
    required_ports: int = 0
    output: str | None = None  # None if it is like an input
    like: int = 0  # the port of that input
    has_frames: bool = False  # whether it makes time steps of its own

    def __call__(self, function: Function) -> Function:
        DECLARATIONS[self.name] = self
        signature = functools.cache(lambda: inspect.signature(function))

        @functools.wraps(function)
        def run(*arguments: Any, **keywords: Any) -> Any:
            function(*arguments, **keywords)  # which has no body, but checks them as Python does
            given = dict(zip(signature().parameters, arguments)) | keywords
            if self.name != "vtkCudaFlowSettings":
                return self._run(function.__name__, given)
            for keyword, value in given.items():
                for method, values in self.properties[keyword].calls(keyword, value):
                    call_settings(method, *values)
            return None

        run.__module__ = "cudaflow"
        return cast(Function, run)

    def _inputs_for(self, given: dict[str, Any]) -> list[Any]:
        """In the order of the ports."""
        inputs: list[Any] = [None] * self.ports
        for role, port in self.inputs.items():  # the data comes first
            data, keeps_structure = given.get(role), port == self.like and self.output is None
            if role == "data":
                inputs[port] = first = input_for(data, given, self.properties, keeps_structure)
            elif role == "surface" and data is None:
                continue
            elif (
                is_vtk(data)
                or isinstance(data, (Field, str))
                or hasattr(data, "data_vars")
                or hasattr(data, "reader")
            ):
                inputs[port] = other = input_for(data, {}, (), keeps_structure)
                if (
                    getattr(other, "arrays", np) is not np
                    and getattr(first, "arrays", np) is not other.arrays
                ):
                    raise ValueError(f"{role} lies on the GPU, so data must lie there too.")
            else:
                inputs[port] = Points(data.points if isinstance(data, Lines) else data, first)
        return inputs

    def _set_up(self, given: dict[str, Any]) -> Filter:
        values = {key: given[key] for key in self.properties if given.get(key) is not None}
        modes = dict(mode for key in values if (mode := self.properties[key].mode))
        unset = {key: about.unset for key, about in self.properties.items() if about.unset}
        algorithm = Filter(self.name)
        for keyword, value in (unset | modes | values).items():
            about = self.properties[keyword]
            if about.array is None:
                for method, arguments in about.calls(keyword, value):
                    algorithm.invoke(method, *arguments)
            elif isinstance(value, str):
                algorithm.choose_array(about.array, 0, value)
            else:
                raise TypeError(f"{keyword} takes the name of one of the data's arrays.")
        return algorithm

    def _time_for(self, given: dict[str, Any], information: dict[str, Any]) -> float | None:
        first, last = information.get("TIME_RANGE", (None, None))
        if given.get("time") is None:
            active = getattr(given.get("data"), "active_time_value", first)  # of a PyVista reader
            return last if self.has_frames else None if active == first else active
        time = float(given["time"])
        if first != last and not first <= time <= last:
            raise ValueError(f"time is {time}, but there are results from {first} to {last}.")
        return time

    def _run(self, label: str, given: dict[str, Any]) -> Any:
        inputs = self._inputs_for(given)
        data = inputs[self.inputs["data"]] if inputs else None
        given = getattr(data, "given", given)
        algorithm, bar = self._set_up(given), _ProgressBar(label)
        try:
            time = self._time_for(given, algorithm.inform(inputs, bar)["information"])
            # Each call back into Python keeps the GPU waiting.
            with algorithm.update(inputs, bar, time=time, progress_interval=0.02) as outcome:
                for text in outcome["warnings"]:
                    warnings.warn(text, FlowWarning, stacklevel=3)
                raise_any_error(outcome)
                if "output" not in outcome:
                    raise RuntimeError("The input could not be read; VTK's messages say why.")
                model = (data if self.output else inputs[self.like]) or FieldInput(None, {}, ())
                return model.result(outcome["output"], self.output)
        finally:
            bar.erase()
            for one in filter(None, inputs):
                one.restore()
