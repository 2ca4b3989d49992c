"""GPU Smoke against exact flows, and what a plume must and must not do."""

import cudaflow
import numpy as np
import pytest

from series import at_time
from support import *


def smoke(data, device, **properties):
    return configure(cudaflow.vtkCudaSmoke(), data, Device=device, DoubleOutput=True, **properties)


def cube_of(result, name):
    return point_array(result, name).reshape(*result.GetDimensions()[::-1], -1)


@pytest.mark.parametrize(
    "size, spacing, up", [((17, 14, 23), 1, 2), ((31, 40, 1), 1e-6, 1), ((1, 29, 37), 5e3, 2)]
)
@pytest.mark.long
def test_the_defaults_on_an_empty_image_give_a_rising_plume(device, size, spacing, up):
    algorithm = smoke(image(size, [spacing] * 3), device)
    heights = []
    for time in 0, 4, 8:
        result = at_time(algorithm, time)
        density = point_array(result, "Density")
        assert 0 <= density.min() < density.max() <= 1
        heights.append(np.average(points_of(result)[:, up], weights=density))
    assert (np.diff(heights) > 0.04 * size[up] * spacing).all()
    speed = abs(point_array(result, "Velocity")).max()
    assert rms(stock_divergence(result, "Velocity")) < 1e-8 * speed / spacing


def test_the_plume_follows_up_direction_and_heavy_smoke_falls(device):
    data = image((21, 21, 1), direction=turn_about_z(30))
    for weight, sign in (0, 1), (4, -1):
        algorithm = smoke(
            data,
            device,
            UpDirection=(-2, 0, 0),
            Buoyancy=2,
            Weight=weight,
            SourceShape=SPHERE,
            SourceCenter=data.GetPoint(220),
            SourceRadius=3,
        )
        result = at_time(algorithm, 0.5)
        assert point_array(result, "Velocity")[220] @ (-sign, 0, 0) == pytest.approx(
            0.5, rel=0.2
        )  # half of g t, for a disc


def odd_even_share(velocity):
    """The energy of waves about two cells long, as a share of the whole."""
    velocity = np.squeeze(velocity)
    window = np.prod(np.meshgrid(*map(np.hanning, velocity.shape[:-1]), indexing="ij"), 0)
    power = (abs(np.fft.fftn(velocity * window[..., None], axes=range(window.ndim))) ** 2).sum(-1)
    frequencies = np.meshgrid(*map(np.fft.fftfreq, window.shape), indexing="ij")
    return power[abs(np.array(frequencies)).max(0) > 0.45].sum() / power.sum()


@pytest.mark.parametrize("ends", [OPEN, WALL])
@pytest.mark.long
def test_a_plume_from_a_sharp_source_has_no_odd_even_pattern(device, ends):
    data = image((48, 64, 1))
    x, y, _ = points_of(data).T
    add(data.GetPointData(), vent=1.0 * (abs(x - 24) < 2) * (abs(y - 16) < 2))
    algorithm = smoke(
        data, device, SourceShape=FROM_ARRAY, SourceArray="vent", BoundaryX=ends, BoundaryY=ends
    )
    for time in 1, 3, 8:
        # Left to grow, the pattern has 1e-3 to 4e-2 of the energy.
        assert odd_even_share(cube_of(at_time(algorithm, time), "Velocity")) < 1e-5


@pytest.mark.parametrize("ends, length", [(REPEATED, 2 * np.pi), (WALL, np.pi)])
@pytest.mark.parametrize("scheme", [SEMI_LAGRANGIAN, MACCORMACK])
@pytest.mark.long
def test_a_taylor_green_vortex_keeps_its_shape_and_gains_no_energy(device, scheme, ends, length):
    data = image((49, 49, 1), [length / 48] * 3)
    with_field(data, lambda x, y, z: (np.sin(x) * np.cos(y), -np.cos(x) * np.sin(y), 0))
    algorithm = smoke(
        data,
        device,
        Vectors="v",
        SourceShape=NO_SOURCE,
        Scheme=scheme,
        BoundaryX=ends,
        BoundaryY=ends,
        EndTime=2,
        NumberOfTimeSteps=41,
    )
    frames = np.array([cube_of(at_time(algorithm, t), "Velocity")[0] for t in frames_of(algorithm)])
    weights = np.r_[0.5, np.ones(47), 0.5]
    products = np.einsum("pyxc,qyxc,y,x->pq", frames, frames, weights, weights)
    energies = products.diagonal()
    assert (np.diff(energies) < 0).all()
    assert energies[-1] > (0.9 if scheme == MACCORMACK else 0.7) * energies[0]
    assert products[0, -1] / np.sqrt(energies[0] * energies[-1]) > 0.999


def test_viscosity_cooling_and_decay_match_their_closed_forms(device):
    data = with_field(image((3, 64, 1), [2 * np.pi / 64] * 3), lambda x, y, z: (np.sin(y), 0, 0))
    add(data.GetPointData(), all=np.ones(3 * 64))
    algorithm = smoke(
        data,
        device,
        Vectors="v",
        Buoyancy=0,
        Viscosity=0.2,
        Cooling=0.5,
        Decay=0.1,
        SourceShape=FROM_ARRAY,
        SourceArray="all",
        ContinuousSource=False,
        BoundaryX=PERIODIC,
        BoundaryY=PERIODIC,
    )
    result = at_time(algorithm, 2)
    np.testing.assert_allclose(
        point_array(result, "Velocity"), np.exp(-0.4) * point_array(data, "v"), atol=3e-4
    )
    np.testing.assert_allclose(point_array(result, "Temperature"), np.exp(-1), rtol=1e-12)
    np.testing.assert_allclose(point_array(result, "Density"), np.exp(-0.2), rtol=1e-12)


@pytest.mark.parametrize("ends", [OPEN, WALL])
@pytest.mark.long
def test_a_thousand_steps_round_a_sphere(device, ends):
    data = image((15, 14, 21))
    solid = np.linalg.norm(points_of(data) - (7, 6.5, 11), axis=1) < 3
    add(data.GetPointData(), fluid=(~solid).astype("u1"))
    algorithm = smoke(
        data,
        device,
        Mask="fluid",
        TimeStep=0.2,
        EndTime=200,
        Cooling=0.1,
        BoundaryX=ends,
        BoundaryY=ends,
        BoundaryZ=ends,
    )
    result = at_time(algorithm, 200)
    velocity, density = point_array(result, "Velocity"), point_array(result, "Density")
    assert figure(result, "Steps") == 1000
    assert 1 < abs(velocity).max() < np.sqrt(2 * 2 * 20)  # free rise through the whole box
    assert not velocity[solid].any()
    assert not density[solid].any()
    assert density[points_of(data)[:, 2] > 16].max() > 0.05
    before, after = figure(result, "StepDivergenceBefore"), figure(result, "StepDivergenceAfter")
    # The solver's norm weighs faces less.
    assert len(after) == 1001
    assert (after <= 2e-6 * before).all()
    assert rms(stock_divergence(result, "Velocity")) == pytest.approx(after[-1], rel=1e-3)


@pytest.mark.long
def test_a_wind_goes_on_blowing_in_and_each_solve_starts_from_the_last(device):
    data = with_field(image((40, 21, 1)), lambda x, y, z: (1, 0, 0))
    add(data.GetPointData(), fluid=np.linalg.norm(points_of(data) - (12, 10, 0), axis=1) - 2)
    algorithm = smoke(
        data,
        device,
        Vectors="v",
        Mask="fluid",
        SourceShape=NO_SOURCE,
        Viscosity=0.5,
        EndTime=300,
        NumberOfTimeSteps=2,
        TimeStep=0.5,
    )
    result = at_time(algorithm, 300)
    assert cube_of(result, "Velocity")[0, :, 0, 0].mean() > 0.7
    iterations = figure(result, "StepIterations")
    assert iterations[-1] < iterations[0] / 2  # the flow has become steady


def test_playing_goes_on_and_a_frame_is_the_same_however_it_is_reached(device):
    played, jumped = (smoke(image((12, 9, 16)), device, NumberOfTimeSteps=11) for _ in range(2))
    frames = [point_array(at_time(played, time), "Velocity") for time in range(6)]
    for time in 5, 2, 2.5, 4:
        np.testing.assert_array_equal(
            point_array(at_time(jumped, time), "Velocity"), frames[int(time)]
        )
    reports = []
    for algorithm in played, smoke(image((12, 9, 16)), device, NumberOfTimeSteps=11):
        reports.append([])
        algorithm.AddObserver("ProgressEvent", lambda *_: reports[-1].append(1))
        at_time(algorithm, 6)
    assert 3 * len(reports[0]) < len(reports[1])  # each iteration reports


@pytest.mark.parametrize("size", [(1, 1, 1), (2, 2, 2), (7, 1, 1), (3, 2, 5)])
@pytest.mark.parametrize("ends", [OPEN, WALL, PERIODIC, REPEATED])
def test_any_size_runs(device, size, ends):
    algorithm = smoke(image(size), device, BoundaryX=ends, BoundaryY=ends, BoundaryZ=ends)
    assert np.isfinite(point_array(at_time(algorithm, 1), "Velocity")).all()


@pytest.mark.parametrize(
    "properties, cause",
    [
        ({"Buoyancy": np.inf}, "must be finite"),
        ({"Buoyancy": 1e300, "TimeStep": 1}, "overflowed"),
        ({"Buoyancy": 1e30}, "One frame would take"),
        ({"Viscosity": -1}, "Viscosity must be 0 or more"),
        ({"EndTime": 0}, "after the start"),
        ({"MaximumIterations": 1}, "did not converge"),
        ({"Vectors": "gone"}, '"gone" chosen under Vectors'),
    ],
    ids=str,
)
def test_bad_settings_are_named(device, messages, properties, cause):
    at_time(smoke(image((9, 9, 9)), device, **properties), 1)
    assert cause in messages()
