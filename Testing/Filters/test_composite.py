"""Composite input in one process: blocks that tile one grid, and blocks that do not."""

import itertools

import cudaflow
import numpy as np
import pytest
from vtkmodules.vtkCommonDataModel import (
    vtkMultiBlockDataSet,
    vtkOverlappingAMR,
    vtkPartitionedDataSet,
)

from series import Series, connect
from support import *


def composite(*blocks):
    data = vtkMultiBlockDataSet()
    for number, block in enumerate(blocks):
        data.SetBlock(number, block)
    return data


def whole_grid(kind):
    if kind == "rectilinear":
        data = rectilinear(np.linspace(0, 2, 13) ** 2, -np.arange(11) / 3, np.arange(10) / 2)
    else:
        size = (13, 11, 1 if kind == "flat" else 10)
        data = image(size, (0.5, 0.25, 0.5), (1, -2, 0), turn_about_z(30 * (kind == "turned")))
    random = np.random.default_rng(0)
    add(data.GetCellData(), zone=random.integers(0, 99, data.GetNumberOfCells(), "i2"))
    add(
        data.GetPointData(),
        vtkGhostType=2 * (np.arange(data.GetNumberOfPoints()) == 70).astype("u1"),
    )
    return with_field(data, abc, "f4")


def tiles(data, kind="shared"):
    top = data.GetExtent()[5]
    boxes = [(*x, *y, 0, top) for x, y in itertools.product([(5, 12), (0, 5)], [(0, 3), (3, 10)])]
    if kind == "overlapping":
        boxes[0] = (3, 12, 0, 6, 0, top)
    blocks = [crop(data, box) for box in boxes]
    if kind == "own origins":
        for block in blocks:
            block.SetOrigin(block.GetPoint(0))
            block.SetDimensions(block.GetDimensions())
    if kind == "partitioned":
        parts = vtkPartitionedDataSet()
        for number, block in enumerate([*blocks, image((0, 0, 0))]):
            parts.SetPartition(number, block)
        return parts
    return composite(blocks[0], None, composite(*blocks[1:]))


def assert_same_arrays(found, expected, tolerance=1e-6):
    assert expected.GetNumberOfPoints() > 0
    assert names(found.GetPointData()) == names(expected.GetPointData())
    np.testing.assert_allclose(points_of(found), points_of(expected), atol=tolerance)
    for name in names(expected.GetPointData()):
        np.testing.assert_allclose(
            point_array(found, name), point_array(expected, name), atol=tolerance
        )


@pytest.mark.parametrize(
    ("grid", "tiling"),
    [
        ("image", "shared"),
        ("image", "own origins"),
        ("image", "overlapping"),
        ("turned", "partitioned"),
        ("flat", "shared"),
        ("rectilinear", "shared"),
    ],
)
def test_tiles_give_what_the_whole_grid_gives(device, grid, tiling):
    whole = whole_grid(grid)
    blocks, places = tiles(whole, tiling), scatter(whole, 40)
    places = places if grid != "turned" else points_of(whole)[300:1200:31]
    for work in (
        lambda data: probe(data, places, device, Interpolation=CUBIC),
        lambda data: resample(data, device, SamplingDimensions=(7, 6, 4)),
        lambda data: run(cudaflow.vtkCudaRandomSeeds(), data, NumberOfPoints=9),
        lambda data: run(cudaflow.vtkCudaPathlines(), data, cloud(places), Device=device),
        lambda data: run(
            cudaflow.vtkCudaFTLE(),
            data,
            Device=device,
            SamplingDimensions=(5, 5, 5),
            IntegrationTime=0.1,
        ),
    ):
        assert_same_arrays(work(blocks), work(whole))


def leaves(data):
    place = data.NewIterator()
    place.InitTraversal()
    while not place.IsDoneWithTraversal():
        yield place.GetCurrentDataObject()
        place.GoToNextItem()


@pytest.mark.parametrize("grid", ["image", "rectilinear"])
def test_lines_cross_tiles_and_each_tile_gets_its_part_of_one_projection(device, grid, messages):
    whole = whole_grid(grid)
    blocks, seeds = tiles(whole), scatter(whole, 40)
    assert_same_arrays(trace(blocks, seeds, device), trace(whole, seeds, device), 0)
    expected, found = project(whole, device), project(blocks, device)
    assert figure(found, "Iterations") == figure(expected, "Iterations")
    assert len(list(leaves(found))) == 4
    for block in leaves(found):
        assert_same_arrays(block, crop(expected, block.GetExtent()), 0)
    assert all(not block.GetPointData().HasArray("DivergenceFree") for block in leaves(blocks))
    messages()


def test_an_unchanged_composite_is_not_joined_again(device):
    prober = cudaflow.vtkCudaResampleWithDataset()
    configure(prober, cloud([(6, -1.9, 1)]), tiles(whole_grid("image")), Device=device)
    run(prober)
    assert "Blocks joined" in prober.GetLastRun()
    run(prober, FillValue=1)
    assert "Blocks joined" not in prober.GetLastRun()
    assert figure(run(prober), "UploadedBytes") < 100


def test_a_changed_block_is_seen(device):
    blocks = tiles(whole_grid("image"))
    prober = configure(
        cudaflow.vtkCudaResampleWithDataset(), cloud([(6, -1.9, 1)]), blocks, Device=device
    )
    before = point_array(run(prober), "v").copy()
    point_array(blocks.GetBlock(0), "v")[:] *= 2
    blocks.GetBlock(0).GetPointData().GetVectors().Modified()
    blocks.Modified()
    np.testing.assert_array_equal(point_array(run(prober), "v"), 2 * before)


def test_a_series_of_composites(device):
    def step(time):
        return with_field(image((13, 11, 10)), lambda x, y, z: (1 + time, 0, 0))

    paths = connect(cudaflow.vtkCudaPathlines(), Series([0, 1, 2], lambda time: tiles(step(time))))
    ends = points_of(run(paths, source=cloud([(3, 3, 3)]), Device=device))[-1]
    np.testing.assert_allclose(ends, (7, 3, 3), rtol=1e-6)


def two_fields(origin):
    return [
        with_field(image((5, 5, 5)), lambda x, y, z: (x, -y, 1)),
        with_field(image((7, 7, 7), (0.5, 0.5, 0.5), origin), lambda x, y, z: (y, x, 2)),
    ]


def test_other_blocks_are_sampled_and_projected_one_by_one(device):
    blocks = two_fields((9, 0, 0))
    samples = probe(composite(*blocks), [(1, 2, 3), (10, 1, 1), (7, 1, 1)], device)
    np.testing.assert_allclose(point_array(samples, "v"), [(1, -2, 1), (1, 10, 2), (0, 0, 0)])
    assert list(point_array(samples, "vtkValidPointMask")) == [1, 1, 0]
    assert samples.GetPointData().GetArray("v").GetRange(2) == (0, 2)
    assert resample(composite(*blocks), device).GetBounds() == pytest.approx(
        (0, 12, 0, 4, 0, 4), abs=1e-4
    )
    for found, block in zip(leaves(project(composite(*blocks), device)), blocks):
        assert_same_arrays(found, project(block, device), 0)
        assert figure(found, "Converged") == 1


def test_what_would_be_wrong_block_by_block_is_refused_with_the_reason(messages):
    grid = whole_grid("image")
    shifted = whole_grid("image")
    shifted.SetOrigin(7.1, -2, 0)
    for blocks, reason in (
        (two_fields((4, 0, 0)), "their spacings differ"),
        ([grid, shifted], "do not line up"),
        ([grid, whole_grid("turned")], "turned in different ways"),
        ([grid, whole_grid("rectilinear")], "some are rectilinear"),
        ([crop(grid, (0, 5, 0, 10, 0, 9)), crop(grid, (6, 12, 0, 10, 0, 9))], "leave gaps"),
    ):
        assert project(composite(*blocks), CPU).GetNumberOfElements(0) == 0
        assert reason in messages()
    assert (
        probe(
            composite(*two_fields((9, 0, 0))), [(1, 1, 1)], CPU, BoundaryX=CLAMP
        ).GetNumberOfPoints()
        == 0
    )
    assert "open boundaries" in messages()
    for data, reason in (
        (composite(grid, cloud([(0, 0, 0)])), "is vtkPolyData"),
        (composite(), "has no points"),
        (vtkOverlappingAMR(), "is vtkOverlappingAMR"),
    ):
        assert project(data, CPU).GetNumberOfElements(0) == 0
        assert reason in messages()
    for transport in cudaflow.vtkCudaAdvect, cudaflow.vtkCudaSmoke:
        assert run(transport(), composite(*two_fields((9, 0, 0)))).GetNumberOfElements(0) == 0
        assert "not one grid" in messages()


@pytest.mark.parametrize("kind", ["shared", "overlapping"])
@pytest.mark.parametrize("transport", [cudaflow.vtkCudaAdvect, cudaflow.vtkCudaSmoke])
def test_transport_on_blocks_is_that_on_the_whole_grid(device, transport, kind):
    def last_frame(data):
        algorithm = configure(transport(), data, Device=device, Vectors="v", EndTime=0.5)
        if transport is cudaflow.vtkCudaAdvect:
            algorithm.AddArray("v")
        return run(at_last_frame(algorithm))

    grid = whole_grid("image")
    whole, blocks = last_frame(grid), list(leaves(last_frame(tiles(grid, kind))))
    assert len(blocks) == 4
    assert figure(whole, "Steps") > 1
    for block in blocks:
        assert_same_arrays(block, crop(whole, block.GetExtent()), 0)


def test_an_array_that_one_block_lacks_is_left_out_with_a_warning(messages):
    blocks = tiles(whole_grid("image"))
    blocks.GetBlock(0).GetCellData().RemoveArray("zone")
    assert names(probe(blocks, [(2, -1, 1)], CPU).GetPointData()) == ["v", "vtkValidPointMask"]
    assert 'left out: "zone"' in messages()
