"""Seeded random grids, types and settings, against mathematics and the stock filters."""

import cudaflow
import numpy as np
import pytest
from scipy.linalg import expm
from scipy.spatial.transform import Rotation
from vtkmodules.vtkCommonCore import vtkSOADataArrayTemplate
from vtkmodules.vtkFiltersCore import vtkProbeFilter
from vtkmodules.vtkFiltersFlowPaths import vtkStreamTracer

from support import *

TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"]
cases = pytest.mark.parametrize("seed", range(40))


def random_grid(rng, plain=False, flat=True):
    """A grid, and the world vectors of its axes that are not flat. A plain one is stock's kind."""
    size = rng.integers(3, 9, 3)
    if flat and rng.random() < 0.3:
        size[rng.integers(3)] = 1
    signs = np.ones(3) if plain else rng.choice([-1, 1], 3)
    turn = np.eye(3)
    if rng.random() < 0.4:
        axes = (
            s * (rng.uniform(-5, 5) + np.cumsum(rng.uniform(0.3, 1.5, n)))
            for s, n in zip(signs, size)
        )
        data = rectilinear(*axes)
    else:
        if not plain and rng.random() < 0.6:
            turn = Rotation.from_rotvec(rng.uniform(-2, 2, 3)).as_matrix()
        spacing = signs * rng.uniform(0.3, 1.5, 3)
        data = image(size, spacing, rng.uniform(-5, 5, 3), turn, rng.integers(-9, 9, 3))
    return data, turn[:, size > 1]


def inside(data, count, seed):
    return points_of(
        run(cudaflow.vtkCudaRandomSeeds(), data, NumberOfPoints=count, RandomSeed=seed)
    )


def in_planes(data, name):
    """Gives an array a structure-of-arrays layout."""
    planes = vtkSOADataArrayTemplate[point_array(data, name).dtype.name]()
    planes.DeepCopy(data.GetPointData().GetArray(name))
    data.GetPointData().AddArray(planes)


@cases
def test_a_linear_field_and_its_gradient_are_sampled_exactly(device, seed):
    rng = np.random.default_rng(seed)
    data, axes = random_grid(rng)
    matrix = rng.normal(size=(rng.integers(1, 6), 3))
    add(data.GetPointData(), f=points_of(data) @ matrix.T)
    if rng.random() < 0.5:
        in_planes(data, "f")
    where = inside(data, 50, seed)
    method = int(rng.choice([LINEAR, CUBIC]))
    result = probe(data, where, device, Interpolation=method, ComputeGradient=True)
    np.testing.assert_allclose(
        point_array(result, "f").reshape(50, -1), where @ matrix.T, atol=1e-11
    )
    gradient = np.tile((matrix @ axes @ axes.T).ravel(), (50, 1))
    np.testing.assert_allclose(point_array(result, "fGradient"), gradient, atol=1e-11)


@cases
def test_every_type_is_sampled_as_stock_does(device, seed):
    rng = np.random.default_rng(seed)
    data, _ = random_grid(rng, plain=True)
    while data.IsA("vtkRectilinearGrid") and 1 in data.GetDimensions()[:2]:  # stock errs on these
        data, _ = random_grid(rng, plain=True)
    dtype = TYPES[seed % len(TYPES)]
    width = rng.integers(1, 5)
    add(data.GetPointData(), p=rng.uniform(0, 100, (data.GetNumberOfPoints(), width)).astype(dtype))
    add(data.GetCellData(), c=rng.uniform(0, 100, (data.GetNumberOfCells(), width)).astype(dtype))
    where = cloud(np.concatenate([inside(data, 60, seed), inside(data, 9, seed) + 99]))
    stock = run(vtkProbeFilter(), where, data)
    if rng.random() < 0.5:
        in_planes(data, "p")
    ours = probe(data, where, device)
    for name in "p", "c", "vtkValidPointMask":
        assert point_array(ours, name).dtype == point_array(stock, name).dtype
        np.testing.assert_allclose(point_array(ours, name), point_array(stock, name), rtol=1e-6)


@cases
def test_lines_follow_a_linear_flow_exactly(device, seed):
    rng = np.random.default_rng(seed)
    data, axes = random_grid(rng)
    centre, along = points_of(data).mean(0), axes @ axes.T
    matrix = along @ rng.normal(size=(3, 3)) @ along
    velocity = (points_of(data) - centre) @ matrix.T
    choice = {}
    if rng.random() < 0.5:
        add(data.GetPointData(), v=velocity)
    else:
        add(data.GetPointData(), **dict(zip("XYZ", velocity.T)))
        choice = {f"Component{axis}": axis for axis in "XYZ"}
    seeds = inside(data, 10, seed)
    lines = trace(
        data,
        seeds,
        device,
        IntegratorType=int(rng.choice([RK4, RK45])),
        IntegrationDirection=int(rng.choice([FORWARD, BACKWARD, BOTH])),
        Interpolation=int(rng.choice([LINEAR, CUBIC])),
        IntegrationStepUnit=TIME,
        InitialIntegrationStep=0.01,
        MaximumIntegrationStep=0.02,
        MaximumNumberOfSteps=50,
        **choice,
    )
    for ids, start in zip(lines_of(lines), seeds[cell_array(lines, "SeedIds")]):
        flow = expm(matrix * point_array(lines, "IntegrationTime")[ids[-1]])
        # The last step of a line that leaves sees the field clamped beyond the face.
        np.testing.assert_allclose(
            points_of(lines)[ids[-1]], centre + flow @ (start - centre), atol=1e-4
        )


@cases
def test_lines_are_stocks(device, seed):
    rng = np.random.default_rng(seed)
    data, _ = random_grid(rng, plain=True, flat=False)
    drift = rng.choice([-3, 3], 3)  # no sinks, near which the last bit decides
    with_field(
        data, lambda x, y, z: np.array(abc(x, y, z)) + drift[:, None], rng.choice(["f4", "f8"])
    )
    seeds = cloud(inside(data, 10, seed))
    settings = {
        "IntegratorType": int(rng.choice([RK2, RK4])),
        "IntegrationDirection": int(rng.choice([FORWARD, BACKWARD, BOTH])),
        "IntegrationStepUnit": int(rng.choice([LENGTH, CELL_LENGTH])),
        "InitialIntegrationStep": rng.uniform(0.02, 0.1),
        "MaximumPropagation": rng.uniform(1, 9),
        "MaximumNumberOfSteps": int(rng.integers(5, 90)),
    }
    ours = trace(data, seeds, device, EndOnBoundary=False, **settings)
    stock = run(vtkStreamTracer(), data, seeds, **settings)
    np.testing.assert_allclose(points_of(ours), points_of(stock), atol=1e-5)
    for name in "ReasonForTermination", "SeedIds":
        np.testing.assert_array_equal(cell_array(ours, name), cell_array(stock, name))


@cases
def test_stocks_gradient_sees_no_divergence_after_a_projection(device, seed):
    rng = np.random.default_rng(seed)
    data, _ = random_grid(rng)
    add(data.GetPointData(), v=5 + rng.normal(size=(data.GetNumberOfPoints(), 3)))
    clean = project(data, device, Tolerance=1e-9)
    assert figure(project(clean, device), "RelativeChange") < 1e-6
    if data.IsA("vtkImageData") and 1 in data.GetDimensions():
        # Stock takes a flat image's normal for a world axis, so turn the image until it is one.
        turn = np.reshape(data.GetDirectionMatrix().GetData(), (3, 3))
        clean.SetDirectionMatrix(np.eye(3).ravel())
        add(
            clean.GetPointData(),
            **{n: point_array(clean, n) @ turn for n in ("v", "DivergenceFree")},
        )
    assert rms(stock_divergence(clean, "DivergenceFree")) < 1e-7 * rms(stock_divergence(clean, "v"))
