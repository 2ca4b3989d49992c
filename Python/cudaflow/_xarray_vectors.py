"""Finds the vectors among xarray's variables, and brings them to the units of the axes."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from . import _units
from ._library import FlowWarning, Json
from ._xarray import VECTORS, Layout, Steps, names_of

# The names of the x, y and z components, in lower case.
_FAMILIES = [
    family.split()
    for family in (
        "u v w",
        "ux uy uz",
        "vx vy vz",
        "uo vo wo",
        "ua va wa",
        "u10 v10",
        "uwnd vwnd",
        "eastward_wind northward_wind upward_air_velocity",
        "x_wind y_wind upward_air_velocity",
        "eastward_sea_water_velocity northward_sea_water_velocity upward_sea_water_velocity",
    )
]
COMPONENT_KEYWORDS = "component_x", "component_y", "component_z"
_CURE = "Choose under vectors, or under component_x, component_y and component_z."
_HUGE = 1e19  # the library takes such values for fill values, which they must stay


def _families_in(layout: Layout) -> list[dict[str, str]]:
    """Those that have a variable for each axis, though z may lack one."""
    space = set(layout.dimensions) - {"t"}
    found = []
    for family in _FAMILIES:
        members = {
            axis: str(name)
            for axis, word in zip("xyz", family)
            for name, variable in layout.data.data_vars.items()
            if word in names_of(variable)
        }
        if members.keys() >= (space - {"z"} if len(space) == 3 else space) and members not in found:
            found.append(members)
    return found


def choose(layout: Layout, given: Json) -> Json:
    """The keywords that name the vectors."""
    chosen = {key: given[key] for key in COMPONENT_KEYWORDS if given.get(key)}
    vectors = given.get("vectors") or layout.data.attrs.get(VECTORS)
    if not chosen and (given.get("vectors") or vectors in layout.variables):
        return {"vectors": vectors}
    if not chosen:
        found = [
            {f"component_{a}": name for a, name in one.items()} for one in _families_in(layout)
        ]
        found = found or [
            {"vectors": name}
            for name, one in layout.variables.items()
            if layout.components_in(one) in (2, 3)
        ]
        if len(found) != 1:
            options = " or ".join(", ".join(one.values()) for one in found) or "nowhere"
            raise ValueError(f"Among {list(layout.data)}, the vectors could be {options}. {_CURE}")
        chosen = found[0]
    for key, name in chosen.items():
        is_scalar = name in layout.variables and layout.components_in(layout.variables[name]) == 1
        if key != "vectors" and name in layout.data and not is_scalar:
            raise ValueError(
                f"{name} has the dimensions {layout.data[name].dims}, but the axes are "
                f"{layout.dimensions}. Name the others under axes, or choose a slice with .isel()."
            )
    return chosen


def _factor_for(layout: Layout, variable: Any, axis: str, time_unit: float | None) -> float:
    """From the variable's units to the axis's in a unit of time."""
    across = layout.coordinates[[*layout.dimensions][-1]]
    coordinate = layout.coordinates.get(axis, across)
    units, length = variable.attrs.get("units"), coordinate.attrs.get("units")
    speed, metres = _units.speed_in(units), _units.metres_in(length)
    is_down = axis == "z" and str(coordinate.attrs.get("positive")).lower() == "down"
    sign = -1 if is_down and "upward" in str(variable.attrs.get("standard_name")) else 1
    if speed is None:  # such as a magnetic field, whose direction must still be right
        if units and metres and any(names_of(variable) & set(family) for family in _FAMILIES):
            text = f"{variable.name} is in {units}, which is no known speed, and is not converted."
            warnings.warn(text, FlowWarning, stacklevel=2)
        unit = _units.metres_in(across.attrs.get("units"))
        return sign * (unit / metres if unit and metres else 1)
    if length and metres is None:
        raise ValueError(
            f"{variable.name} is in {units}, but {coordinate.name} is in {length}, which is no "
            "length. Put the data on axes in metres, or convert it to their units."
        )
    return sign * speed[0] / (metres or speed[0]) * (time_unit or speed[1]) / speed[1]


def converted(layout: Layout, chosen: Json, missing: Any) -> Any:
    """The chosen vectors with three components, or None if they need no conversion."""
    import xarray

    if not set(chosen.values()) <= layout.variables.keys():
        return None  # the library says which there are
    parts = {key[-1]: layout.variables[name] for key, name in chosen.items() if key != "vectors"}
    if not parts:
        whole = layout.variables[chosen["vectors"]]
        count, space = layout.components_in(whole), sorted(set(layout.dimensions) - {"t"})
        along = "xyz" if count == 3 else space[:2] if count == 2 else ""
        parts = {
            axis: whole[..., c].drop_vars(whole.dims[-1], errors="ignore")
            for c, axis in enumerate(along)
        }
    speeds = filter(None, (_units.speed_in(one.attrs.get("units")) for one in parts.values()))
    time_unit = layout.time_unit or next(speeds, (0, None))[1]
    factors = {axis: _factor_for(layout, one, axis, time_unit) for axis, one in parts.items()}
    if all(factor == 1 for factor in factors.values()):
        return None

    def at(step: Any) -> Any:
        columns = {}
        for axis, one in parts.items():
            one = one[step] if layout.dimensions.get("t") in one.dims else one
            is_missing = abs(one) >= _HUGE if missing is None else one.isin(missing)
            columns[axis] = one.where(~is_missing) * factors[axis]
        zeros = xarray.zeros_like(next(iter(columns.values())))
        stacked = xarray.concat(
            [columns.get(axis, zeros) for axis in "xyz"], "component", coords="minimal"
        )
        return stacked.transpose(
            *(d for d in layout.dimensions.values() if d in stacked.dims), ...
        ).data

    longest = max(parts.values(), key=np.ndim)
    has_time = layout.dimensions.get("t") in longest.dims
    return Steps((*longest.shape, 3), at) if has_time else at(None)
