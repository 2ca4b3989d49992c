"""The benchmark's box and flow on meshes whose inside is warped."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkIdList, vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkStructuredGrid, vtkUnstructuredGrid

import workloads as w

CELLS_A_SIDE = {"hexahedra": 160, "curvilinear": 160, "tetrahedra": 100, "polyhedra": 50}
CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
FACES = [(0, 3, 2, 1), (4, 5, 6, 7), (0, 1, 5, 4), (2, 3, 7, 6), (0, 4, 7, 3), (1, 2, 6, 5)]
TETRAS = [(0, 1, 2, 6), (0, 2, 3, 6), (0, 3, 7, 6), (0, 7, 4, 6), (0, 4, 5, 6), (0, 5, 1, 6)]
TETRA, HEXAHEDRON, POLYHEDRON = 10, 12, 42


def flow_at(xyz: w.Array) -> w.Array:
    sin, cos = np.sin(xyz).T, np.cos(xyz).T
    a, b = 3**0.5, 2**0.5
    return np.stack([a * sin[2] + cos[1], b * sin[0] + a * cos[2], sin[1] + b * cos[0]], 1)


def cells_of(kind: str, points: int) -> Any:
    if kind == "curvilinear":
        grid = vtkStructuredGrid()
        grid.SetDimensions(points, points, points)
        return grid
    mesh = vtkUnstructuredGrid()
    first = np.arange(points**3).reshape([points] * 3)[:-1, :-1, :-1].ravel()
    boxes = first[:, None] + [i + points * (j + points * k) for i, j, k in CORNERS]
    if kind == "polyhedra":
        mesh.Allocate(len(boxes))
        for faces in np.insert(boxes[:, FACES], 0, 4, axis=2).reshape(-1, 30).tolist():
            stream = vtkIdList()
            for number in 6, *faces:
                stream.InsertNextId(number)
            mesh.InsertNextCell(POLYHEDRON, stream)
        return mesh
    ids = boxes if kind == "hexahedra" else boxes[:, TETRAS].reshape(-1, 4)
    cells = vtkCellArray()
    cells.SetData(ids.shape[1], numpy_to_vtkIdTypeArray(ids.ravel(), deep=True))
    mesh.SetCells(HEXAHEDRON if kind == "hexahedra" else TETRA, cells)
    return mesh


@lru_cache(maxsize=1)
def mesh_of(kind: str) -> Any:
    side = w.side(CELLS_A_SIDE[kind]) + 1
    even = np.stack(
        np.meshgrid(*[np.linspace(0, w.LENGTH, side)] * 3, indexing="ij")[::-1], -1
    ).reshape(-1, 3)
    xyz = even + 0.3 * np.sin(even).prod(1, keepdims=True)
    mesh, points, vectors = (
        cells_of(kind, side),
        vtkPoints(),
        numpy_to_vtk(flow_at(xyz).astype("f4")),
    )
    points.SetData(numpy_to_vtk(xyz.astype("f4")))
    vectors.SetName("v")
    mesh.SetPoints(points)
    mesh.GetPointData().SetVectors(vectors)
    mesh.GetBounds()  # a pipeline knows its input's bounds already
    return mesh
