"""Reads the axes, units, fill values and times of xarray's data, and gives results like it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _units
from ._library import Json

# Names and CF's standard names, in lower case.
_AXES = {
    "x": "x lon longitude projection_x_coordinate",
    "y": "y lat latitude projection_y_coordinate",
    "z": "z depth height altitude level lev",
    "t": "t time timestep valid_time",
}
_COMPONENTS = {
    "x": "u ux vx uo ua u10 uwnd eastward_wind x_wind eastward_sea_water_velocity",
    "y": "v uy vy vo va v10 vwnd northward_wind y_wind northward_sea_water_velocity",
    "z": "w uz vz wo wa upward_air_velocity upward_sea_water_velocity",
}


def _role_of(variable: Any, words: dict[str, str]) -> str | None:
    names = {str(variable.name).lower(), str(variable.attrs.get("standard_name")).lower()}
    return next((role for role, known in words.items() if names & set(known.split())), None)


def _axis_of(coordinate: Any) -> str | None:
    declared = str(coordinate.attrs.get("axis")).lower()
    if coordinate.dtype.kind in "mM":
        return "t"
    return declared if declared in _AXES else _role_of(coordinate, _AXES)


class Steps:
    """A variable that has time, whose steps are loaded as they are needed."""

    def __init__(self, variable: Any, factor: Any) -> None:
        self.variable, self.factor, self.shape = variable, factor, variable.shape

    def __getitem__(self, step: Any) -> Any:
        return _scaled(self.variable[step].values, self.factor)


def _scaled(values: Any, factor: Any) -> Any:
    if np.all(factor == 1):
        return values
    return values * np.asarray(factor, np.result_type(values.dtype, "f4"))


class Layout:
    """Speeds are converted to the units of their axes, and then times to seconds."""

    def __init__(self, data: Any, named: Mapping[str, Any] | None) -> None:
        import xarray

        if isinstance(data, xarray.DataArray):
            data = data.to_dataset(name=data.name or "Velocity")
        self.data = data = xarray.decode_cf(data)
        self.dimensions = self._find_dimensions(named or {})
        space = [name for axis, name in self.dimensions.items() if axis != "t"]
        self.axes = {axis: data[name].values for axis, name in self.dimensions.items()}
        self.arrays: dict[str, Any] = {}
        self.units: dict[str, Any] = {}
        self.components: Json = {}
        self.has_speeds = False
        for name, variable in data.data_vars.items():
            if set(space) <= set(variable.dims) and variable.dtype.kind in "biuf":
                self._add(str(name), variable)
        self.epoch = None
        if "t" in self.axes:
            time = data[self.dimensions["t"]]
            self.epoch = time.values.min() if time.dtype.kind in "MO" else None
            seconds = _units.seconds_in(time.attrs.get("units")) if self.has_speeds else None
            self.axes["t"] = self.number_for(time.values) * (seconds or 1)

    def _find_dimensions(self, named: Mapping[str, Any]) -> dict[str, Any]:
        """The dimension along each axis, in VTK's order."""
        if not all(isinstance(name, str) and name in self.data.dims for name in named.values()):
            raise ValueError(f"For xarray, axes takes names among {list(self.data.dims)}.")
        found = dict(named)
        for name in self.data.dims:
            axis = _axis_of(self.data[name])
            if axis and axis not in named and name not in named.values():
                if axis in found:
                    raise ValueError(
                        f"Both {found[axis]} and {name} could be the axis {axis}. Name one, as in "
                        f'axes={{"{axis}": "{name}"}}, and bring all variables onto it.'
                    )
                found[axis] = name
        if len(set(found) - {"t"}) < 2:
            raise ValueError(
                f"It is not clear which of {list(self.data.dims)} are the axes. Name them, as in "
                'axes={"x": "column", "y": "row"}.'
            )
        return {axis: found[axis] for axis in "tzyx" if axis in found}

    def _add(self, name: str, variable: Any) -> None:
        order = [dimension for dimension in self.dimensions.values() if dimension in variable.dims]
        variable = variable.squeeze(
            [d for d in variable.dims if d not in order and variable.sizes[d] == 1]
        )
        others = [dimension for dimension in variable.dims if dimension not in order]
        if len(others) > 1:
            raise ValueError(
                f"{name} has the dimensions {others} beside the axes, and only one can hold "
                "components. Name them under axes, or choose one slice with .isel()."
            )
        along = [] if others else [*(_role_of(variable, _COMPONENTS) or "")]
        if along:
            self.components.setdefault(f"component_{along[0]}", name)
        elif others and variable.sizes[others[0]] in (2, 3):
            self.components["vectors"] = name
            along = (
                sorted(set(self.dimensions) - {"t"}) if variable.sizes[others[0]] == 2 else [*"xyz"]
            )
        factor = self._factor_for(variable, along[: variable.sizes[others[0]]] if others else along)
        variable = variable.transpose(*order, *others)
        has_time = self.dimensions.get("t") in order
        self.arrays[name] = Steps(variable, factor) if has_time else _scaled(variable.data, factor)

    def _factor_for(self, variable: Any, along: list[str]) -> Any:
        """From the variable's units to those of each axis in a second."""
        units = self.units[variable.name] = variable.attrs.get("units")
        speed = _units.metres_per_second_in(units)
        if not along or speed is None:
            return 1
        factors = []
        for axis in along:
            coordinate = self.data[self.dimensions.get(axis, [*self.dimensions.values()][-1])]
            length = coordinate.attrs.get("units")
            if length and _units.metres_in(length) is None:
                raise ValueError(
                    f"{variable.name} is in {units}, but {coordinate.name} is in {length}, which "
                    "is no length. Put the data on axes in metres, or convert it to their units."
                )
            downward = axis == "z" and str(coordinate.attrs.get("positive")).lower() == "down"
            sign = -1 if downward and "upward" in str(variable.attrs.get("standard_name")) else 1
            self.has_speeds |= bool(length)
            factors.append(sign * speed / (_units.metres_in(length) or speed))
            if factors[-1] != 1:
                self.units[variable.name] = f"{length} s-1" if len(along) == 1 else None
        return np.array(factors).squeeze()

    def number_for(self, time: Any) -> Any:
        """Dates and durations count in seconds, dates from the first step."""
        values = np.asarray(time)
        if self.epoch is not None and values.dtype.kind in "MOU":
            is_numpys = isinstance(self.epoch, np.datetime64)  # and not of another calendar
            values = (values.astype("M8[ns]") if is_numpys else values) - self.epoch
        if np.asarray(values).dtype.kind in "mO":
            return np.asarray(values, "m8[ns]") / np.timedelta64(1, "s")
        return time

    def complete(self, given: Json, keywords: Mapping[str, Any]) -> Json:
        given = {
            key: self.number_for(value)
            if key.endswith(("time", "time_step")) and value is not None
            else value
            for key, value in given.items()
        }
        is_chosen = any(
            given.get(key) for key in ("vectors", "component_x", "component_y", "component_z")
        )
        if is_chosen or "vectors" in self.components or "component_x" not in keywords:
            return given
        return given | self.components

    def dataset_of(self, field: Any) -> Any:
        import xarray

        names = [self.dimensions.get(axis, axis) for axis in field.axes]
        coordinates = {
            name: (name, values, self.data[name].attrs if name in self.data.coords else {})
            for name, values in zip(names, field.axes.values())
        }
        variables = {}
        for name, values in field.items():
            units = {"units": self.units[name]} if self.units.get(name) else {}
            more = [f"component{values.shape[-1]}"] if values.ndim > len(names) else []
            variables[name] = [*names, *more], values, units
        return xarray.Dataset(variables, coordinates, field.field_data)
