"""Interpolation methods, gradients, logarithmic axes, masks, and what to sample where."""

import cudaflow
import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.interpolate import RegularGridInterpolator

from support import *


def noisy(data, dtype=float, components=3):
    values = np.random.default_rng(2).random((data.GetNumberOfPoints(), components))
    add(data.GetPointData(), v=values.astype(dtype))
    return data


@pytest.mark.parametrize("dtype, components", [("f4", 1), ("f4", 3), ("f8", 3), ("f8", 2)])
def test_nearest_and_the_texture_unit_against_scipy(device, dtype, components):
    data = noisy(image((6, 5, 4)), dtype, components)
    table = point_array(data, "v").reshape(4, 5, 6, -1).astype(float)
    reference = RegularGridInterpolator([np.arange(n) for n in (4, 5, 6)], table)
    where = scatter(data, 2000)

    def sample(method):
        return point_array(probe(data, where, device, Interpolation=method), "v").reshape(2000, -1)

    np.testing.assert_array_equal(sample(NEAREST), reference(where[:, ::-1], "nearest"))
    # The stated bound: half of 1/256 along each axis, and up to 1/256 on half of the corners.
    error = abs(sample(TEXTURE_UNIT) - reference(where[:, ::-1])).max()
    assert 1 / 2048 < error < 5.5 / 256


@pytest.mark.parametrize("method", [LINEAR, CUBIC])
@pytest.mark.parametrize("kind", ["turned", "uneven", "flat"])
def test_the_gradient_is_the_derivative_of_the_values(device, method, kind):
    data = noisy(
        {
            "turned": image((6, 5, 4), (1, -0.5, 2), direction=turn_about_z(25)),
            "uneven": rectilinear([0, 1, 1.5, 4], [3, 2, 0], [0, 0.5, 2, 3]),
            "flat": image((6, 1, 4)),
        }[kind]
    )
    where = points_of(run(cudaflow.vtkCudaRandomSeeds(), data, NumberOfPoints=50))

    def sample(offset, **more):
        return probe(data, where + offset, device, Interpolation=method, **more)

    gradient = point_array(sample(0, ComputeGradient=True), "vGradient").reshape(-1, 3, 3)
    for axis, step in enumerate(1e-6 * np.eye(3)):
        slope = (point_array(sample(step), "v") - point_array(sample(-step), "v")) / 2e-6
        np.testing.assert_allclose(gradient[:, :, axis], slope, atol=1e-7)


def test_the_gradient_has_stocks_layout_and_is_filled_or_zero_beyond_the_data(device, messages):
    data = with_field(image((4, 4, 4)), lambda x, y, z: (x + 2 * y, 3 * z, 4 * x), "i2")
    result = probe(
        data,
        [(1, 1, 1), (9, 1, 1), (1, 9, 1)],
        device,
        ComputeGradient=True,
        BoundaryX=CLAMP,
        FillValue=-1,
    )
    np.testing.assert_array_equal(
        point_array(result, "vGradient"),
        [[1, 2, 0, 0, 0, 3, 4, 0, 0], [0, 2, 0, 0, 0, 3, 0, 0, 0], [-1] * 9],
    )
    cells = image((4, 4, 4))
    add(cells.GetCellData(), s=np.ones(27))
    probe(cells, [(1, 1, 1)], device, ComputeGradient=True)
    assert "no gradient" in messages()


@pytest.mark.parametrize("hole", ["NaN", "hidden point", "hidden cell", "mask"])
def test_a_cubic_beside_missing_data_is_linear(device, hole):
    data = with_field(image((8, 1, 1)), lambda x, y, z: (np.where(x == 7, 1e9, x * x), 0, 0))
    last = np.arange(8) == 7
    if hole == "NaN":
        point_array(data, "v")[7] = np.nan
    elif hole == "hidden point":
        add(data.GetPointData(), vtkGhostType=2 * last.astype("u1"))
    elif hole == "hidden cell":
        add(data.GetCellData(), vtkGhostType=32 * last[1:].astype("u1"))
    add(data.GetPointData(), known=1.0 - last)
    mask = "known" if hole == "mask" else "None"
    result = probe(data, [(4.5, 0, 0), (5.5, 0, 0)], device, Interpolation=CUBIC, Mask=mask)
    np.testing.assert_allclose(point_array(result, "v")[:, 0], [4.5**2, (25 + 36) / 2])


@pytest.mark.parametrize("method, power", [(LINEAR, 1), (CUBIC, 2)])
@pytest.mark.parametrize(
    "axis", [np.logspace(-3, 5, 9), -np.logspace(2, 0, 7), [1, 2, 3, 4], [2, 3, 9]]
)
def test_a_logarithmic_axis_is_exact_for_powers_of_the_logarithm(device, method, power, axis):
    data = with_field(
        rectilinear(axis, [0, 1], [0]), lambda x, y, z: (np.log(abs(x)) ** power, y, 0)
    )
    x = np.sign(axis[0]) * np.geomspace(abs(axis[0]), abs(axis[-1]), 50)
    where = np.stack([x, np.full(50, 0.25), np.zeros(50)], 1)
    result = probe(
        data, where, device, Interpolation=method, LogarithmicX=True, ComputeGradient=True
    )
    logarithm = np.log(abs(x))
    np.testing.assert_allclose(point_array(result, "v")[:, 0], logarithm**power, atol=1e-12)
    slope = point_array(result, "vGradient")[:, 0]
    np.testing.assert_allclose(slope * x, power * logarithm ** (power - 1), atol=1e-11)


def test_a_logarithm_through_zero_is_refused(messages):
    assert resample(noisy(image((3, 3, 3))), CPU, LogarithmicY=True).GetNumberOfPoints() == 0
    assert "Logarithmic Y needs coordinates of one sign" in messages()


def test_lines_follow_a_logarithmic_field(device):
    data = with_field(image((4, 3, 1), (3, 9, 1), (1, 0, 0)), lambda x, y, z: (1, np.log(x), 0))
    x, y, _ = points_of(trace(data, [(1, 0, 0)], device, LogarithmicX=True, MaximumError=1e-9)).T
    assert x[-1] == 10
    np.testing.assert_allclose(y, x * np.log(x) - x + 1, atol=1e-4)  # linear misses by 0.8


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.long
def test_cubic_lines_converge_at_third_order_or_better(device, dtype):
    seeds = np.random.default_rng(0).uniform(2, 4, (20, 3))
    flow = lambda _, p: abc(*p)  # noqa: E731
    exact = [solve_ivp(flow, (0, 0.5), seed, rtol=1e-11, atol=1e-11).y[:, -1] for seed in seeds]

    def error(cells, method):
        data = with_field(image([cells + 1] * 3, [2 * np.pi / cells] * 3), abc, dtype)
        steps = {"IntegratorType": RK4, "IntegrationStepUnit": TIME, "InitialIntegrationStep": 0.01}
        ends = trace(
            data,
            seeds,
            device,
            Interpolation=method,
            EndPointsOnly=True,
            MaximumNumberOfSteps=49,
            **steps,
        )
        return rms(points_of(ends) - exact)

    assert error(10, CUBIC) / error(20, CUBIC) > 8
    assert error(20, CUBIC) < error(20, LINEAR) / 20
    assert error(20, TEXTURE_UNIT) == pytest.approx(error(20, LINEAR), rel=0.1)
    assert error(20, NEAREST) > 2 * error(20, LINEAR)


def test_arrays_along_cubic_lines_are_cubic_too(device):
    data = with_field(image((6, 6, 6)), lambda x, y, z: (1, x * x / 9, 0))
    lines = trace(data, [(0.3, 0.1, 1)], device, Interpolation=CUBIC)
    x = points_of(lines)[:, 0]
    np.testing.assert_allclose(point_array(lines, "v")[:, 1], x * x / 9, atol=1e-6)
    np.testing.assert_allclose(point_array(lines, "Vorticity")[:, 2], 2 * x / 9, atol=1e-6)


@pytest.mark.parametrize("on_cells", [False, True])
def test_a_mask_stops_lines_and_samples_and_follows_its_threshold(device, on_cells):
    data = with_field(image((9, 3, 3)), lambda x, y, z: (1, 0, 0))
    x = np.tile(np.arange(1, 9), 4) if on_cells else points_of(data)[:, 0]
    add(data.GetAttributes(on_cells), left=8.0 - x)
    tracer = configure(cudaflow.vtkCudaStreamTracer(), data, cloud([(0.5, 1, 1)]), Device=device)
    configure(tracer, Mask="left", IntegrationDirection=FORWARD, MaximumPropagation=99)
    for threshold, end in (1.5, 6), (4.5, 3):
        lines = run(tracer, MaskThreshold=threshold)
        assert end - 1 < points_of(lines)[-1, 0] <= end
        assert list(cell_array(lines, "ReasonForTermination")) == [7]
    result = probe(data, [(2.9, 1, 1), (3.1, 1, 1)], device, Mask="left", MaskThreshold=4.5)
    assert list(point_array(result, "vtkValidPointMask")) == [1, 0]


def test_a_subset_of_the_arrays(device, messages):
    data = noisy(image((3, 3, 3)))
    add(data.GetPointData(), s=np.ones(27))
    add(data.GetCellData(), c=np.ones(8), d=np.ones(8))
    resampler = configure(cudaflow.vtkCudaResampleToImage(), data, Device=device)
    resampler.AddArray("s")
    resampler.AddArray("d")
    assert names(run(resampler).GetPointData()) == ["s", "d", "vtkValidPointMask", "vtkGhostType"]
    resampler.AddArray("gone")
    assert run(resampler).GetNumberOfPoints() == 0
    assert '"gone" chosen under Arrays' in messages()
    resampler.ClearArrays()
    assert run(resampler).GetPointData().GetNumberOfArrays() == 6


def test_a_given_spacing_reaches_the_filters_downstream(device):
    data = with_field(rectilinear([1, 2, 4], [0, 0.3], [5]), lambda x, y, z: (x, y, z))
    upstream = configure(
        cudaflow.vtkCudaResampleToImage(),
        data,
        UseInputBounds=False,
        SamplingBounds=(1, 4, 0, 0.3, 5, 5),
        SamplingDimensions=(4, 4, 1),
    )
    resampler = configure(cudaflow.vtkCudaResampleToImage(), Device=device, UseSamplingSpacing=True)
    resampler.SetInputConnection(upstream.GetOutputPort())
    downstream = vtkGradientFilter()
    downstream.SetInputConnection(resampler.GetOutputPort())
    downstream.SetInputArrayToProcess(0, 0, 0, 0, "v")
    for spacing, size in ((0.7, 0.1, 1), (5, 4, 1)), ((0.25, 0.2, 9), (13, 2, 1)):
        resampler.SetSamplingSpacing(spacing)
        result = run(downstream)
        assert (result.GetDimensions(), result.GetSpacing()) == (size, spacing)
        np.testing.assert_allclose(point_array(result, "v"), points_of(result), atol=1e-12)


def test_a_long_axis_of_a_table_does_not_blur_the_ends_of_a_short_one(device):
    table = noisy(rectilinear(np.logspace(-6, -3, 4), [0, 100], [0]))
    result = probe(table, [(-0.01, 50, 0), (1e-4, 50, 0), (0.01, 50, 0)], device)
    assert list(point_array(result, "vtkValidPointMask")) == [0, 1, 0]


@pytest.mark.parametrize("method", [NEAREST, TEXTURE_UNIT, CUBIC])
def test_every_method_stops_before_nan(device, method):
    data = with_field(image((5, 5, 5)), lambda x, y, z: (np.where(x == 4, np.nan, 1), 0, 0), "f4")
    lines = trace(data, [(0.5, 2, 2)], device, Interpolation=method)
    assert 2 < points_of(lines)[-1, 0] <= 3 + 1 / 512
    assert np.isfinite(point_array(lines, "Normals")).all()


def test_cell_arrays_beside_point_arrays_on_a_periodic_axis_get_a_warning(device, messages):
    data = noisy(image((5, 2, 2)))
    add(data.GetCellData(), c=np.arange(4))
    probe(data, [(4.5, 0, 0)], device, BoundaryX=PERIODIC)
    assert "their last one is repeated" in messages()


def on_cells(axes, field):
    data = rectilinear(*axes)
    z, y, x = np.meshgrid(*(np.convolve(a, [0.5, 0.5], "valid") for a in axes[::-1]), indexing="ij")
    add(data.GetCellData(), v=np.stack(np.broadcast_arrays(*field(x, y, z)), -1).reshape(-1, 3))
    return data


def test_a_linear_field_is_exact_between_the_centres_of_uneven_cells(device):
    axis = [-1, -0.7, -0.1, 0.2, 1]
    data = on_cells([axis, axis[::-1], [0, 1]], lambda x, y, z: (-y, x, 0))
    settings = {"MaximumPropagation": 1.9 * np.pi, "MaximumError": 1e-12}
    line = trace(data, [(0.95, 0, 0.5)], device, Interpolation=CELL_CENTRES, **settings)
    assert points_of(line)[-1] == pytest.approx((0.95, 0, 0.5), abs=1e-6)


def test_between_centres_has_half_the_error_of_averaging_to_the_points(device):
    axis = np.linspace(0, 2 * np.pi, 25)
    data = on_cells([axis, axis, [0, 1]], lambda x, y, z: (2 + np.sin(x + 1), 0 * x, 0))
    middles = np.convolve(axis, [0.5, 0.5], "valid")
    averaged = with_field(
        rectilinear(axis, axis, [0, 1]),
        lambda x, y, z: (2 + np.sin(x + 1) * np.cos(middles[0]), 0, 0),
    )

    def error(data, method):  # of the time for one period, which starts in the seam's cell
        line = trace(
            data,
            [(6.2, 1, 0.5)],
            device,
            Interpolation=method,
            BoundaryX=REPEATED,
            MaximumPropagation=2 * np.pi,
        )
        return abs(point_array(line, "IntegrationTime")[-1] - 2 * np.pi / 3**0.5)

    assert error(data, CELL_CENTRES) < 0.5 * error(averaged, LINEAR)


def test_between_centres_keeps_a_cells_own_value_beside_missing_data(device):
    data = on_cells([range(6), [0, 1], [0, 1]], lambda x, y, z: (np.where(x > 4, np.nan, 1), 0, 0))
    line = trace(data, [(0, 0.5, 0.5)], device, Interpolation=CELL_CENTRES)
    assert 3.5 < points_of(line)[-1, 0] <= 4


@pytest.mark.parametrize("direction", [None, turn_about_z(30)])
def test_divergence_free_is_exact_for_a_linear_field_up_to_the_faces(device, direction):
    data = image((5, 5, 5), (1, 0.5, 1), direction=direction)
    centre = np.mean(points_of(data), axis=0)
    with_field(data, lambda x, y, z: (centre[1] - y, x - centre[0], 0.5))
    start = np.add(centre, (0.9, 0, -2))
    line = trace(data, [start], device, Interpolation=DIVERGENCE_FREE, MaximumError=1e-10)
    assert points_of(line)[-1] == pytest.approx(
        np.add(centre, (0.9 * np.cos(8), 0.9 * np.sin(8), 2)), abs=1e-5
    )
