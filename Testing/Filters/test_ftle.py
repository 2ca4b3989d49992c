"""The finite-time Lyapunov exponent, against closed forms and SciPy."""

import cudaflow
import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.linalg import expm

from series import Series, at_time, connect
from support import *


def ftle(data, device, **properties):
    return run(
        cudaflow.vtkCudaFTLE(),
        data,
        Device=device,
        **{"SamplingDimensions": (21, 21, 5)} | properties,
    )


def box(depth=5, **geometry):
    return image((9, 9, depth), start=(-4, -4, -(depth // 2)), **geometry)


@pytest.mark.parametrize("time", [1, -1])
@pytest.mark.parametrize("depth", [1, 5])
def test_a_saddle_has_1_and_those_that_leave_make_no_ridge(device, depth, time):
    result = ftle(
        with_field(box(depth), lambda x, y, z: (x, -y, 0)),
        device,
        IntegrationTime=time,
        TimeStep=0.02,
    )
    assert result.GetDimensions() == (21, 21, depth)
    start = points_of(result)
    stays = abs(start[:, int(time < 0)]) * np.e < 4
    np.testing.assert_array_equal(point_array(result, "vtkValidPointMask"), stays)
    np.testing.assert_array_equal(point_array(result, "ReasonForTermination"), ~stays)
    np.testing.assert_allclose(point_array(result, "FTLE"), np.where(stays, 1, np.nan), atol=1e-7)
    ends = start * np.exp([time, -time, 0])
    np.testing.assert_allclose(point_array(result, "FlowMap")[stays], ends[stays], atol=1e-7)


def test_a_rigid_rotation_has_0(device):
    data = with_field(box(direction=turn_about_z(30)), lambda x, y, z: (-y, x, 0))
    result = ftle(data, device, IntegrationTime=7, TimeStep=0.02)
    inner = (
        np.linalg.norm(points_of(result)[:, :2], axis=1) < 3.5
    )  # so that no neighbour grazes a face
    assert inner.sum() > 1000
    np.testing.assert_allclose(point_array(result, "FTLE")[inner], 0, atol=1e-7)


@pytest.mark.parametrize("size", [(5, 5, 5), (5, 5, 1), (1, 5, 1)])
def test_a_slice_has_the_deformation_in_three_dimensions(device, size):
    matrix = np.array([[0.1, 0.3, 0.9], [-0.4, -0.6, 0.2], [0.3, 0.5, 0.5]])
    data = with_field(box(9), lambda x, y, z: matrix @ [x, y, z])
    region = {"UseInputBounds": False, "SamplingBounds": (-1, 0.5, -0.5, 1, 0, 0.6)}
    result = ftle(data, device, SamplingDimensions=size, TimeStep=0.02, **region)
    assert result.GetCenter() == pytest.approx((-0.25, 0.25, 0.3))
    stretch = np.linalg.norm(expm(matrix), 2)
    np.testing.assert_allclose(point_array(result, "FTLE"), np.log(stretch), atol=1e-7)


@pytest.mark.long
def test_a_periodic_seam_leaves_no_mark(device):
    data = with_field(
        image((64, 64, 1), [np.pi / 32] * 3), lambda x, y, z: (2 + np.sin(y), 1e-9, 0)
    )
    periodic = {"BoundaryX": PERIODIC, "BoundaryY": PERIODIC, "Interpolation": CUBIC}
    result = ftle(data, device, IntegrationTime=5, SamplingDimensions=(7, 401, 1), **periodic)
    shear = abs(5 * np.cos(points_of(result)[:, 1]))
    np.testing.assert_allclose(point_array(result, "FTLE"), np.arcsinh(shear / 2) / 5, atol=1e-3)


def test_missing_data_is_marked_and_makes_no_ridge(device):
    data = with_field(box(1), lambda x, y, z: (np.where((x == 1) & (y == 0), np.nan, 0.5), 0, 0))
    result = ftle(data, device, SamplingDimensions=(41, 41, 1))
    exponent = point_array(result, "FTLE")
    assert np.isnan(exponent[point_array(result, "ReasonForTermination") == 7]).sum() > 50
    assert np.nanmax(abs(exponent)) < 1e-7  # a double eigenvalue is good to the root of rounding


@pytest.mark.parametrize("start, duration", [(0, 10), (13.2, -8)])
@pytest.mark.long
def test_the_double_gyre_is_scipys(device, start, duration):
    def gyre(time, state):
        x, y = state.reshape(2, -1)
        a = 0.25 * np.sin(2 * np.pi * time / 10)
        f, slope = a * x * x + (1 - 2 * a) * x, 2 * a * x + 1 - 2 * a
        u, v = -np.sin(np.pi * f) * np.cos(np.pi * y), np.cos(np.pi * f) * np.sin(np.pi * y) * slope
        return 0.1 * np.pi * np.concatenate([u, v])

    flow = configure(
        cudaflow.vtkCudaAnalyticFlow(),
        Flow=3,
        Dimensions=(81, 41, 1),
        NumberOfTimeSteps=401,
        Device=CPU,
    )
    measure = configure(
        cudaflow.vtkCudaFTLE(),
        IntegrationTime=duration,
        SamplingDimensions=(41, 21, 9),
        Interpolation=CUBIC,
        Device=device,
    )
    result = at_time(connect(measure, flow), start)

    seeds = points_of(result)[:, :2].T
    ends = solve_ivp(gyre, (start, start + duration), seeds.ravel(), rtol=1e-9, atol=1e-9).y[:, -1]
    jacobian = np.array([np.gradient(part, 0.05) for part in ends.reshape(2, 21, 41)])
    expected = np.log(np.linalg.norm(jacobian, 2, axis=(0, 1))).ravel() / abs(duration)
    # The flow is linear in time between steps 0.05 apart, and the ridges multiply that error.
    error = abs(point_array(result, "FTLE") - expected)
    assert np.median(error) < 1e-4
    assert error.max() < 0.02 * expected.max()


@pytest.mark.parametrize(
    "properties, cause",
    [
        ({"IntegrationTime": 0}, "must not be 0"),
        ({"IntegrationTime": np.nan}, "must be finite"),
        ({"IntegrationTime": -2}, "from time 1 to -1, but the data runs from 0 to 2"),
        ({"SamplingDimensions": (0, 5, 5)}, "at least 1"),
        ({"SamplingDimensions": [100_000] * 3}, "PiB of memory"),
        ({"UseInputBounds": False, "SamplingBounds": (0, 1, 0, 1, 1, 1)}, "For a slice"),
        ({"UseInputBounds": False, "SamplingBounds": (9, 10, 0, 1, 0, 1)}, "None of the 125"),
    ],
)
def test_what_is_wrong_is_named(device, messages, properties, cause):
    source = Series([0, 2], lambda _: with_field(box(), lambda x, y, z: (1, 0, 0)))
    measure = configure(cudaflow.vtkCudaFTLE(), Device=device, SamplingDimensions=(5, 5, 5))
    at_time(connect(configure(measure, **properties), source), 1)
    assert cause in messages()


def test_a_sink_gives_no_infinite_exponent(device):
    # Below y = -1 all falls into one point, to the last bit. Above y = 0 all only moves along x.
    data = with_field(box(1), lambda x, y, z: (1 - x, np.where(y < 0, -2 - y, 0), 0))
    result = ftle(data, device, IntegrationTime=60)
    valid, exponent = point_array(result, "vtkValidPointMask") == 1, point_array(result, "FTLE")
    y = points_of(result)[:, 1]
    np.testing.assert_allclose(exponent[y > 0.5], 0, atol=1e-12)
    assert not valid[y < -1.5].all()
    np.testing.assert_array_equal(np.isfinite(exponent), valid)
    assert not np.isinf(exponent).any()
