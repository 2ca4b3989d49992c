"""Saves a rank's piece of a data set, and puts the pieces together again."""

import pickle
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkParallelCore import vtkMultiProcessController


def arrays_of(attributes, prefix=""):
    arrays = filter(None, map(attributes.GetArray, range(attributes.GetNumberOfArrays())))
    return {prefix + array.GetName(): vtk_to_numpy(array) for array in arrays}


def blocks_of(data):
    if not data.IsA("vtkCompositeDataSet"):
        yield data
        return
    place = data.NewIterator()
    place.InitTraversal()
    while not place.IsDoneWithTraversal():
        yield place.GetCurrentDataObject()
        place.GoToNextItem()


def table_of(data):
    table = arrays_of(data.GetPointData())
    table.pop("vtkGhostType", None)
    table["points"] = np.array(list(map(data.GetPoint, range(data.GetNumberOfPoints()))))
    if "SeedIds" in arrays_of(data.GetCellData()):
        table |= arrays_of(data.GetCellData(), "cell ")
        table["cell sizes"] = np.diff(vtk_to_numpy(data.GetLines().GetOffsetsArray()))
    return table


def save(data, path):
    rank = vtkMultiProcessController.GetGlobalController().GetLocalProcessId()
    tables = [table_of(block) for block in blocks_of(data) if block.GetNumberOfPoints() > 0]
    Path(f"{path}.{rank}").write_bytes(pickle.dumps((tables, arrays_of(data.GetFieldData()))))


def load(folder, name, ranks):
    """The arrays, rank after rank; rank 0's figures; and each rank's number of points."""
    pieces = [pickle.loads((folder / f"{name}.{rank}").read_bytes()) for rank in range(ranks)]
    tables = [table for own, _ in pieces for table in own]
    assert all(table.keys() == tables[0].keys() for table in tables)
    joined = {key: np.concatenate([table[key] for table in tables]) for key in tables[0]}
    return joined, pieces[0][1], [sum(len(t["points"]) for t in own) for own, _ in pieces]
