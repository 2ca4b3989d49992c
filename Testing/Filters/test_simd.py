"""The CPU's SIMD loops for uniform grids, against the common bodies that other inputs take."""

import os

import numpy as np
import pytest

from support import CPU, abc, add, image, point_array, points_of, probe, resample, scatter, trace


def grid_of(dtype, size=(14, 12, 13)):
    """Whole numbers, which are the same field in any type. Only real types take the SIMD loops."""
    data = image(size)
    values = np.round(1000 * np.stack(abc(*points_of(data).T / 2), 1))
    values[::97] *= -1  # for sharp turns
    add(data.GetPointData(), v=values.astype(dtype))
    data.GetPointData().SetActiveVectors("v")
    return data


@pytest.mark.parametrize("integrator", [0, 1, 2])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"EndOnBoundary": False, "IntegrationStepUnit": 2, "TerminalSpeed": 400},
        {
            "IntegrationStepUnit": 3,
            "InitialIntegrationStep": 1e-4,
            "MinimumIntegrationStep": 1e-6,
            "MaximumIntegrationStep": 3e-4,
        },
        {"BoundaryX": 1, "BoundaryY": 1, "MaximumNumberOfSteps": 300, "MaximumPropagation": 1e3},
    ],
)
@pytest.mark.parametrize("depth", [13, 1])
@pytest.mark.parametrize("count", [40, 100 * os.cpu_count()], ids=["four lanes", "eight if any"])
def test_lines_in_lanes_have_the_bits_of_single_lines(integrator, settings, depth, count, messages):
    settings = {"IntegratorType": integrator, "MaximumPropagation": 25, **settings}
    seeds = scatter(grid_of("f8", (14, 12, depth)), count)
    single, *others = (
        trace(grid_of(dtype, (14, 12, depth)), seeds, CPU, **settings)
        for dtype in ("i2", "f4", "f8")
    )
    messages()  # of seeds that are too slow
    assert single.GetNumberOfPoints() > 13 * count
    for lanes in others:
        np.testing.assert_array_equal(points_of(lanes), points_of(single))
        np.testing.assert_array_equal(
            *(point_array(one, "IntegrationTime") for one in (lanes, single))
        )


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_inner_points_have_the_bits_of_the_others(dtype):
    """Only a grid with no periodic axis takes the quick loop, and the seam is beyond these."""
    data = image((14, 12, 13))
    values = np.random.default_rng(0).normal(size=(data.GetNumberOfPoints(), 3))
    values[[200, 1000]] = np.nan
    add(data.GetPointData(), v=values.astype(dtype), s=values[:, 0].astype(dtype))
    places = np.concatenate([scatter(data, 5000), points_of(data)])
    places[::50, 1] -= 7
    quick, common = (probe(data, places, CPU, BoundaryX=boundary) for boundary in (0, 1))
    assert 0.9 < point_array(quick, "vtkValidPointMask").mean() < 1
    for name in "v", "s", "vtkValidPointMask":
        np.testing.assert_array_equal(point_array(quick, name), point_array(common, name))


@pytest.mark.parametrize("boundary", [0, 1])
@pytest.mark.parametrize("samples", [(65, 33, 17), (9, 5, 5)])
def test_rows_have_the_bits_of_single_points(boundary, samples):
    data = image((14, 12, 13))
    values = np.random.default_rng(0).normal(size=(data.GetNumberOfPoints(), 5))
    values[[200, 1000]] = np.nan
    add(
        data.GetPointData(), v=values[:, :3], w=values[:, :3].astype("f4"), five=values.astype("f4")
    )
    region = {"UseInputBounds": False, "SamplingBounds": (-1.5, 14.5, 0, 12, -1.25, 12.75)}
    rows = resample(data, CPU, SamplingDimensions=samples, BoundaryX=boundary, **region)
    points = probe(data, points_of(rows), CPU, BoundaryX=boundary)
    assert 0.3 < point_array(rows, "vtkValidPointMask").mean() < 0.9
    for name in "v", "w", "five", "vtkValidPointMask":
        np.testing.assert_array_equal(point_array(rows, name), point_array(points, name))
