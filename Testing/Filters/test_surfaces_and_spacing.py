"""Stream surfaces and evenly spaced streamlines."""

import cudaflow
import numpy as np
import pytest
from scipy.spatial import cKDTree
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkConnectivityFilter
from vtkmodules.vtkFiltersSources import vtkRegularPolygonSource, vtkSphereSource

from meshes import box_of, mixed
from support import *


def sweep(data, curve, device, **properties):
    curve = curve if hasattr(curve, "GetClassName") else cloud(curve)
    defaults = {"IntegrationDirection": FORWARD, "MaximumPropagation": 100}
    return run(cudaflow.vtkCudaStreamSurface(), data, curve, Device=device, **defaults | properties)


def corners_of(surface):
    return points_of(surface)[
        vtk_to_numpy(surface.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    ]


def areas_of(surface):
    """As vectors."""
    a, b, c = np.swapaxes(corners_of(surface), 0, 1)
    return np.cross(b - a, c - a) / 2


def least_angles(surface):
    edges = np.sort(
        np.linalg.norm(corners_of(surface) - np.roll(corners_of(surface), 1, 1), axis=2)
    )
    return np.degrees(
        np.arcsin(2 * np.linalg.norm(areas_of(surface), axis=1) / edges[:, 1] / edges[:, 2])
    )


def cube(field):
    return with_field(image((17, 17, 17), [0.25] * 3, [-2] * 3), field)


@pytest.mark.parametrize("direction, halves", [(FORWARD, 1), (BOTH, 2)])
def test_a_radial_segment_sweeps_its_part_of_an_annulus(device, direction, halves):
    data = cube(lambda x, y, z: (-y, x, 0))
    surface = sweep(
        data, [(1, 0, 0), (1.8, 0, 0)], device, MaximumPropagation=3, IntegrationDirection=direction
    )
    areas, (x, y, _) = areas_of(surface)[:, 2], points_of(surface).T
    assert (areas > 0).all()
    assert areas.sum() == pytest.approx(0.8 * 3 * halves, rel=0.01)
    assert np.percentile(least_angles(surface), 5) > 25
    np.testing.assert_allclose(
        np.hypot(x, y), 1 + 0.8 * point_array(surface, "SeedParameter"), atol=1e-4
    )
    np.testing.assert_allclose(np.arctan2(y, x), point_array(surface, "IntegrationTime"), atol=1e-4)
    np.testing.assert_allclose(point_array(surface, "v")[:, 0], -y, atol=1e-6)


@pytest.mark.parametrize("sense, start", [(1, 0.2), (-1, 1.9)])
def test_a_cone_is_refined_as_it_widens_and_coarsened_as_it_narrows(device, sense, start):
    ring = run(
        vtkRegularPolygonSource(),
        NumberOfSides=500,
        Radius=start,
        Center=(0, 0, start),
        GeneratePolygon=False,
    )
    data = cube(lambda x, y, z: (sense * x, sense * y, sense * z))
    surface = sweep(data, ring, device, MaximumPropagation=1.7 * 2**0.5, EdgeLength=0.06)
    x, y, z = points_of(surface).T
    assert np.abs(np.hypot(x, y) - z).max() < 0.01
    area = np.linalg.norm(areas_of(surface), axis=1)
    assert area.sum() == pytest.approx(np.pi * 2**0.5 * (1.9**2 - 0.2**2), rel=0.02)
    assert np.percentile(least_angles(surface), 5) > 20
    assert 0.4 < np.median(area[corners_of(surface)[:, 0, 2] < 0.5]) / np.median(area) < 2


def test_a_surface_tears_at_a_saddle(device):
    surface = sweep(
        cube(lambda x, y, z: (x, -y, 0)), [(-0.3, 1.9, 0), (0.21, 1.9, 0)], device, EdgeLength=0.03
    )
    x, y, _ = points_of(surface).T
    assert (x.min(), x.max()) == pytest.approx((-2, 2))
    assert y.min() > 0
    assert (
        np.linalg.norm(corners_of(surface) - np.roll(corners_of(surface), 1, 1), axis=2).max() < 0.1
    )
    under = sum(c * (1 + np.log(2 * 1.9 / c)) for c in (0.3 * 1.9, 0.21 * 1.9))
    assert np.abs(areas_of(surface)[:, 2].sum()) == pytest.approx(under, rel=0.05)


def test_a_surface_parts_at_missing_data_and_crosses_a_mesh(device):
    data = cube(lambda x, y, z: (np.where((x > 0) & (abs(y) < 0.3), np.nan, 1), 0, 0))
    surface = sweep(data, [(-2, -3, 0), (-2, 1, 0)], device, EdgeLength=0.05)
    assert np.abs(areas_of(surface)[:, 2].sum()) == pytest.approx(12 - 2, rel=0.03)
    pieces = vtkConnectivityFilter()
    run(pieces, surface, ExtractionMode=5)
    assert pieces.GetNumberOfExtractedRegions() == 1

    mesh = with_field(box_of(mixed), lambda x, y, z: (1, 0, 0))
    surface = sweep(mesh, [(0, 1, 2), (0, 3, 2)], device)
    assert np.abs(areas_of(surface)[:, 2].sum()) == pytest.approx(8, rel=0.01)


@pytest.mark.parametrize(
    "curve, settings, words",
    [
        (lambda: [(0, 0, 0)], {}, "the seeds make none"),
        (lambda: run(vtkSphereSource()), {}, "must be a curve"),
        (lambda: [(0, 0, 0), (0, 1, 0)], {"EdgeLength": -1}, "Edge Length must be"),
        (lambda: [(0, 0, 0), (0, 1, 0)], {"EdgeLength": 1e-13}, "Raise Edge Length"),
        (lambda: [(9, 0, 0), (9, 1, 0)], {}, "There is no surface"),
    ],
)
def test_no_surface_is_explained(messages, curve, settings, words):
    assert sweep(cube(abc), curve(), CPU, **settings).GetNumberOfPoints() == 0
    assert words in messages()


def space(data, device, **properties):
    return run(cudaflow.vtkCudaEvenlySpacedStreamlines(), data, Device=device, **properties)


def ball():
    sphere = run(vtkSphereSource(), ThetaResolution=40, PhiResolution=40, Radius=1)
    return with_field(
        sphere, lambda x, y, z: (-y - 0.3 * x * z, x - 0.3 * y * z, 0.3 * (1 - z * z))
    )


SPACES = {
    "plane": (lambda: analytic(Flow=3, Dimensions=(81, 41, 1)), 0.05, {}),
    "volume": (lambda: analytic(Dimensions=(20, 20, 20)), 0.8, {}),
    "surface": (ball, 0.12, {}),
    "globe": (
        lambda: analytic(Flow=6, Dimensions=(73, 37, 1)),
        8,
        {"OutputCoordinates": 1, "PlanetRadius": 180 / np.pi},
    ),
}


@pytest.mark.parametrize("kind", SPACES)
def test_lines_keep_their_distance_and_leave_no_gap(device, kind):
    make, distance, settings = SPACES[kind]
    data = make()
    lines = space(data, device, SeparatingDistance=distance, **settings)
    points, seeds = [], []
    for ids, seed in zip(lines_of(lines), cell_array(lines, "SeedIds")):
        ends = points_of(lines)[ids]
        points += [ends[:-1] + share * np.diff(ends, axis=0) for share in np.linspace(0, 1, 9)]
        seeds += [seed] * (9 * len(ids) - 9)
    tree, seeds = cKDTree(np.concatenate(points)), np.array(seeds)
    first, second = tree.query_pairs(0.495 * distance, output_type="ndarray").T
    assert (seeds[first] == seeds[second]).all()
    places = points_of(data)
    if kind == "globe":
        places = np.random.default_rng(0).normal(size=(5000, 3))
        places *= 180 / np.pi / np.linalg.norm(places, axis=1, keepdims=True)
    gaps = tree.query(places)[0] / distance
    assert np.percentile(gaps, 98) < 1 < 1.5 / gaps.max()
    assert {"IntegrationTime", "Vorticity", "Normals"} < set(names(lines.GetPointData()))


def test_a_closed_orbit_is_drawn_once():
    data = with_field(image((21, 21, 1), [0.1] * 3, (-1, -1, 0)), lambda x, y, z: (-y, x, 0))
    lines = space(data, CPU)
    times = point_array(lines, "IntegrationTime")
    radii = np.linalg.norm(points_of(lines), axis=1)
    turns = [times[ids[-1]] / (2 * np.pi) for ids in lines_of(lines) if 0.3 < radii[ids[0]] < 0.99]
    assert len(turns) > 10
    assert turns == pytest.approx([1] * len(turns), abs=2e-3)


def test_the_spacing_does_not_depend_on_the_device(gpu):
    for make, distance, _ in SPACES.values():
        both = [space(make(), device, SeparatingDistance=distance) for device in (CPU, gpu)]
        np.testing.assert_array_equal(*map(points_of, both))


@pytest.mark.parametrize(
    "field, distance, words",
    [
        (abc, -1, "must be 0 or more"),
        (abc, 1e-4, "too small"),
        (lambda *_: (0, 0, 0), 0, "at rest everywhere"),
    ],
)
def test_no_lines_are_explained(messages, field, distance, words):
    assert space(cube(field), CPU, SeparatingDistance=distance).GetNumberOfLines() == 0
    assert words in messages()
