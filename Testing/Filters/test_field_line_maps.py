"""The Poincaré map and the field line map, against formulas."""

import cudaflow
import numpy as np
import pytest

from meshes import composite, curvilinear
from support import *

MAJOR = 3
RADII = np.array([0.1, 0.3, 0.5, 0.8])


def tokamak(q):
    def field(r, _, z):
        safety = q((r - MAJOR) ** 2 + z**2)
        return -z / (safety * r), MAJOR / r, (r - MAJOR) / (safety * r)

    return field


def usual_q(square):
    return 1.2 + 2 * square


def iota(q, radii=RADII):
    return np.sqrt(MAJOR**2 - radii**2) / (q(radii**2) * MAJOR)


def cylinder(q=usual_q, points=65, angles=None):
    angles = np.arange(8) * np.pi / 4 if angles is None else angles
    grid = rectilinear(np.linspace(2, 4, points), angles, np.linspace(-1, 1, points))
    return with_field(grid, tokamak(q))


def poincare(data, seeds, device, **properties):
    return run(cudaflow.vtkCudaPoincareMap(), data, cloud(seeds), Device=device, **properties)


def by_seed(result, name):
    _, firsts = np.unique(point_array(result, "SeedIds"), return_index=True)
    return point_array(result, name)[firsts]


def minor_radii(points):
    return np.hypot(points[:, 0] - MAJOR, points[:, 2])


SEEDS = [(MAJOR + radius, 0, 0) for radius in RADII]


@pytest.mark.parametrize("q", [usual_q, lambda square: 0.3 + square], ids=["below 1", "above 1"])
def test_a_tokamak_has_its_surfaces_and_its_rotational_transform(device, q):
    result = poincare(
        cylinder(q), SEEDS, device, Coordinates=4, Interpolation=CUBIC, NumberOfCrossings=60
    )
    points = points_of(result)
    assert result.GetNumberOfVerts() == 240
    np.testing.assert_array_equal(point_array(result, "Crossing"), np.tile(np.arange(1, 61), 4))
    assert np.abs(points[:, 1]).max() < 1e-12
    np.testing.assert_allclose(minor_radii(points), np.repeat(RADII, 60), atol=5e-4)
    np.testing.assert_allclose(by_seed(result, "RotationalTransform"), iota(q), rtol=1e-3)
    assert figure(result, "MagneticAxis") == pytest.approx([MAJOR, 0, 0], abs=1e-3)


def test_one_period_of_a_field_gives_the_transform_of_a_whole_turn(device):
    data = cylinder(angles=np.linspace(0, 2 * np.pi / 5, 4))
    result = poincare(data, SEEDS, device, Coordinates=4, BoundaryY=REPEATED)
    np.testing.assert_allclose(by_seed(result, "RotationalTransform"), iota(usual_q), rtol=3e-3)


def test_an_axisymmetric_equilibrium_needs_only_one_plane(device):
    data = cylinder(angles=[0])
    result = poincare(data, [*SEEDS, (MAJOR, 0, 0)], device, Coordinates=4)
    transforms = by_seed(result, "RotationalTransform")
    np.testing.assert_allclose(transforms, [*iota(usual_q), np.nan], rtol=3e-3)
    ring = trace(
        data, [(MAJOR, 1, 0)], device, Coordinates=4, BoundaryY=PERIODIC, MaximumPropagation=30
    )
    assert points_of(ring)[-1] == pytest.approx((MAJOR, 11, 0))
    assert point_array(ring, "v")[:, 1] == pytest.approx(1)


def test_a_line_along_the_plane_has_no_crossings(messages):
    data = spinning(image((3, 3, 3)))
    result = poincare(data, [(1.5, 1, 1)], CPU, PlaneNormal=(0, 0, 1), MaximumNumberOfSteps=500)
    assert result.GetNumberOfPoints() == 0
    assert "No line crosses the plane" in messages()


def test_the_analytic_tokamak_has_two_islands_where_the_transform_is_a_half(device):
    def section(perturbation, seeds):
        data = analytic(Flow=4, Dimensions=(129, 129, 33), Perturbation=perturbation)
        return poincare(data, seeds, device, Interpolation=CUBIC, NumberOfCrossings=80)

    plain = section(0, SEEDS)
    assert points_of(plain)[:, 0].min() > 2  # the far side is crossed the other way
    np.testing.assert_allclose(by_seed(plain, "RotationalTransform"), iota(usual_q), rtol=1e-3)
    islands = section(0.002, [*SEEDS, (MAJOR + 0.58, 0, 0), (MAJOR + 0.65, 0, 0)])
    assert by_seed(islands, "RotationalTransform")[-2:] == pytest.approx(0.5, abs=2e-3)
    assert abs(iota(usual_q, np.array([0.58, 0.65])) - 0.5).min() > 0.02


def screw(x, y, _):
    return -0.7 * y, 0.7 * x, 1


def test_crossings_have_the_integrators_order(device):
    data = with_field(image((5, 5, 3), (1, 1, 2), (-2, -2, 0)), screw)

    def miss(step):  # the field is linear, so only the integrator errs
        settings = {
            "IntegratorType": RK4,
            "IntegrationStepUnit": LENGTH,
            "InitialIntegrationStep": step,
        }
        result = poincare(
            data,
            [(1, 0, 0)],
            device,
            BoundaryZ=REPEATED,
            PlaneNormal=(0, 0, 1),
            PlaneOrigin=(0, 0, 1),
            NumberOfCrossings=20,
            **settings,
        )
        angles = 0.7 * (1 + 4 * np.arange(20))
        assert by_seed(result, "RotationalTransform") == pytest.approx(2.8 / (2 * np.pi), rel=1e-3)
        return np.abs(
            points_of(result) - np.stack([np.cos(angles), np.sin(angles), 1 + 0 * angles], 1)
        ).max()

    assert miss(0.1) < 1e-5  # a chord would miss by 4e-4
    assert miss(0.2) / miss(0.1) > 12


def spinning(data):
    return with_field(data, lambda x, y, z: (1 - y, x - 1, 0))


@pytest.mark.parametrize(
    "settings, sides",
    [
        ({}, [1.5] * 4),
        ({"CrossingDirection": 2}, [0.5] * 4),
        ({"CrossingDirection": 3}, [0.5, 1.5] * 2),
        ({"CrossingDirection": 3, "HalfPlane": (-1, 0, 0)}, [0.5] * 4),
    ],
)
def test_directions_and_half_planes_on_grids_blocks_and_meshes(device, settings, sides):
    grid = spinning(image((3, 3, 3)))
    blocks = composite(*(crop(grid, (i, i + 1, 0, 2, 0, 2)) for i in range(2)))
    for data in grid, blocks, spinning(curvilinear((3, 3, 3))):
        result = poincare(
            data, [(1.5, 1, 1)], device, PlaneOrigin=(1, 1, 0), NumberOfCrossings=4, **settings
        )
        np.testing.assert_allclose(points_of(result), [(x, 1, 1) for x in sides], atol=1e-4)


def test_a_line_that_never_crosses_ends_and_is_explained(device, messages):
    result = poincare(
        spinning(image((3, 3, 3))),
        [(1.5, 1, 1)],
        device,
        MaximumNumberOfSteps=500,
        NumberOfCrossings=1000,
    )
    assert result.GetNumberOfPoints() == 0
    assert 500 <= figure(result, "Steps") < 600
    assert "No line crosses the plane" in messages()


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"PlaneNormal": (0, 0, 0)}, "Plane Normal must not be zero"),
        ({"PlaneNormal": (1, 1, 0), "Coordinates": 4}, "periodic along Y"),
        ({"NumberOfCrossings": 0}, "Number Of Crossings must lie between"),
    ],
)
def test_a_bad_plane_is_refused(messages, settings, words):
    assert poincare(cylinder(points=5), SEEDS, CPU, **settings).GetNumberOfPoints() == 0
    assert words in messages()


def equilibrium():
    """The stencil's own curl of a poloidal flux with no symmetry, in cylindrical coordinates."""
    data, h = rectilinear(np.linspace(2, 4, 33), [0], np.linspace(-1, 1, 33)), 1 / 16

    def flux(r, z):
        x = r - MAJOR
        return np.exp(x / 2 + z / 3) * (x * x + x * z + 2 * z * z + np.sin(3 * x) * z * z)

    def field(r, _, z):
        return np.array(
            [flux(r, z - h) - flux(r, z + h), 6 * h + 0 * r, flux(r + h, z) - flux(r - h, z)]
        ) / (2 * h * r)

    return with_field(data, field)


def drift(method, device, turns):
    """Of the line's distance from the axis, after so many poloidal turns."""
    settings = {"PlaneNormal": (0, 0, 1), "Coordinates": 4, "MaximumError": 1e-10}
    result = poincare(
        equilibrium(),
        [(3.4, 0, 0)],
        device,
        Interpolation=method,
        NumberOfCrossings=turns,
        **settings,
    )
    return abs(points_of(result)[-1, 0] - 3.4)


def test_divergence_free_keeps_lines_on_their_surfaces(device):
    assert drift(DIVERGENCE_FREE, device, 100) < 1e-5 < 1e-3 < drift(LINEAR, device, 100)


def test_both_maps_are_the_same_on_every_device(gpu):
    both = [poincare(cylinder(), SEEDS, d, Coordinates=4, NumberOfCrossings=20) for d in (CPU, gpu)]
    np.testing.assert_allclose(*map(points_of, both), atol=1e-12)
    data = analytic(Flow=5, Dimensions=(30, 30, 30))
    both = [line_map(data, scatter(data, 500), d) for d in (CPU, gpu)]
    for name in "ForwardEnd", "Length", "Topology", "SquashingFactor", "Twist":
        np.testing.assert_allclose(*(point_array(one, name) for one in both), rtol=1e-8, atol=1e-12)


def line_map(data, seeds, device, **properties):
    seeds = seeds if hasattr(seeds, "GetClassName") else cloud(seeds)
    return run(cudaflow.vtkCudaFieldLineMap(), data, seeds, Device=device, **properties)


def box(field, height=2):
    return with_field(image((9, 9, 9), (0.5, 0.5, height / 8), (-2, -2, 0)), field)


@pytest.mark.parametrize("k", [0.5, 3, 60])
def test_a_hyperbolic_flux_tube_has_its_squashing_factor(device, k):
    seeds = [(0, 0, 0), (0, 0, 0.7), (np.exp(-2 * k), np.exp(-2 * k), 1)]
    step = {"IntegratorType": RK4, "InitialIntegrationStep": 0.1 / k}
    result = line_map(box(lambda x, y, _: (k * x, -k * y, 1)), seeds, device, **step)
    assert point_array(result, "SquashingFactor") == pytest.approx(2 * np.cosh(4 * k), rel=1e-4)
    assert list(point_array(result, "Topology")) == [2, 2, 2]
    np.testing.assert_allclose(
        point_array(result, "ForwardEnd")[2], (np.exp(-k), np.exp(-3 * k), 2), atol=1e-6
    )
    np.testing.assert_allclose(
        point_array(result, "BackwardEnd")[2], (np.exp(-3 * k), np.exp(-k), 0), atol=1e-6
    )
    assert point_array(result, "Length")[:2] == pytest.approx(2)


def test_a_linear_null_has_its_squashing_factor(device):
    """B = (x, 2y, -3z) takes (x, y) on top to (y / x², z = x³) on the side x = 1."""
    data = with_field(
        image((9, 9, 9), [0.25] * 3, (-1, -1, -1)), lambda x, y, z: (x, 2 * y, -3 * z)
    )
    x, y = np.array([0.5, 0.2, 0.05]), np.array([0.1, 0.01, 0.001])
    result = line_map(data, np.stack([x, y, 1 + 0 * x], 1), device)
    exact = ((2 * y / x**3) ** 2 + 1 / x**4 + (3 * x**2) ** 2) / 3
    np.testing.assert_allclose(point_array(result, "SquashingFactor"), exact, rtol=2e-3)
    assert list(point_array(result, "Topology")) == [3, 3, 3]


def test_a_uniform_twist_on_the_seeds_own_mesh(device):
    seeds = image((3, 3, 1), (0.5, 0.5, 1), (-0.5, -0.5, 1))
    add(seeds.GetPointData(), own=np.arange(9))
    result = line_map(box(screw), seeds, device, MaximumIntegrationStep=0.1)
    assert (result.GetClassName(), result.GetExtent()) == ("vtkImageData", seeds.GetExtent())
    assert (names(seeds.GetPointData()), names(result.GetPointData())[0]) == (["own"], "own")
    assert point_array(result, "SquashingFactor") == pytest.approx(2, rel=1e-5)
    square = 1 + 0.49 * (points_of(seeds)[:, :2] ** 2).sum(1)
    assert point_array(result, "Twist") == pytest.approx(
        1.4 / (2 * np.pi) / np.sqrt(square), rel=1e-4
    )
    assert point_array(result, "Length") == pytest.approx(2 * np.sqrt(square), rel=1e-5)


def test_a_dipoles_lines_are_closed_or_open_in_spherical_coordinates(device):
    grid = rectilinear(
        np.linspace(1, 2.5, 61), np.linspace(0, np.pi, 121), np.arange(16) * np.pi / 8
    )
    data = with_field(grid, lambda r, t, _: (2 * np.cos(t) / r**3, np.sin(t) / r**3, 0))
    feet = np.array([0.3, 0.5, 0.9, 1.2])
    result = line_map(data, [(1, t, 2) for t in feet], device, Coordinates=3, Interpolation=CUBIC)
    assert list(point_array(result, "Topology")) == [2, 2, 1, 1]
    tops = np.arcsin(np.sqrt(2.5) * np.sin(feet[:2]))
    assert point_array(result, "ForwardEnd")[:, 1] == pytest.approx(
        [*tops, *(np.pi - feet[2:])], abs=1e-4
    )
    ratio = np.cos(feet[:2]) / np.cos(tops)  # of the stretches along the two angles
    assert point_array(result, "SquashingFactor") == pytest.approx(
        [*(ratio + 1 / ratio), 2, 2], rel=2e-3
    )
    assert point_array(result, "Twist") == pytest.approx(0, abs=1e-4)


def test_high_loops_of_a_symmetric_field_are_not_squashed(device):
    seeds = np.random.default_rng(0).uniform((0.45, -0.1, 0), (0.6, 0.1, 0), (300, 3))
    result = line_map(analytic(Flow=5), seeds, device)
    closed = point_array(result, "Topology") == 1
    assert closed.sum() > 100
    assert point_array(result, "SquashingFactor")[closed] == pytest.approx(2, rel=0.03)


def test_lines_that_do_not_end_and_seeds_outside_have_no_squashing_factor(device):
    data = box(lambda x, y, _: (-y, x, 0))
    result = line_map(
        data, composite(cloud([(1, 0, 1)]), cloud([(9, 9, 9)])), device, MaximumNumberOfSteps=99
    )
    for block, has_line in (result.GetBlock(0), True), (result.GetBlock(1), False):
        assert point_array(block, "Topology") == 0
        assert np.isnan(point_array(block, "SquashingFactor"))
        assert np.isfinite(point_array(block, "Length")) == has_line


def test_a_mesh_and_a_flat_grid_are_refused(messages):
    line_map(spinning(curvilinear((3, 3, 3))), [(1, 1, 1)], CPU)
    assert "Put GPU Resample To Image first" in messages()
    line_map(spinning(image((3, 3, 1))), [(1, 1, 0)], CPU)
    assert "use End Points Only" in messages()
