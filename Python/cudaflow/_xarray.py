"""Reads the axes, fill values and times of xarray's data, and gives results like it."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from . import _units

# Names and CF's standard names, in lower case.
_AXES = {
    "x": "x lon longitude projection_x_coordinate",
    "y": "y lat latitude projection_y_coordinate",
    "z": "z depth height altitude level lev",
    "t": "t time timestep valid_time",
}
MOST_COMPONENTS = 9
# A result's attribute that names its vectors.
VECTORS = "CudaFlowVectors"


def names_of(variable: Any) -> set[str]:
    return {str(variable.name).lower(), str(variable.attrs.get("standard_name")).lower()}


def _axis_of(coordinate: Any) -> str | None:
    declared = "t" if coordinate.dtype.kind in "mM" else str(coordinate.attrs.get("axis")).lower()
    named = (axis for axis, words in _AXES.items() if names_of(coordinate) & set(words.split()))
    return declared if declared in _AXES else next(named, None)


class Steps:
    """An array that has time, whose steps are loaded as they are needed."""

    def __init__(self, shape: tuple[int, ...], load: Callable[[Any], Any]) -> None:
        self.shape, self.load = shape, load


class Layout:
    def __init__(self, data: Any, named: Mapping[str, Any] | None) -> None:
        import xarray

        if isinstance(data, xarray.DataArray):
            data = data.to_dataset(name=data.name or "Velocity")
        self.data = xarray.decode_cf(data, decode_timedelta=False)
        # The dimension along each axis, in VTK's order, and its coordinate.
        self.dimensions = self._find_dimensions(
            {str(a).lower(): d for a, d in (named or {}).items()}
        )
        self.coordinates = {
            axis: self._coordinate_on(name) for axis, name in self.dimensions.items()
        }
        self.axes = {axis: coordinate.values for axis, coordinate in self.coordinates.items()}
        self.epoch = self.time_unit = None  # the unit is in seconds
        if (time := self.coordinates.get("t")) is not None:
            self.epoch = time.values.min() if time.dtype.kind in "MO" else None
            self.time_unit = (
                1 if time.dtype.kind in "mMO" else _units.seconds_in(time.attrs.get("units"))
            )
            self.axes["t"] = self.number_for(time.values)
        arranged = {str(name): self._arranged(one) for name, one in self.data.data_vars.items()}
        self.variables = {name: one for name, one in arranged.items() if one is not None}

    def _find_dimensions(self, named: dict[str, Any]) -> dict[str, Any]:
        dimensions = list(self.data.dims)
        if not all(a in _AXES and isinstance(d, str) and d in dimensions for a, d in named.items()):
            raise ValueError(f'For xarray, axes gives "x", "y", "z" or "t" one of {dimensions}.')
        found = dict(named)
        for name in dimensions:
            along = [self.data[name], *(c for c in self.data.coords.values() if c.dims == (name,))]
            axis = next(filter(None, map(_axis_of, along)), None)
            if axis and axis not in named and name not in named.values():
                if axis in found:
                    raise ValueError(
                        f"Both {found[axis]} and {name} could be the axis {axis}. Name one, as in "
                        f'axes={{"{axis}": "{name}"}}, and bring all variables onto it.'
                    )
                found[axis] = name
        if len(set(found) - {"t"}) < 2:
            raise ValueError(
                f"It is not clear which of {dimensions} are the axes. Name them, as in "
                'axes={"x": "column", "y": "row"}.'
            )
        return {axis: found[axis] for axis in "tzyx" if axis in found}

    def _coordinate_on(self, dimension: Any) -> Any:
        if dimension in self.data.coords:
            return self.data[dimension]
        placing = [c for c in self.data.coords.values() if dimension in c.dims and _axis_of(c)]
        if placing and all(coordinate.ndim > 1 for coordinate in placing):
            raise ValueError(
                f"{placing[0].name} has several dimensions, so the grid is curvilinear. Give it as "
                "a pyvista.StructuredGrid, or drop that coordinate to count in cells."
            )
        return next((c for c in placing if c.ndim == 1), self.data[dimension])

    def _arranged(self, variable: Any) -> Any:
        """With its dimensions in VTK's order, and any components last. None if it is no field."""
        order = [name for name in self.dimensions.values() if name in variable.dims]
        variable = variable.squeeze(
            [d for d, n in variable.sizes.items() if n == 1 and d not in order]
        )
        others = [name for name in variable.dims if name not in order]
        fills_space = all(name in order for axis, name in self.dimensions.items() if axis != "t")
        if not fills_space or variable.dtype.kind not in "biuf" or len(others) > 1:
            return None
        if others and others[0] in variable.coords:
            labels = [str(label).lower() for label in variable[others[0]].values]
            if set(labels) <= set("xyz") or set(labels) <= set("uvw"):
                variable = variable.isel({others[0]: np.argsort(labels)})
        is_small = not others or variable.sizes[others[0]] <= MOST_COMPONENTS
        return variable.transpose(*order, *others) if is_small else None

    def is_in_degrees(self) -> bool:
        units = [self.coordinates[a].attrs.get("units") for a in "xy" if a in self.coordinates]
        return len(units) == 2 and all("deg" in str(text).lower() for text in units)

    def units_of(self, vectors: Iterable[str]) -> dict[str, str]:
        """What the library needs for geographic data, as field data: see docs/coordinates.md."""
        described = {a: c.attrs | {"name": c.name} for a, c in self.coordinates.items()}
        described |= {name: self.data[name].attrs for name in vectors if name in self.data}
        texts = {
            f"{name}_{key}": str(attributes[key])
            for name, attributes in described.items()
            for key in ("name", "units", "standard_name", "positive")
            if key in attributes
        }
        if self.is_in_degrees():
            texts |= {"x_units": "degrees_east", "y_units": "degrees_north"}
        return texts | {"time_units": "s" if self.time_unit == 1 else texts.get("t_units", "")}

    def components_in(self, variable: Any) -> int:
        return 1 if variable.dims[-1] in self.dimensions.values() else variable.shape[-1]

    def arrays(self) -> dict[str, Any]:
        return {
            name: Steps(one.shape, lambda step, one=one: one[step].data)  # type: ignore[misc]
            if self.dimensions.get("t") in one.dims
            else one.data
            for name, one in self.variables.items()
        }

    def number_for(self, time: Any) -> Any:
        """Of dates and durations, in the unit of the axis of time. Dates count from its first."""
        values = np.asarray(time)
        if values.dtype.kind not in "mMOU":
            return time
        if values.dtype.kind != "m" and not isinstance(time, datetime.timedelta):
            if self.epoch is None:
                raise ValueError("The data's times are no dates. Give the time as a number.")
            if isinstance(self.epoch, np.datetime64):
                values = values.astype("M8[ns]")
            elif isinstance(time, str):  # of another calendar
                parts = datetime.datetime.fromisoformat(time).timetuple()[:6]
                values = np.asarray(
                    self.epoch.replace(
                        **dict(zip(("year", "month", "day", "hour", "minute", "second"), parts))
                    )
                )
            values = values - self.epoch
        return np.asarray(values, "m8[ns]") / np.timedelta64(1, "s") / (self.time_unit or 1)

    def dataset_of(self, field: Any, vectors: str | None) -> Any:
        import xarray

        names = [self.dimensions.get(axis, axis) for axis in field.axes]
        coordinates = {
            name: (name, values, self.coordinates[axis].attrs if axis in self.coordinates else {})
            for name, (axis, values) in zip(names, field.axes.items())
        }
        variables = {}
        for name, values in field.items():
            more = [f"component{values.shape[-1]}"] if values.ndim > len(names) else []
            attributes = self.variables[name].attrs if name in self.variables else {}
            variables[name] = [*names, *more], values, attributes
        figures = self.data.attrs | field.field_data | ({VECTORS: vectors} if vectors else {})
        order = next(iter(self.data[list(self.variables)].values())).dims if self.variables else ()
        return xarray.Dataset(variables, coordinates, figures).transpose(
            *(name for name in order if name in names), ...
        )
