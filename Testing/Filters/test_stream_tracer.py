"""The tracer against vtkStreamTracer."""

import numpy as np
import pytest
from vtkmodules.vtkFiltersCore import vtkTubeFilter
from vtkmodules.vtkFiltersFlowPaths import vtkStreamTracer
from vtkmodules.vtkFiltersModeling import vtkRibbonFilter

from support import *


def both_tracers(data, seeds, device, vectors="v", **properties):
    """Ours and stock's, with stock's defaults."""
    settings = {
        "Vectors": vectors,
        "IntegrationDirection": BOTH,
        "IntegratorType": RK4,
        "IntegrationStepUnit": CELL_LENGTH,
        "InitialIntegrationStep": 0.2,
        "MinimumIntegrationStep": 0.01,
        "MaximumIntegrationStep": 0.5,
        "MaximumNumberOfSteps": 2000,
        "MaximumPropagation": 10,
        "TerminalSpeed": 1e-12,
        "MaximumError": 1e-6,
    } | properties
    ours = trace(data, seeds, device, EndOnBoundary=False, **settings)
    return ours, run(vtkStreamTracer(), data, cloud(seeds), **settings)


def assert_same_lines(ours, stock, data):
    assert stock.GetNumberOfLines() > 0
    assert [list(line) for line in lines_of(ours)] == [list(line) for line in lines_of(stock)]
    for name in "ReasonForTermination", "SeedIds":
        np.testing.assert_array_equal(cell_array(ours, name), cell_array(stock, name))
    cell = np.abs(data.GetSpacing()).min()
    np.testing.assert_allclose(points_of(ours), points_of(stock), rtol=0, atol=1e-4 * cell)
    assert names(ours.GetPointData()) == names(stock.GetPointData())
    assert names(ours.GetCellData()) == names(stock.GetCellData())
    for name in set(names(stock.GetPointData())) - {"IntegrationTime", "Rotation", "Normals"}:
        expected = point_array(stock, name)
        assert point_array(ours, name).dtype == expected.dtype
        np.testing.assert_allclose(
            point_array(ours, name), expected, rtol=0, atol=1e-5 * abs(expected).max()
        )


def abc_image(size=(21, 17, 13), dtype="f4"):
    data = with_field(image(size, (0.3, 0.4, 0.5), (-1, 0.5, 2)), abc, dtype)
    rng = np.random.default_rng(0)
    count = data.GetNumberOfPoints()
    add(data.GetPointData(), label=rng.integers(-99, 99, count, "i2"), pair=rng.random((count, 2)))
    return data


def line_seeds(start, end):
    return np.linspace(start, end, 20).astype("f4")


REAL_DATA = {
    "carotid.vtk": ("vectors", line_seeds((131.6, 116.3, 5), (134.6, 116.3, 5)), 100),
    "aorta_cfd_fine.vti": ("velocity", line_seeds((28.5, 29, 21.4), (28.5, 37, 21.4)), 60),
}


def both_on_real_data(shared, name, device, integrator):
    data = read(shared / "data" / name)
    vectors, seeds, length = REAL_DATA[name]
    ours, stock = both_tracers(
        data, seeds, device, vectors, IntegratorType=integrator, MaximumPropagation=length
    )
    assert ours.GetNumberOfLines() == stock.GetNumberOfLines() == 40
    return ours, stock, data


@pytest.mark.parametrize("integrator", [RK2, RK4])
def test_noisy_data_gives_stocks_lines_until_they_turn_back_twice(shared, device, integrator):
    ours, stock, data = both_on_real_data(shared, "carotid.vtk", device, integrator)
    assert 6 in cell_array(ours, "ReasonForTermination")
    step, compared = 0.2 * np.linalg.norm(data.GetSpacing()), 0
    for our_ids, ids in zip(lines_of(ours), lines_of(stock)):
        line, flow = points_of(stock)[ids], point_array(stock, "vectors")[ids[:-1]]
        sense = np.sign(point_array(stock, "IntegrationTime")[ids[1]])
        progress = sense * (np.diff(line, axis=0) * flow).sum(1) / np.linalg.norm(flow, axis=1)
        reversals = np.flatnonzero(progress[:-1] < 0.8 * step)
        end = reversals[1] + 2 if len(reversals) > 1 else None
        np.testing.assert_allclose(points_of(ours)[our_ids][:end], line[:end], rtol=0, atol=1e-4)
        compared += len(line[:end])
    assert compared > 2000


@pytest.mark.parametrize("integrator", [RK2, RK4])
def test_real_data_gives_stocks_lines(shared, device, integrator):
    ours, stock, data = both_on_real_data(shared, "aorta_cfd_fine.vti", device, integrator)
    assert_same_lines(ours, stock, data)


@pytest.mark.parametrize(
    "properties",
    [
        {},
        {"IntegratorType": RK2},
        {"IntegrationDirection": FORWARD, "MaximumNumberOfSteps": 7},
        {"IntegrationDirection": BACKWARD, "TerminalSpeed": 1.2},
        {"IntegrationStepUnit": LENGTH, "InitialIntegrationStep": 0.07, "ComputeVorticity": False},
    ],
    ids=str,
)
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_analytic_field_gives_stocks_lines(device, messages, properties, dtype):
    data = abc_image(dtype=dtype)
    ours, stock = both_tracers(data, scatter(data, 150, margin=0.05), device, **properties)
    assert "of 150 seeds are outside" in messages()
    assert_same_lines(ours, stock, data)
    assert ours.GetPointData().GetVectors().GetName() == stock.GetPointData().GetVectors().GetName()


def test_flat_image_gives_stocks_lines(device):
    data = with_field(
        image((21, 17, 1), (0.3, 0.4, 1)), lambda x, y, z: (np.cos(y) + 0.2, np.sin(x), 0)
    )
    assert_same_lines(*both_tracers(data, scatter(data, 50), device), data)


def distance_to_curve(points, curve):
    start, along = curve[:-1], np.diff(curve, axis=0)
    offset = points[:, None] - start
    share = np.clip((offset * along).sum(-1) / (along * along).sum(-1), 0, 1)
    return np.linalg.norm(offset - share[..., None] * along, axis=-1).min(1)


@pytest.mark.parametrize("name", ["abc", *REAL_DATA])
def test_rk45_agrees_with_stock_as_curves(request, device, name):
    if name == "abc":
        data, vectors, length = abc_image(), "v", 3
        seeds = scatter(data, 40, margin=-0.2)
    else:
        data = read(request.getfixturevalue("shared") / "data" / name)
        vectors, seeds, _ = REAL_DATA[name]
        length = 15
    ours, stock = both_tracers(
        data, seeds, device, vectors, IntegratorType=RK45, MaximumPropagation=length
    )
    np.testing.assert_array_equal(cell_array(ours, "SeedIds"), cell_array(stock, "SeedIds"))
    our_points, stock_points = points_of(ours), points_of(stock)
    worst = []
    for our_line, stock_line in zip(lines_of(ours), lines_of(stock)):
        # Stock's lines stop short of the length, so the shorter one is held against the longer.
        curves = [our_points[our_line], stock_points[stock_line]]
        short, long = sorted(curves, key=lambda c: np.linalg.norm(np.diff(c, axis=0), axis=1).sum())
        worst.append(distance_to_curve(short, long).max())
    # A chord of the longest step, 0.87 cell, lies 0.05 cell off a curve of radius 2 cells.
    assert max(worst) < 0.05 * min(data.GetSpacing())


def test_time_rotation_and_normals_are_stocks_where_the_speed_is_constant(device):
    # Stock's time is first order, and so is exact only at constant speed, as along a helix.
    data = with_field(image((9, 9, 9), origin=(-4, -4, -4)), lambda x, y, z: (-y, x, 0.5))
    seeds = [(1, 0, 0), (0.3, 2, 1), (0, 0, 0)]  # the last one's line is straight
    ours, stock = both_tracers(
        data, seeds, device, InitialIntegrationStep=0.02, MaximumPropagation=3.3
    )
    assert_same_lines(ours, stock, data)
    for name in "IntegrationTime", "Rotation", "Normals":
        np.testing.assert_allclose(point_array(ours, name), point_array(stock, name), atol=1e-6)


def test_normals_are_stocks_once_the_rotation_is_undone(device):
    data = abc_image(dtype="f8")
    ours, stock = both_tracers(data, scatter(data, 30, margin=-0.1), device)

    def unturned(lines):
        turned, angle = point_array(lines, "Normals"), point_array(lines, "Rotation")
        speed = point_array(lines, "v")
        # The part along the flow is scaled by the cosine, and is blind to the other term.
        return (turned * speed).sum(1) / np.cos(angle), abs(np.cos(angle)) > 0.1

    (along, steady), (expected, stock_steady) = unturned(ours), unturned(stock)
    np.testing.assert_allclose(
        along[steady & stock_steady], expected[steady & stock_steady], atol=1e-5
    )


@pytest.mark.parametrize("consumer", [vtkTubeFilter, vtkRibbonFilter])
def test_tube_and_ribbon_take_the_result(device, consumer):
    data = abc_image()
    lines = trace(data, scatter(data, 30, margin=-0.1), device, IntegrationDirection=BOTH)
    surface = run(consumer(), lines)
    assert surface.GetNumberOfPoints() == lines.GetNumberOfPoints() * (
        3 if consumer is vtkTubeFilter else 2
    )
    assert np.isfinite(points_of(surface)).all()


def test_end_points_only_gives_a_vertex_for_each_seed_and_direction(device, messages):
    data = with_field(image((5, 5, 5)), lambda x, y, z: (2, 0, 0))
    ends = trace(
        data,
        [(1, 2, 2), (9, 9, 9)],
        device,
        EndPointsOnly=True,
        IntegrationDirection=BOTH,
        IntegratorType=RK4,
        IntegrationStepUnit=LENGTH,
        InitialIntegrationStep=0.4,
        MaximumPropagation=2,
    )
    assert "1 of 2 seeds is outside" in messages()
    assert (ends.GetNumberOfVerts(), ends.GetNumberOfLines()) == (4, 0)
    np.testing.assert_allclose(points_of(ends)[:, 0], [3, 9, 0, 9])
    np.testing.assert_allclose(point_array(ends, "IntegrationTime"), [1, 0, -0.5, 0])
    for array in point_array, cell_array:
        assert list(array(ends, "NumberOfSteps")) == [5, 0, 3, 0]
        assert list(array(ends, "ReasonForTermination")) == [4, 2, 1, 2]
        assert list(array(ends, "SeedIds")) == [0, 1, 0, 1]
    assert list(figure(ends, "LinesByReason")) == [0, 1, 2, 0, 1, 0, 0, 0]


@pytest.mark.parametrize("unit", [1e-22, 1e22])
def test_single_precision_is_right_in_any_unit(device, unit):
    data = image((20, 20, 20), [0.3 * unit] * 3)
    with_field(data, lambda *xyz: abc(*np.divide(xyz, unit)), "f4")
    double, single = (
        ends_of(trace(data, scatter(data, 20), device, Precision=p, MaximumPropagation=3 * unit))
        for p in (0, 1)
    )
    assert abs(single - double).max() < 1e-4 * unit
