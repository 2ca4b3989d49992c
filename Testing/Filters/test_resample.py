"""The two resampling filters against stock's."""

import numpy as np
import pytest
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from vtkmodules.vtkFiltersCore import vtkAppendFilter, vtkResampleToImage, vtkResampleWithDataSet
from vtkmodules.vtkFiltersSources import vtkSphereSource

from support import *

TYPES = ["f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]


def source_with_every_type(size=(9, 7, 6)):
    data = image(size, (0.3, 0.4, 0.7), (-1, -1, -2), start=(2, -1, 0))
    rng = np.random.default_rng(0)
    count = data.GetNumberOfPoints()
    for dtype in TYPES:
        for width in 1, 2, 3, 9:
            values = rng.uniform(0 if dtype[0] == "u" else -120, 120, (count, width)).astype(dtype)
            add(data.GetPointData(), **{f"{dtype}x{width}": values})
    add(
        data.GetCellData(),
        on_cells=rng.random((data.GetNumberOfCells(), 3)).astype("f4"),
        f4x1=np.zeros(data.GetNumberOfCells()),
    )
    add(data.GetFieldData(), note=np.ones(1))
    data.GetPointData().SetActiveScalars("i4x1")
    data.GetPointData().SetActiveVectors("f8x3")
    return data


def assert_same_arrays(ours, stock):
    assert ours.GetClassName() == stock.GetClassName()
    assert (ours.GetNumberOfPoints(), ours.GetNumberOfCells()) == (
        stock.GetNumberOfPoints(),
        stock.GetNumberOfCells(),
    )
    np.testing.assert_allclose(ours.GetBounds(), stock.GetBounds(), rtol=1e-14, atol=1e-14)
    for association in 0, 1:
        mine, theirs = ours.GetAttributes(association), stock.GetAttributes(association)
        assert sorted(names(mine)) == sorted(names(theirs))
        for name in names(theirs):
            assert mine.GetArray(name).GetDataType() == theirs.GetArray(name).GetDataType()
            values, expected = (
                vtk_to_numpy(mine.GetArray(name)),
                vtk_to_numpy(theirs.GetArray(name)),
            )
            # Float32 rounds once. In double, the position's own rounding times the slope is larger.
            rounding = {"float32": 2e-7, "float64": 1e-13}.get(expected.dtype.name, 0)
            np.testing.assert_allclose(
                values, expected, rtol=0, atol=rounding * np.nanmax(abs(expected)), err_msg=name
            )
    for role in "GetScalars", "GetVectors":
        active = [getattr(data.GetPointData(), role)() for data in (ours, stock)]
        assert len({array and array.GetName() for array in active}) == 1


def passed_field_arrays(data):
    return [name for name in names(data.GetFieldData()) if not name.startswith("CudaFlow")]


@pytest.mark.parametrize(
    "size, properties",
    [
        ((9, 7, 6), {"SamplingDimensions": (14, 12, 10)}),
        ((9, 7, 6), {"SamplingDimensions": (14, 1, 10)}),
        ((9, 7, 1), {"SamplingDimensions": (14, 12, 2)}),
        (
            (9, 7, 6),
            {
                "SamplingDimensions": (11, 12, 13),
                "UseInputBounds": False,
                "SamplingBounds": (-0.913, 1.37, -1.13, 1.93, -1.1, 0.731),
            },
        ),
    ],
    ids=str,
)
def test_to_image_equals_stock(device, size, properties):
    data = source_with_every_type(size)
    ours, stock = (
        resample(data, device, **properties),
        run(vtkResampleToImage(), data, **properties),
    )
    assert_same_arrays(ours, stock)
    assert names(ours.GetPointData()) == names(stock.GetPointData())
    assert ours.GetExtent() == stock.GetExtent()
    assert passed_field_arrays(ours) == ["note"]


@pytest.mark.parametrize("name", ["carotid.vtk", "aorta_cfd_fine.vti"])
def test_real_data_equals_stock(shared, device, name):
    data = read(shared / "data" / name)
    size = {"SamplingDimensions": (50, 44, 38)}
    assert_same_arrays(resample(data, device, **size), run(vtkResampleToImage(), data, **size))
    points = cloud(scatter(data, 5000, margin=0.1))
    assert_same_arrays(
        probe(data, points, device),
        run(vtkResampleWithDataSet(), points, data, MarkBlankPointsAndCells=False),
    )


def sphere():
    return run(vtkSphereSource(), Radius=1.31, ThetaResolution=17, Center=(0.53, 0.11, 0.07))


DESTINATIONS = {
    "polygons": sphere,
    "unstructured": lambda: run(vtkAppendFilter(), sphere()),
    "rotated image": lambda: image(
        (7, 6, 5), (0.31, 0.37, 0.41), (0.013, -1.27, -1.03), turn_about_z(25), (1, 0, -1)
    ),
    "rectilinear": lambda: rectilinear(
        [-0.93, 0.113, 0.77], [-1.131, 0.217, 0.313, 2], [0.123, 1.017]
    ),
}


@pytest.mark.parametrize(
    "properties",
    [
        {"MarkBlankPointsAndCells": False},
        {"MarkBlankPointsAndCells": True, "PassPointArrays": True, "PassCellArrays": True},
        {"MarkBlankPointsAndCells": False, "PassFieldArrays": False, "PassPartialArrays": True},
        {"MarkBlankPointsAndCells": True, "ComputeTolerance": False, "Tolerance": 0.2},
    ],
    ids=str,
)
@pytest.mark.parametrize("kind", DESTINATIONS)
def test_with_dataset_equals_stock(device, kind, properties):
    data, destination = source_with_every_type(), DESTINATIONS[kind]()
    add(
        destination.GetPointData(),
        own=np.arange(destination.GetNumberOfPoints()),
        f8x1=np.zeros(destination.GetNumberOfPoints()),
    )
    add(destination.GetCellData(), own_cells=np.arange(destination.GetNumberOfCells()))
    add(destination.GetFieldData(), own_note=np.ones(1))
    ours = probe(data, destination, device, **properties)
    assert 0 < point_array(ours, "vtkValidPointMask").mean() < 1
    assert passed_field_arrays(ours) == ["own_note"] * properties.get("PassFieldArrays", True)
    assert_same_arrays(ours, run(vtkResampleWithDataSet(), destination, data, **properties))


def test_a_composite_destination_keeps_its_blocks(device):
    blocks = vtkMultiBlockDataSet()
    blocks.SetBlock(0, sphere())
    blocks.SetBlock(2, DESTINATIONS["rectilinear"]())
    data = source_with_every_type()
    ours = probe(data, blocks, device)
    stock = run(vtkResampleWithDataSet(), blocks, data, MarkBlankPointsAndCells=False)
    assert ours.GetBlock(1) is None
    for block in 0, 2:
        assert_same_arrays(ours.GetBlock(block), stock.GetBlock(block))


def test_categories_take_the_nearest_point(device, messages):
    data = image((3, 1, 1))
    add(data.GetPointData(), label=np.array([10, 20, 30]), other=np.array([10, 20, 30]))
    positions = [(0.4, 0, 0), (0.5, 0, 0), (1.6, 0, 0)]
    assert probe(data, positions, device, CategoricalData=True).GetNumberOfPoints() == 0
    assert "needs active point scalars" in messages()
    data.GetPointData().SetActiveScalars("label")
    result = probe(data, positions, device, CategoricalData=True)
    assert list(point_array(result, "label")) == [10, 10, 30]
    assert list(point_array(result, "other")) == [14, 15, 26]


def test_blanking_leaves_the_destinations_own_ghosts_alone(device):
    destination = image((3, 1, 1), (3, 1, 1))
    add(destination.GetPointData(), vtkGhostType=np.array([1, 0, 1], "u1"))
    data = with_field(image((5, 5, 5)), abc)
    result = probe(data, destination, device, PassPointArrays=True, MarkBlankPointsAndCells=True)
    assert list(point_array(result, "vtkGhostType")) == [1, 0, 3]
    assert list(point_array(destination, "vtkGhostType")) == [1, 0, 1]
