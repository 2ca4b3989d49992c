"""Arrays on a grid, as inputs and as results."""

from __future__ import annotations

import weakref
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from . import _xarray
from ._arrays import as_array, flattened, library_of, moved_to
from ._library import Json, library, new_token
from ._series import checked_times, step_at


class _Original:
    """The token under which an array's copies stay on the GPU, for as long as this lasts."""

    def __init__(self) -> None:
        self.token = new_token()
        weakref.finalize(self, library().cudaflow_forget, self.token).atexit = False


def _checked_axes(axes: Mapping[str, Any] | None) -> dict[str, Any]:
    listed = axes.items() if isinstance(axes, Mapping) else ()
    checked = {str(name).lower(): values for name, values in listed}
    if not set(checked) - {"t"} or not set(checked) <= set("txyz"):
        raise ValueError(
            "Arrays need their axes: give the coordinates along each dimension, in order, as in "
            'axes={"z": z, "y": y, "x": x}. An axis of time is named "t".'
        )
    for name, values in checked.items():
        row = moved_to(np, as_array(values))
        if row.dtype.kind in "mM":  # in seconds, and dates from the first
            row = (row - row.min() if row.dtype.kind == "M" else row) / np.timedelta64(1, "s")
        checked[name] = np.array(row, float)
        if checked[name].ndim != 1 or not checked[name].size:
            raise ValueError(f"The axis {name} must be one row of coordinates.")
    return checked


class Field(Mapping[str, Any]):
    """Named arrays on a grid. They stay on the GPU from one call to the next.

    `field[name]` gives an array. It is the one that was passed in, and is read in place, if its
    dimensions run in the order t, z, y, x and it is contiguous. Any other is copied once.

    Args:
        data: An array of vectors, which gets the name `Velocity`; a dictionary of arrays; or an
            xarray `Dataset` or `DataArray`. Arrays on a GPU are never brought to the host.
        axes: The coordinates along each dimension of the arrays, in order, under the names "x",
            "y", "z" and, for time, "t". A last dimension beyond those holds the components. An
            array that is one shorter along each axis of space has the values of the cells. For
            xarray, this names the dimension of each axis, where its attributes do not tell.

    Attributes:
        axes: The coordinates along each dimension.
        field_data: In a result, the filter's figures, such as `CudaFlowDevice`.
    """

    def __init__(self, data: Any, axes: Mapping[str, Any] | None = None) -> None:
        self._xarray = _xarray.Layout(data, axes) if hasattr(data, "coords") else None
        if self._xarray:
            data, axes = self._xarray.arrays(), self._xarray.axes
        self.axes = _checked_axes(axes)
        self.field_data: dict[str, Any] = {}
        self._times = checked_times(self.axes["t"]) if "t" in self.axes else []
        self._vectors: str | None = None
        # The dimensions of each, and its values with those in VTK's order.
        self._arrays: dict[str, tuple[list[str], Any]] = {}
        self._converted: dict[str, Json] = {}  # xarray's vectors, for each choice of them
        self._originals: dict[tuple[str, int], _Original] = defaultdict(_Original)
        for name, values in (data if isinstance(data, Mapping) else {"Velocity": data}).items():
            self._arrays[str(name)] = self._arranged(name, values)
        libraries = {library_of(values) for _, values in self._arrays.values()}
        if len(libraries) > 1:
            raise ValueError(
                "The arrays must all be on the host, or all on the GPU in one library."
            )
        self._library = libraries.pop() if libraries else np

    def _arranged(self, name: str, values: Any) -> tuple[list[str], Any]:
        values = values if isinstance(values, _xarray.Steps) else as_array(values)
        shape = tuple(values.shape)
        for order in list(self.axes), [axis for axis in self.axes if axis != "t"]:
            points = tuple(len(self.axes[axis]) for axis in order)
            cells = tuple(n if axis == "t" else max(1, n - 1) for axis, n in zip(order, points))
            if shape[: len(order)] in (points, cells) and len(shape) <= len(order) + 1:
                break
        else:
            lengths = ", ".join(f"{axis}: {len(values)}" for axis, values in self.axes.items())
            raise ValueError(
                f"{name} has the shape {shape}, but the axes are ({lengths}). List them in the "
                "order of its dimensions, and put any components last."
            )
        if not isinstance(values, _xarray.Steps):
            places = tuple(order.index(axis) for axis in "tzyx" if axis in order)
            values = library_of(values).moveaxis(values, places, tuple(range(len(order))))
            values = flattened(values).reshape(values.shape)
        return order, values

    def __getitem__(self, name: str) -> Any:
        order, values = self._arrays[name]
        values = as_array(values.load(slice(None))) if isinstance(values, _xarray.Steps) else values
        places = tuple(order.index(axis) for axis in "tzyx" if axis in order)
        return self._library.moveaxis(values, tuple(range(len(order))), places)

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            Field,
            (dict(self), self.axes),
            {"_vectors": self._vectors, "field_data": self.field_data},
        )

    def __repr__(self) -> str:
        lengths = ", ".join(f"{axis}: {len(values)}" for axis, values in self.axes.items())
        return f"<Field: {', '.join(self)} on ({lengths})>"

    def to_pyvista(self, time: float | None = None) -> Any:
        """Gives a `pyvista.RectilinearGrid` of one time step, to draw or to save."""
        import pyvista

        grid = pyvista.RectilinearGrid(*self._coordinates())
        for name, _, place, components, row in self._rows(time, {}):
            values = moved_to(np, row)
            getattr(grid, place)[name] = (
                values.reshape(-1, components) if components > 1 else values
            )
        return grid

    def _coordinates(self) -> list[Any]:
        return [self.axes.get(axis, np.zeros(1)) for axis in "xyz"]

    def _rows(self, time: float | None, more: Json) -> Iterator[tuple[str, Any, str, int, Any]]:
        """Each array's name, original, place, components and values at that time."""
        points = tuple(len(self.axes[axis]) for axis in "zyx" if axis in self.axes)
        for name, (order, values) in (self._arrays | more).items():
            step = step_at(self._times, time) if "t" in order else -1
            # A step that is loaded for one use leaves nothing on the GPU.
            original = None if isinstance(values, _xarray.Steps) else self._originals[name, step]
            if isinstance(values, _xarray.Steps):
                values = as_array(values.load(step))
            elif step >= 0:
                values = values[step]
            place = "point_data" if tuple(values.shape[: len(points)]) == points else "cell_data"
            components = values.shape[-1] if len(values.shape) > len(points) else 1
            yield name, original, place, components, flattened(values)
