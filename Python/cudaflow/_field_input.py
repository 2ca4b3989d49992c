"""Fields and arrays of points as the inputs of a filter, and the results that are like them."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

import numpy as np

from . import _xarray_vectors
from ._arrays import as_array, describe_row, flattened, moved_to
from ._field import Field
from ._library import Json, hold
from ._results import coordinates_of, figures_of, lines_of, take, visible
from ._series import step_at, time_information

_VECTORS = 1 << 1  # among VTK's roles of an array
_CONVERTED = "ConvertedVectors"
_TIMES = "time", "start_time", "end_time", "integration_time", "time_step", "release_interval"


class FieldInput:
    def __init__(self, field: Any, given: Json, keywords: Container[str]) -> None:
        """With no field, it only gives results. `given` has a function's arguments, to which this
        adds what the data says for itself."""
        self.field, self.given = field, dict(given)
        self.arrays = np if field is None else field._library
        self.axes = "zyx" if field is None else [axis for axis in field.axes if axis != "t"]
        self.plane = sorted(
            axis for axis in self.axes if field is None or len(field.axes[axis]) > 1
        )
        self.more: Json = {}
        self.originals: dict[int, Any] = {}  # of the arrays that have been described
        self.units: dict[str, str] = {}
        if (
            "sampling_dimensions" in keywords
            and given.get("sampling_dimensions") is None
            and not given.get("sampling_spacing")
            and len(self.plane) < 3
        ):
            self.given["sampling_dimensions"] = [100 if axis in self.plane else 1 for axis in "xyz"]
        if field is not None and field._xarray:
            self._follow_xarray(field._xarray, keywords)

    def _follow_xarray(self, layout: Any, keywords: Container[str]) -> None:
        given = self.given
        given |= {
            key: layout.number_for(given[key]) for key in _TIMES if given.get(key) is not None
        }
        is_optional = "buoyancy" in keywords and not any(
            given.get(key) for key in ("vectors", *_xarray_vectors.COMPONENT_KEYWORDS)
        )  # smoke starts at rest
        if "vectors" not in keywords or is_optional:
            return
        chosen, missing = _xarray_vectors.choose(layout, given), given.get("missing_value")
        if "coordinates" in keywords:
            self.units = layout.units_of(chosen.values())
            system = str(given.get("coordinates", "auto")).lower()
            if system not in ("auto", "cartesian") or (system == "auto" and layout.is_in_degrees()):
                given |= chosen  # the library reads the units
                return
        key = repr((chosen, missing))
        if key not in self.field._converted:
            vectors = _xarray_vectors.converted(layout, chosen, missing)
            self.field._converted[key] = (
                {} if vectors is None else {_CONVERTED: self.field._arranged(_CONVERTED, vectors)}
            )
        self.more = self.field._converted[key]
        given |= dict.fromkeys(chosen) | {"vectors": _CONVERTED} if self.more else chosen

    def _extent(self) -> list[int]:
        return [end for values in self.field._coordinates() for end in (0, len(values) - 1)]

    def about(self) -> Json:
        information = {"WHOLE_EXTENT": self._extent(), **time_information(self.field._times)}
        return {"kind": "vtkRectilinearGrid", "information": information}

    def describe(self, time: float | None) -> Json:
        field = self.field
        data: Json = {"kind": "vtkRectilinearGrid", "extent": self._extent()}
        data |= {axis: describe_row(row, 1) for axis, row in zip("xyz", field._coordinates())}
        for name, original, place, components, row in field._rows(time, self.more):
            array = describe_row(row, components, original and original.token)
            array |= {"name": name, "roles": _VECTORS if name == field._vectors else 0}
            data.setdefault(place, []).append(array)
            self.originals[array["token"]] = original
        data["field_data"] = [
            {"name": name, "components": 1, "token": hold(text), "text": text}
            for name, text in self.units.items()
        ]
        return data | ({"time": field._times[step_at(field._times, time)]} if field._times else {})

    def restore(self) -> None:
        pass

    def result(self, output: Json, kind: str | None) -> Any:
        if kind == "vtkPolyData":
            return lines_of(output, self.arrays)
        if kind == "vtkTable":
            return {column["name"]: take(column, np) for column in output["row_data"]}
        if kind is None:
            axes = {axis: self.field.axes[axis] for axis in self.axes}
        else:
            every = dict(zip("xyz", coordinates_of(output)))
            more = [axis for axis in "zyx" if axis not in self.axes and len(every[axis]) > 1]
            axes = {axis: every[axis] for axis in [*more, *self.axes]}
        result = Field({}, axes)
        result.field_data, result._library = figures_of(output), self.arrays
        for place, fewer in ("point_data", 0), ("cell_data", 1):
            shape = tuple(max(1, len(axes[axis]) - fewer) for axis in "zyx" if axis in axes)
            for array in visible(output[place]):
                name = array["name"]
                if original := self.originals.get(array.get("token", 0)):  # it was passed on
                    result._originals[name, -1] = original
                token = result._originals[name, -1].token
                result._arrays[name] = list(axes), take(array, self.arrays, shape, token)
                result._vectors = name if array["roles"] & _VECTORS else result._vectors
        layout = None if self.field is None else self.field._xarray
        return layout.dataset_of(result, result._vectors) if layout else result


class Points:
    """An array of seeds or of sample points. Those of two coordinates lie in the data's plane."""

    def __init__(self, points: Any, data: Any) -> None:
        self.arrays = getattr(data, "arrays", np)
        points = moved_to(self.arrays, as_array(points))
        axes = getattr(data, "plane", "xy")
        if len(points.shape) and points.shape[-1] == len(axes) == 2:
            columns = {axis: points[..., i] for i, axis in enumerate(axes)}
            level = data.field._coordinates() if hasattr(data, "field") else [[0]] * 3
            zeros = self.arrays.zeros_like(points[..., 0])
            listed = [columns.get(axis, zeros + float(at[0])) for axis, at in zip("xyz", level)]
            points = self.arrays.stack(listed, -1)
        if not len(points.shape) or points.shape[-1] != 3:
            raise ValueError(f"Points need the shape (n, 3), not {tuple(points.shape)}.")
        self.shape, self.row = tuple(points.shape[:-1]), flattened(points)

    def about(self) -> Json:
        return {"kind": "vtkPolyData", "information": {}}

    def describe(self, _time: float | None) -> Json:
        return {"kind": "vtkPolyData", "points": describe_row(self.row, 3)}

    def restore(self) -> None:
        pass

    def result(self, output: Json, _kind: str | None) -> dict[str, Any]:
        samples = visible(output["point_data"])
        return {array["name"]: take(array, self.arrays, self.shape or (1,)) for array in samples}
