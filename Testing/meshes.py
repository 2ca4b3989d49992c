"""Small meshes of every kind. Most fill a box of n cells a side, which `warp` may bend."""

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkIdList, vtkPoints
from vtkmodules.vtkCommonDataModel import (
    vtkMultiBlockDataSet,
    vtkStructuredGrid,
    vtkUnstructuredGrid,
)

from support import with_field

TRIANGLE, POLYGON, PIXEL, QUAD, TETRA, VOXEL, HEXAHEDRON, WEDGE, PYRAMID = (
    5,
    7,
    8,
    9,
    10,
    11,
    12,
    13,
    14,
)
QUADRATIC_TETRA, QUADRATIC_HEXAHEDRON, QUADRATIC_WEDGE, POLYHEDRON = 24, 25, 26, 42

# The kinds that box_of makes.
VOLUMES = [
    "tetra",
    "voxel",
    "hexahedron",
    "wedge",
    "pyramid",
    "polyhedron",
    "quadratic tetra",
    "quadratic hexahedron",
    "curvilinear",
    "mixed",
]
SURFACES = ["triangle", "quad", "pixel", "polygon"]

CORNERS = np.array(
    [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
)
FACES = [(0, 3, 2, 1), (4, 5, 6, 7), (0, 1, 5, 4), (2, 3, 7, 6), (0, 4, 7, 3), (1, 2, 6, 5)]
TETRAS = [(0, 1, 2, 6), (0, 2, 3, 6), (0, 3, 7, 6), (0, 7, 4, 6), (0, 4, 5, 6), (0, 5, 1, 6)]
WEDGES = [(0, 2, 1, 4, 6, 5), (0, 3, 2, 4, 7, 6)]
EDGES = {
    4: ["01", "12", "20", "03", "13", "23"],
    6: ["01", "12", "20", "34", "45", "53", "03", "14", "25"],
    8: ["01", "12", "23", "30", "45", "56", "67", "74", "04", "15", "26", "37"],
}


def with_midpoints(corners):
    return [*corners, *((corners[int(a)] + corners[int(b)]) / 2 for a, b in EDGES[len(corners)])]


def parts_of(kind, box):
    """The types and the points of the cells that fill a box. A polyhedron's points are by face."""
    return {
        "tetra": lambda: [(TETRA, box[list(t)]) for t in TETRAS],
        "voxel": lambda: [(VOXEL, box[[0, 1, 3, 2, 4, 5, 7, 6]])],
        "hexahedron": lambda: [(HEXAHEDRON, box)],
        "wedge": lambda: [(WEDGE, box[list(w)]) for w in WEDGES],
        "pyramid": lambda: [(PYRAMID, [*box[list(f[::-1])], box.mean(0)]) for f in FACES],
        "polyhedron": lambda: [(POLYHEDRON, [box[list(f)] for f in FACES])],
        "quadratic tetra": lambda: [
            (QUADRATIC_TETRA, with_midpoints(box[list(t)])) for t in TETRAS
        ],
        "quadratic hexahedron": lambda: [(QUADRATIC_HEXAHEDRON, with_midpoints(box))],
        "quadratic wedge": lambda: [
            (QUADRATIC_WEDGE, with_midpoints(box[list(w)])) for w in WEDGES
        ],
        "triangle": lambda: [(TRIANGLE, box[[0, 1, 2]]), (TRIANGLE, box[[0, 3, 2]])],
        "quad": lambda: [(QUAD, box[:4])],
        "pixel": lambda: [(PIXEL, box[[0, 1, 3, 2]])],
        "polygon": lambda: [
            (POLYGON, [p for k in range(4) for p in (box[k], (box[k] + box[(k + 1) % 4]) / 2)])
        ],
    }[kind]()


def points_from(xyz, dtype=float):
    points = vtkPoints()
    points.SetData(numpy_to_vtk(np.ascontiguousarray(xyz, dtype), deep=True))
    return points


def unstructured(cells, warp=None, dtype=float):
    """Cells share the points that they have in common."""
    data, numbers = vtkUnstructuredGrid(), {}
    data.Allocate(len(cells))

    def ids_of(points):
        return [numbers.setdefault(tuple(np.round(p, 12)), len(numbers)) for p in points]

    for kind, points in cells:
        if kind == POLYHEDRON:
            listed = [len(points), *(i for face in points for i in (len(face), *ids_of(face)))]
        else:
            listed = ids_of(points)
        ids = vtkIdList()
        for number in listed:
            ids.InsertNextId(number)
        data.InsertNextCell(kind, ids)
    xyz = np.array(list(numbers), float)
    data.SetPoints(points_from(warp(xyz) if warp else xyz, dtype))
    return data


def cells_in(size, kind, side=1.0, origin=(0, 0, 0), keep=lambda i, j, k: True):
    """`kind` is a name, or gives one for each box."""
    return [
        cell
        for k, j, i in np.ndindex(*size[::-1])
        if keep(i, j, k)
        for cell in parts_of(
            kind if isinstance(kind, str) else kind(i, j, k),
            np.add(origin, side * np.add(CORNERS, (i, j, k))),
        )
    ]


def mixed(i, j, k):
    kinds = ["hexahedron", "tetra", "wedge", "pyramid", "polyhedron"]
    return kinds[(i + 2 * j + 3 * k) % len(kinds)]


def curvilinear(size, warp=None, dtype=float):
    """`size` counts cells, and is 0 along a flat axis."""
    xyz = np.array(list(np.ndindex(*np.add(size, 1)[::-1])), float)[:, ::-1]
    data = vtkStructuredGrid()
    data.SetDimensions(np.add(size, 1))
    data.SetPoints(points_from(warp(xyz) if warp else xyz, dtype))
    return data


def bend(n):
    """Moves the inside of the box, and leaves its faces."""

    def warp(xyz):
        waves = np.sin(np.pi * xyz / n)
        bump = waves[:, :2].prod(1) * (waves[:, 2] if xyz[:, 2].any() else 1)
        return xyz + 0.08 * n * bump[:, None] * [1, -0.7, 0.5 * xyz[:, 2].any()]

    return warp


def box_of(kind, n=4, dtype=float):
    if kind == "curvilinear":
        return curvilinear((n, n, n), bend(n), dtype)
    depth = 1 if kind in ("triangle", "quad", "pixel", "polygon") else n
    cells = cells_in((n, n, depth), mixed if kind == "mixed" else kind)
    return unstructured(cells, None if kind in ("voxel", "pixel") else bend(n), dtype)


def composite(*blocks, field=None):
    data = vtkMultiBlockDataSet()
    for number, block in enumerate(blocks):
        data.SetBlock(number, with_field(block, field) if field else block)
    return data
