"""The decomposition against manufactured parts and the reference projection."""

import cudaflow
import numpy as np
import pytest

from support import *

PARTS = ["CurlFree", "DivergenceFree", "Harmonic"]


def decompose(data, device, **properties):
    algorithm = cudaflow.vtkCudaHelmholtzDecomposition()
    return run(algorithm, data, Device=device, Tolerance=1e-12, **properties)


def trapezoid_weights(size):
    x, y, z = (np.r_[0.5, np.ones(n - 2), 0.5] if n > 1 else np.ones(1) for n in size)
    return (z[:, None, None] * y[:, None] * x).ravel()


def manufactured(points, flat):
    """On the unit box: a potential that is 0 on the faces, its gradient, a vortex that never
    crosses them, and the gradient of a harmonic function."""
    x, y, z = points.T
    sx, sy, sz = np.sin(np.pi * points.T)
    cx, cy, cz = np.cos(np.pi * points.T)
    if flat:
        sz, cz = 1 + 0 * z, 0 * z
    potential = np.exp(x) * sx * sy * sz / 3
    gradient = (
        np.exp(x)
        * np.array([(sx + np.pi * cx) * sy * sz, np.pi * sx * cy * sz, np.pi * sx * sy * cz])
        / 3
    )
    vortex = (1 + z * z) * np.array([sx * cy, -cx * sy, 0 * z])
    through = np.exp(x) * np.array([np.cos(y), -np.sin(y), 0 * z]) / 2
    return potential, [gradient.T, vortex.T, through.T]


@pytest.mark.parametrize("flat, sizes", [(True, (33, 65)), (True, (32, 63)), (False, (17, 33))])
@pytest.mark.long
def test_manufactured_parts_and_the_potential_come_back_at_second_order(device, flat, sizes):
    errors = []
    for n in sizes:
        data = image((n, n, 1 if flat else n), [1 / (n - 1)] * 3)
        potential, parts = manufactured(points_of(data), flat)
        add(data.GetPointData(), v=sum(parts))
        result = decompose(data, device)
        potential -= np.average(potential, weights=trapezoid_weights(data.GetDimensions()))
        exact = dict(zip(PARTS, parts), Potential=potential)
        errors.append([rms(point_array(result, name) - exact[name]) for name in exact])
    assert np.log2(np.divide(*errors)).min() > 1.9
    assert max(errors[1]) < 5e-3


@pytest.mark.parametrize("outside", [MISSING, SOLID])
@pytest.mark.parametrize(
    "size, ends", [((9, 8, 7), OPEN), ((13, 10, 1), OPEN), ((8, 7, 6), PERIODIC)]
)
def test_the_parts_are_the_references_sum_to_the_input_and_are_orthogonal(
    oracle, device, size, ends, outside
):
    rng, spacing = np.random.default_rng(3), (0.7, 1, 2.5)
    v, masked = rng.normal(size=(*size, 3)), rng.random(size) < 0.08
    v[0, 0, 0] = v[4, 4, 0] = np.nan
    data = image(size, spacing)
    add(data.GetPointData(), v=to_vtk_order(v), mask=to_vtk_order(~masked).astype("u1"))
    result = decompose(data, device, Mask="mask", OutsideMask=outside, BoundaryY=ends)
    parts = np.array([point_array(result, name) for name in PARTS])

    v[masked] = np.nan if outside == MISSING else 0

    def projected(face, solid):
        return oracle.project(v, spacing, [face, face if ends == OPEN else "periodic", face], solid)

    solid, missing = masked & (outside == SOLID), np.isnan(v).any(-1)
    open_, walled = projected("open", solid), projected("wall", solid | missing)
    walled[missing] = np.nan
    expected = [to_vtk_order(part) for part in (v - open_, walled, open_ - walled)]
    np.testing.assert_allclose(parts, expected, atol=1e-9)
    np.testing.assert_allclose(
        parts.sum(0)[np.isfinite(parts[0])], to_vtk_order(v)[np.isfinite(parts[0])], atol=1e-13
    )
    fluid = to_vtk_order(~masked & np.isfinite(v).all(-1))
    assert (np.isfinite(point_array(result, "Potential")) == fluid).all()
    if ends == OPEN:
        products = np.einsum(
            "pic,qic,i->pq", parts[:, fluid], parts[:, fluid], trapezoid_weights(size)[fluid]
        )
        shares = np.diag(figure(result, "EnergyShares"))
        np.testing.assert_allclose(products / products.trace(), shares, atol=1e-10)


GRIDS = {
    "rotated": lambda: image((9, 8, 1), (0.7, -1, 1), direction=turn_about_z(30)),
    "stretched": lambda: rectilinear(
        np.cumsum(1.3 ** np.arange(9)), [5, 4, 3.3, 1, 0], [0, 1, 3, 4]
    ),
    "tiny": lambda: image((7, 6, 5), [1e-9] * 3),
}


@pytest.mark.parametrize("kind", GRIDS)
def test_a_uniform_flow_is_harmonic_and_between_walls_it_is_a_gradient(device, kind):
    wind = np.array([3e-20, -2e-20, 0])
    data = with_field(GRIDS[kind](), lambda x, y, z: wind)
    np.testing.assert_allclose(
        figure(decompose(data, device), "EnergyShares"), [0, 0, 1], atol=1e-12
    )
    result = decompose(data, device, BoundaryX=WALL, BoundaryY=WALL, BoundaryZ=WALL)
    expected = points_of(data) @ wind
    assert np.ptp(point_array(result, "Potential") - expected) < 1e-9 * np.ptp(expected)


def test_a_fluid_at_rest_has_no_energy_to_share(device):
    result = decompose(with_field(image((4, 4, 4)), lambda x, y, z: (0, 0, 0)), device)
    assert not figure(result, "EnergyShares").any()
    assert not point_array(result, "Potential").any()


@pytest.mark.parametrize("normal", range(3))
def test_a_flat_grid_has_a_stream_function_of_second_order(device, normal):
    first, second = (normal + 1) % 3, (normal + 2) % 3

    def error(n):
        data = image([1 if a == normal else n + 1 for a in range(3)], [1 / n] * 3)
        s, t = np.pi * points_of(data)[:, [first, second]].T
        vectors = np.zeros((3, len(s)))
        vectors[first], vectors[second] = 1 - np.sin(s) * np.cos(t), np.cos(s) * np.sin(t)
        result = decompose(with_field(data, lambda *_: vectors), device)
        exact = (np.sin(s) * np.sin(t) - 4 / np.pi**2) / np.pi
        return np.abs(point_array(result, "StreamFunction") - exact).max()

    assert error(32) < min(1e-3, error(16) / 3.5)
    assert "StreamFunction" not in names(
        decompose(analytic(Dimensions=[5] * 3), device).GetPointData()
    )
