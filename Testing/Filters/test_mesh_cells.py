"""Interpolation in each type of cell, against mathematics and ParaView's own probe."""

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkExplicitStructuredGrid
from vtkmodules.vtkFiltersCore import vtkProbeFilter, vtkStripper
from vtkmodules.vtkFiltersGeometry import vtkGeometryFilter

import meshes as m
from meshes import SURFACES, VOLUMES
from support import (
    NEAREST,
    abc,
    add,
    cloud,
    image,
    point_array,
    points_of,
    probe,
    resample,
    run,
    scatter,
    with_field,
)

SLOPES = np.array([[0.3, -1, 0.5], [2, 0.1, -0.4], [-0.6, 0.7, 0.2]])


def linear(x, y, z):
    return SLOPES @ [x, y, z] + 1


def is_valid(output):
    return point_array(output, "vtkValidPointMask") == 1


def assert_linear(data, positions, device, **properties):
    output = probe(with_field(data, linear), positions, device, **properties)
    assert is_valid(output).all()
    np.testing.assert_allclose(
        point_array(output, "v"), linear(*np.transpose(positions)).T, rtol=0, atol=1e-10
    )
    return output


@pytest.mark.parametrize("kind", VOLUMES + SURFACES)
def test_a_linear_field_and_its_gradient_are_exact_everywhere(kind, device):
    data = m.box_of(kind)
    lattice = np.array(list(np.ndindex(9, 9, 9 if kind in VOLUMES else 1))) / 2  # on faces too
    positions = np.vstack([scatter(data, 1000), points_of(data), lattice])
    output = assert_linear(data, positions, device, ComputeGradient=True)
    slopes = SLOPES * [1, 1, kind in VOLUMES]
    assert np.abs(point_array(output, "vGradient") - slopes.ravel()).max() < 1e-6


@pytest.mark.parametrize("kind", VOLUMES[:-1] + SURFACES[:3])
def test_any_field_is_interpolated_as_by_stock(kind, device):
    data = (
        m.unstructured(m.cells_in((3, 3, 3), kind)) if kind == "polyhedron" else m.box_of(kind, 3)
    )
    with_field(data, lambda x, y, z: abc(x / 2, y / 2, z / 2))
    positions = cloud(scatter(data, 300, margin=0.05 * (kind in VOLUMES)))
    stock = run(vtkProbeFilter(), positions, data, ComputeTolerance=False, Tolerance=1e-9)
    ours = probe(data, positions, device)
    both = is_valid(stock) & is_valid(ours)
    assert both.sum() > 180
    assert (is_valid(ours) >= is_valid(stock)).all()
    # Stock takes a point a thousandth outside a cell for inside.
    assert np.abs(point_array(ours, "v") - point_array(stock, "v"))[both].max() < 1e-3


def test_stock_misses_a_linear_field_beside_a_warped_face_of_a_polyhedron():
    data = with_field(m.box_of("polyhedron", 3), linear)
    positions = scatter(data, 300)
    stock = run(vtkProbeFilter(), cloud(positions), data, ComputeTolerance=False, Tolerance=1e-9)
    assert np.abs(point_array(stock, "v") - linear(*positions.T).T)[is_valid(stock)].max() > 0.01


@pytest.mark.parametrize("kind", ["quadratic tetra", "quadratic hexahedron"])
def test_a_quadratic_field_is_exact_in_straight_quadratic_cells(kind, device):
    def field(x, y, z):
        return x * x, x * y, y * z - z * z

    data = with_field(m.unstructured(m.cells_in((2, 2, 2), kind)), field)
    positions = scatter(data, 200)
    np.testing.assert_allclose(
        point_array(probe(data, positions, device), "v"),
        np.transpose(field(*positions.T)),
        atol=1e-12,
    )


@pytest.mark.parametrize(("kind", "sides"), [(15, 5), (16, 6)])
def test_prisms(kind, sides, device):
    ring = np.stack(
        [f(2 * np.pi * np.arange(sides) / sides) for f in (np.cos, np.sin, np.zeros_like)], 1
    )
    data = m.unstructured([(kind, [*ring, *(np.add(ring, (0.1, 0, 1)))])])
    assert_linear(
        data, np.random.default_rng(0).uniform((-0.4, -0.4, 0), (0.5, 0.5, 1), (100, 3)), device
    )


def test_many_points_in_one_polyhedron(device):
    assert_linear(
        m.unstructured(m.cells_in((1, 1, 1), "polyhedron")),
        np.linspace((0, 0.1, 0.2), (1, 0.9, 0.6), 100),
        device,
    )


@pytest.mark.parametrize("flipped", [(), (0, 3, 4), range(10)])
def test_a_concave_polyhedron_whose_faces_turn_any_way(flipped, device):
    u = np.array(
        [(0, 0, 0), (3, 0, 0), (3, 3, 0), (2, 3, 0), (2, 1, 0), (1, 1, 0), (1, 3, 0), (0, 3, 0)],
        float,
    )
    up = np.array([0, 0, 1])
    faces = [u[::-1], u + up, *([a, b, b + up, a + up] for a, b in zip(u, np.roll(u, -1, 0)))]
    data = m.unstructured(
        [(m.POLYHEDRON, [f[::-1] if i in flipped else f for i, f in enumerate(faces)])]
    )
    positions = scatter(data, 500)
    x, y, _ = positions.T
    inside = (np.abs(x - 1.5) > 0.5) | (y < 1)
    assert_linear(data, positions[inside], device)
    assert (
        is_valid(probe(data, positions, device, ComputeTolerance=False, Tolerance=0)) == inside
    ).all()


def test_other_cells_are_subdivided_and_the_filter_says_so(device, messages):
    data = m.unstructured(
        m.cells_in((3, 2, 2), lambda i, j, k: "quadratic wedge" if i else "hexahedron")
    )
    add(data.GetCellData(), id=np.arange(data.GetNumberOfCells()))
    positions = scatter(data, 200)
    output = assert_linear(data, positions, device)
    assert "vtkQuadraticWedge are subdivided" in messages()
    bounds = np.reshape(
        [data.GetCell(i).GetBounds() for i in point_array(output, "id")], (-1, 3, 2)
    )
    assert (bounds[..., 0] <= positions).all()
    assert (positions <= bounds[..., 1]).all()


def test_polygons_and_strips_of_poly_data(device):
    surface = run(vtkGeometryFilter(), m.box_of("triangle"))
    for data in surface, run(vtkStripper(), surface), run(vtkGeometryFilter(), m.box_of("polygon")):
        assert_linear(data, scatter(data, 200), device)


def test_an_explicit_structured_grid_with_a_blanked_cell(device):
    cells = m.unstructured(m.cells_in((3, 3, 3), "hexahedron"))
    data = vtkExplicitStructuredGrid()
    data.SetDimensions(4, 4, 4)
    data.SetPoints(cells.GetPoints())
    data.SetCells(cells.GetCells())
    assert_linear(data, scatter(data, 100), device)
    data.BlankCell(13)
    assert list(
        is_valid(probe(data, [(1.5, 1.5, 1.5), (1, 1.5, 1.5), (0.5, 1.5, 1.5)], device))
    ) == [0, 1, 1]


def test_collapsed_edges_and_cells(device):
    """A pipe whose inner cells meet on its axis, with a layer of no thickness."""

    def pipe(xyz):
        r, angle = xyz[:, 0] / 3, 2 * np.pi * (xyz[:, 1] % 12) / 12
        return np.stack(
            [r * np.cos(angle), r * np.sin(angle), np.array([0, 1, 1, 2])[xyz[:, 2].astype(int)]], 1
        )

    positions = np.random.default_rng(0).uniform((-0.6, -0.6, 0), (0.6, 0.6, 2), (300, 3))
    positions[:50, :2] *= np.geomspace(1e-16, 1, 50)[:, None]
    positions[50:60, :2], positions[55:70, 2] = 0, 1
    assert_linear(m.curvilinear((3, 12, 3), pipe), positions, device)


def test_small_cells_far_from_the_origin(device):
    far = np.array([5e5, 5e6, 0])
    data = m.unstructured(m.cells_in((3, 3, 3), m.mixed), lambda xyz: far + xyz / 128)
    positions = scatter(with_field(data, lambda x, y, z: (x - far[0], y - far[1], z)), 200)
    np.testing.assert_allclose(
        point_array(probe(data, positions, device), "v"), positions - far, rtol=0, atol=1e-12
    )


def test_nearest_and_arrays_of_any_type(device):
    data = m.box_of("tetra", 2)
    ids = 2**60 + np.arange(data.GetNumberOfPoints())
    add(data.GetPointData(), big=ids, five=np.outer(ids % 100, np.arange(5)).astype("i2"))
    inward = points_of(data) + 0.01 * (1 - points_of(data))
    output = probe(data, inward, device, Interpolation=NEAREST)
    assert (point_array(output, "big") == ids).all()
    assert (point_array(output, "five") == point_array(data, "five")).all()


def test_snapping_gives_the_closest_point_of_the_mesh(device):
    data = with_field(m.unstructured(m.cells_in((3, 3, 3), m.mixed)), lambda *xyz: xyz)
    positions = np.vstack([scatter(data, 200, margin=1), [(1e6, 1.25, 1.5)]])
    assert is_valid(probe(data, positions, device)).mean() < 0.2
    snapped = probe(data, positions, device, SnapToCellWithClosestPoint=True)
    np.testing.assert_allclose(point_array(snapped, "v")[:-1], positions.clip(0, 3)[:-1], atol=1e-7)
    assert point_array(snapped, "v")[-1, 0] == pytest.approx(3)
    near = probe(data, [(3.09, 1, 1), (3.11, 1, 1)], device, ComputeTolerance=False, Tolerance=0.1)
    assert list(is_valid(near)) == [1, 0]


def test_resampling_blanks_what_is_outside_a_concave_mesh(device):
    data = m.unstructured(m.cells_in((4, 4, 4), "tetra", keep=lambda i, j, k: i < 2 or j < 2))
    output = resample(with_field(data, linear), device, SamplingDimensions=(20, 20, 20))
    x, y, z = points_of(output).T
    assert (is_valid(output) == ((x < 2) | (y < 2))).all()
    assert np.abs(point_array(output, "v") - linear(x, y, z).T)[is_valid(output)].max() < 1e-12
    assert ((point_array(output, "vtkGhostType") == 0) == is_valid(output)).all()


@pytest.mark.parametrize("kind", ["hexahedron", "tetra", "polyhedron"])
def test_a_point_just_outside_a_thin_cell_has_the_value_on_the_wall(kind, device):
    data = m.unstructured(m.cells_in((4, 2, 4), kind), lambda xyz: xyz * (1, 1, 1e-5))
    below = [(1.3, 0.6, -1e-4), (1.3, 0.6, -1e-3)]
    output = probe(with_field(data, lambda x, y, z: (1e5 * z, 0, 0)), below, device)
    assert is_valid(output).all()
    assert np.abs(point_array(output, "v")).max() < 1e-6


def test_many_images_of_two_spacings_are_sampled_as_one_mesh(device):
    blocks = [
        image([3 + sum(at) % 2] * 3, [1 / (2 + sum(at) % 2)] * 3, at) for at in np.ndindex(3, 3, 3)
    ]
    data = m.composite(*blocks, field=linear)
    positions = np.vstack([np.random.default_rng(0).uniform(0, 3, (300, 3)), [(9, 1, 1)]])
    output = probe(data, positions, device, SnapToCellWithClosestPoint=True)  # which a grid ignores
    np.testing.assert_allclose(
        point_array(output, "v"), linear(*positions.clip(0, 3).T).T, atol=1e-7
    )


def test_a_point_with_data_is_valid_beside_one_without(device):
    data = with_field(m.box_of("voxel", 2), lambda x, y, z: (np.where(x > 1.5, np.nan, x), y, z))
    values = point_array(probe(data, [(1, 0.5, 0.5), (1.5, 0.5, 0.5)], device), "v")
    assert values[0, 0] == pytest.approx(1)
    assert np.isnan(values[1, 0])


@pytest.mark.parametrize(
    ("array", "index", "value", "message"),
    [
        ("Connectivity", 21, 99, "Cell 5 names point 99, but the points are numbered from 0 to 26"),
        ("Connectivity", 2, -1, "Cell 0 names point -1"),
        ("Offsets", 48, 10**6, "Cell 47 lies outside the list of point ids"),
        ("Offsets", 3, 11, "Cell 2 is a vtkTetra with 3 points, but needs 4"),
        ("Types", 7, 200, "Cell 7 has the type 200"),
    ],
)
def test_a_broken_cell_is_named(array, index, value, message, device, messages):
    data = with_field(m.box_of("tetra", 2), linear)
    broken = (
        data.GetCellTypesArray()
        if array == "Types"
        else getattr(data.GetCells(), f"Get{array}Array")()
    )
    vtk_to_numpy(broken)[index] = value
    broken.Modified()
    assert probe(data, [(1, 1, 1)], device).GetNumberOfPoints() == 0
    assert message in messages()


def test_points_with_no_cells_are_refused(device, messages):
    probe(with_field(cloud(np.eye(3)), linear), [(0, 0, 0)], device)
    assert "has no 2-D or 3-D cells" in messages()
