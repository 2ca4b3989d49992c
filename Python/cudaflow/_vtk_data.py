"""Describes the application's data sets to the library, and builds the outputs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.numpy_support import numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints, vtkVersion

from ._library import Json
from ._vtk_objects import Original, describe_array, packed, plant_ranges, take_array, values_of

# The library's kind for each class, in the order in which they are tried.
_KINDS = {
    name: name
    for name in (
        "vtkImageData",
        "vtkRectilinearGrid",
        "vtkStructuredGrid",
        "vtkExplicitStructuredGrid",
        "vtkUnstructuredGrid",
        "vtkCompositeDataSet",
    )
} | {"vtkPointSet": "vtkPolyData"}
_VTK_VERSION = vtkVersion.GetVTKMajorVersion(), vtkVersion.GetVTKMinorVersion()
_KNOWN_ROLES = 11  # later versions of VTK have added process ids
_PLACES = {"point_data": "GetPointData", "cell_data": "GetCellData"}


def kind_of(data: Any, keeps_structure: bool) -> str:
    """`keeps_structure` says that the output will be like this data."""
    if data.IsA("vtkHyperTreeGrid") and not keeps_structure:
        return "vtkUnstructuredGrid"
    return next((kind for name, kind in _KINDS.items() if data.IsA(name)), "vtkDataObject")


def _places_in(blocks: Any) -> Iterator[Any]:
    place = blocks.NewIterator()
    place.InitTraversal()
    while not place.IsDoneWithTraversal():
        yield place
        place.GoToNextItem()


def _leaves_of(tree: Any) -> Any:
    from vtkmodules.vtkFiltersHyperTree import vtkHyperTreeGridToUnstructuredGrid

    converter, copy = vtkHyperTreeGridToUnstructuredGrid(), tree.NewInstance()
    copy.ShallowCopy(tree)
    converter.SetInputData(copy)
    converter.Update()
    leaves = converter.GetOutputDataObject(0)
    leaves.GetCellData().RemoveArray("OriginalIds")  # its length counts masked cells too
    return leaves


def _arrays_of(cells: Any) -> list[Any]:
    return [cells.GetOffsetsArray(), cells.GetConnectivityArray()]


def _face_stream(mesh: Any) -> list[Any]:
    """The faces of polyhedra as VTK kept them up to 9.3, which is how the library reads them."""
    if not hasattr(mesh, "GetPolyhedronFaces"):
        return [mesh.GetFaceLocations(), mesh.GetFaces()]
    if mesh.GetPolyhedronFaces() is None or mesh.GetPolyhedronFaceLocations() is None:
        return [None, None]
    starts, ids, firsts, faces = (
        values_of(packed(array))
        for cells in (mesh.GetPolyhedronFaces(), mesh.GetPolyhedronFaceLocations())
        for array in _arrays_of(cells)
    )
    sizes = np.diff(starts)[faces]
    before = np.concatenate([[0], np.cumsum(sizes)])
    listed = ids[np.arange(before[-1]) + np.repeat(starts[faces] - before[:-1], sizes)]
    # Each face is led by its size, and each cell by its number of faces.
    cell_starts = (before + np.arange(len(before)))[firsts[:-1]]
    stream = np.insert(np.insert(listed, before[:-1], sizes), cell_starts, np.diff(firsts))
    locations = cell_starts + np.arange(len(cell_starts))
    return [numpy_to_vtkIdTypeArray(row.astype(np.int64), deep=True) for row in (locations, stream)]


def _describe_cells(data: Any, original: Original) -> Json:
    has_cells = data.IsA("vtkUnstructuredGrid") or data.IsA("vtkExplicitStructuredGrid")
    if data.IsA("vtkPolyData"):
        lists = {
            name.lower(): getattr(data, "Get" + name)()
            for name in ("Verts", "Lines", "Polys", "Strips")
        }
    else:
        lists = {"cells": data.GetCells()} if has_cells else {}
    lists = {
        key: cells
        for key, cells in lists.items()
        if cells is not None and cells.GetNumberOfCells() > 0
    }
    arrays = {key: _arrays_of(cells) for key, cells in lists.items()}
    parts = [data, *lists.values(), *(array for pair in arrays.values() for array in pair)]
    version = max(part.GetMTime() for part in parts)
    description: Json = {
        key: [describe_array(array, False) for array in pair] for key, pair in arrays.items()
    }
    if data.IsA("vtkUnstructuredGrid") and lists:
        types = data.GetCellTypes() if _VTK_VERSION >= (9, 6) else data.GetCellTypesArray()
        locations, faces = map(describe_array, original.made(version, lambda: _face_stream(data)))
        description |= {
            "types": describe_array(types, False),
            "face_locations": locations,
            "faces": faces,
        }
    return description | {"original": (original.token, version)}


def _describe_arrays(arrays: Any, keeps_structure: bool) -> list[Json]:
    roles: dict[int, int] = {}
    if arrays.IsA("vtkDataSetAttributes"):
        indices = [-1] * arrays.NUM_ATTRIBUTES
        arrays.GetAttributeIndices(indices)
        for role, index in enumerate(indices):
            roles[index] = roles.get(index, 0) | 1 << role
    return [
        (describe_array(arrays.GetAbstractArray(index)) or {}) | {"roles": roles.get(index, 0)}
        for index in range(arrays.GetNumberOfArrays())
        # Ids are never interpolated, and the library would not know these for ids.
        if keeps_structure or not roles.get(index, 0) >> _KNOWN_ROLES
    ]


def describe(data: Any, keeps_structure: bool, is_block: bool = False) -> Json:
    kind = kind_of(data, keeps_structure)
    original = Original.of(data)
    description: Json = {
        "kind": kind,
        "class": data.GetClassName(),
        "original": (original.token, 0),
    }
    if data.GetInformation().Has(data.DATA_TIME_STEP()):
        description["time"] = data.GetInformation().Get(data.DATA_TIME_STEP())
    if data.IsA("vtkHyperTreeGrid") and not keeps_structure:
        version = max(data.GetMTime(), data.GetCellData().GetMTime())
        return (
            describe(original.made(version, lambda: _leaves_of(data)), False, is_block)
            | description
        )
    description["field_data"] = _describe_arrays(data.GetFieldData(), keeps_structure)
    if kind == "vtkCompositeDataSet":
        blocks = [place.GetCurrentDataObject() for place in _places_in(data)]
        description["blocks"] = [describe(block, keeps_structure, True) for block in blocks]
    elif kind != "vtkDataObject":
        description |= _describe_geometry(data, kind, original)
        description |= {"bounds": data.GetBounds()} if is_block else {}
        for place, getter in _PLACES.items():
            description[place] = _describe_arrays(getattr(data, getter)(), keeps_structure)
    return description


def _describe_geometry(data: Any, kind: str, original: Original) -> Json:
    description: Json = {"original": (original.token, data.GetMTime())}
    if hasattr(data, "GetExtent"):
        description["extent"] = data.GetExtent()
    if kind == "vtkImageData":
        direction = [data.GetDirectionMatrix().GetElement(*divmod(i, 3)) for i in range(9)]
        return description | {
            "origin": data.GetOrigin(),
            "spacing": data.GetSpacing(),
            "direction": direction,
        }
    if kind == "vtkRectilinearGrid":
        return description | {
            a.lower(): describe_array(getattr(data, f"Get{a}Coordinates")()) for a in "XYZ"
        }
    points = None if data.GetPoints() is None else describe_array(data.GetPoints().GetData())
    return description | {"points": points} | _describe_cells(data, original)


def _set_geometry(output: Any, description: Json) -> None:
    if "extent" in description:
        output.SetExtent(description["extent"])
    for axis, values in zip("XYZ", description.get("coordinates", ())):
        getattr(output, f"Set{axis}Coordinates")(take_array(values))
    if "origin" in description:
        output.SetOrigin(description["origin"])
        output.SetSpacing(description["spacing"])
        output.SetDirectionMatrix(description["direction"])
    if "points" in description:
        points = vtkPoints()
        points.SetData(take_array(description["points"]))
        plant_ranges(points.GetData(), description["points"]["ranges"])  # SetData has dropped them
        output.SetPoints(points)
    for key in {"verts", "lines", "polys"} & description.keys():
        cells = model.vtkCellArray()
        cells.SetData(*map(take_array, description[key]))
        getattr(output, "Set" + key.title())(cells)


def _set_arrays(arrays: Any, descriptions: list[Json]) -> None:
    arrays.Initialize()
    for description in descriptions:
        index = arrays.AddArray(take_array(description))
        roles = description.get("roles", 0)
        for role in range(roles.bit_length()):
            if roles >> role & 1:
                arrays.SetActiveAttribute(index, role)


def fill(output: Any, description: Json, like: Any = None) -> None:
    """`like` is the input whose structure the output has, if any."""
    output.CopyStructure(like) if like is not None else _set_geometry(output, description)
    _set_arrays(output.GetFieldData(), description["field_data"])
    if "blocks" in description:
        for place, block in zip(_places_in(like), description["blocks"]):
            if block is not None and "point_data" in block:
                leaf = place.GetCurrentDataObject().NewInstance()
                fill(leaf, block, place.GetCurrentDataObject())
                output.SetDataSet(place, leaf)
    for place in _PLACES.keys() & description.keys():
        _set_arrays(getattr(output, _PLACES[place])(), description[place])
    if "row_data" in description:
        _set_arrays(output.GetRowData(), description["row_data"])
    if "time" in description:
        output.GetInformation().Set(output.DATA_TIME_STEP(), description["time"])
