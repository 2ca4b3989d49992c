"""Outputs as arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import moved_to, take_row, view_of
from ._library import Json, held, library, new_token


def take(description: Json, arrays: Any, shape: tuple[int, ...] = (-1,), original: int = 0) -> Any:
    """An array of this shape, and one more dimension if it has several components."""
    if "token" in description:  # it was an input
        row = held(description["token"])
    else:
        token = original or new_token()
        row = take_row(description, arrays, token)
        if not original:
            library().cudaflow_forget(token)
    components = description["components"]
    shape = tuple(len(row) // components if side < 0 else side for side in shape)
    return row.reshape(*shape, *[components][: components - 1])


def visible(descriptions: list[Json]) -> list[Json]:
    return [array for array in descriptions if array["name"] != "vtkGhostType"]


def figures_of(output: Json) -> dict[str, Any]:
    return {
        array["name"]: array["text"] if "text" in array else view_of(array).copy()
        for array in output["field_data"]
        if "token" not in array
    }


def coordinates_of(output: Json) -> list[Any]:
    """Of an image or a rectilinear grid, along x, y and z."""
    if "coordinates" in output:
        return [view_of(axis).copy() for axis in output["coordinates"]]
    sides = zip(output["origin"], output["spacing"], output["extent"][1::2])
    return [origin + spacing * np.arange(last + 1) for origin, spacing, last in sides]


@dataclass(eq=False, repr=False)
class Surface:
    """A stream surface, as arrays of the input's library.

    `surface["IntegrationTime"]` finds an array by its name.

    Attributes:
        points: The vertices, with the shape (n, 3).
        triangles: The numbers of each triangle's vertices, with the shape (m, 3).
        point_data: The arrays that have a value for each vertex.
        field_data: The filter's figures, such as `CudaFlowDevice`.
    """

    points: Any
    triangles: Any
    point_data: dict[str, Any]
    field_data: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.point_data[name]

    def to_pyvista(self) -> Any:
        """Gives a `pyvista.PolyData`, to draw or to save."""
        import pyvista

        mesh = pyvista.PolyData.from_regular_faces(
            moved_to(np, self.points), moved_to(np, self.triangles)
        )
        mesh.point_data.update({name: moved_to(np, a) for name, a in self.point_data.items()})
        return mesh


@dataclass(eq=False, repr=False)
class Lines:
    """Streamlines, pathlines or particles, as arrays of the input's library.

    `lines["IntegrationTime"]` finds an array by its name, `len(lines)` counts the lines, and a loop
    over them gives the points of each. A particle is a line of one point.

    Attributes:
        points: The points of all lines, one line after another, with the shape (n, 3).
        start: For each line, the number of its first point.
        stop: For each line, the number after that of its last point.
        point_data: The arrays that have a value for each point.
        cell_data: The arrays that have a value for each line.
        field_data: The filter's figures, such as `CudaFlowDevice`.
    """

    points: Any
    start: Any
    stop: Any
    point_data: dict[str, Any]
    cell_data: dict[str, Any]
    field_data: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return (self.cell_data | self.point_data)[name]

    def __len__(self) -> int:
        return len(self.start)

    def __iter__(self) -> Iterator[Any]:
        return (self.points[a:b] for a, b in zip(self.start.tolist(), self.stop.tolist()))

    def __repr__(self) -> str:
        names = ", ".join(self.point_data | self.cell_data)
        return f"<Lines: {len(self)} lines of {len(self.points)} points, with {names}>"

    def to_pyvista(self) -> Any:
        """Gives a `pyvista.PolyData`, to draw or to save."""
        import pyvista

        if not len(self):
            return pyvista.PolyData()
        start, stop = moved_to(np, self.start), moved_to(np, self.stop)
        offsets = np.cumsum([0, *(stop - start)])
        ids = np.arange(offsets[-1]) + np.repeat(start - offsets[:-1], stop - start)
        cells = {
            "verts" if len(ids) == len(self) else "lines": pyvista.CellArray.from_arrays(
                offsets, ids
            )
        }
        mesh = pyvista.PolyData(moved_to(np, self.points), **cells)
        for ours, theirs in (self.point_data, mesh.point_data), (self.cell_data, mesh.cell_data):
            theirs.update({name: moved_to(np, array) for name, array in ours.items()})
        return mesh


def lines_of(output: Json, arrays: Any) -> Any:
    """Seeds have no arrays, and come as their points alone."""
    points = take(output["points"], arrays)
    if not output["point_data"]:
        return points
    start = stop = np.empty(0, np.int64)
    if cells := output.get("lines") or output.get("verts"):
        offsets, ids = map(view_of, cells)
        # The ids count upwards, and skip only points that have no line. Gathering them is slow.
        start = offsets[:-1].copy() if ids[-1] == len(ids) - 1 else ids[offsets[:-1]]
        stop = start + np.diff(offsets)
    point_data, cell_data = (
        {array["name"]: take(array, arrays) for array in output[place]}
        for place in ("point_data", "cell_data")
    )
    if "SeedParameter" in point_data:
        corners = view_of(output["polys"][1]).copy() if "polys" in output else start
        return Surface(
            points, moved_to(arrays, corners.reshape(-1, 3)), point_data, figures_of(output)
        )
    start, stop = moved_to(arrays, start), moved_to(arrays, stop)
    return Lines(points, start, stop, point_data, cell_data, figures_of(output))
