"""Pathlines, FTLE and the seed types in meshes that are fixed, move or change."""

import cudaflow
import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy

import meshes as m
from series import Series, connect
from support import (
    CPU,
    add,
    cloud,
    ends_of,
    figure,
    image,
    lines_of,
    point_array,
    points_of,
    run,
    turn_about_z,
    with_field,
)


def paths(make, times, seeds, device, **properties):
    tracer = connect(cudaflow.vtkCudaPathlines(), Series(times, make))
    return run(tracer, source=cloud(seeds), Device=device, **properties)


def spinning_up(data, time):
    """The angle grows as t + t^2 / 2."""
    return with_field(data, lambda x, y, z: ((1 + time) * (2 - y), (1 + time) * (x - 2), 0))


def shaken(kind, time):
    warp = lambda xyz: m.bend(4)(xyz) * (1 + 0.05 * time) + (0.1 * np.sin(3 * time), 0, 0)  # noqa: E731
    return m.unstructured(m.cells_in((4, 4, 4), kind), warp)


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("mesh", ["fixed", "remeshed"])
def test_a_rotation_that_speeds_up(mesh, backward, device):
    def make(time):
        kind = "mixed" if mesh == "fixed" else ["tetra", "hexahedron", "wedge"][int(time)]
        return spinning_up(m.box_of(kind), time)

    times = {"StartTime": 2, "EndTime": 0} if backward else {}
    lines = paths(make, [0, 1, 2], [(3.5, 2, 1.3)], device, TimeStep=0.005, **times)
    angle = -4 if backward else 4
    np.testing.assert_allclose(
        ends_of(lines), [(2 + 1.5 * np.cos(angle), 2 + 1.5 * np.sin(angle), 1.3)], atol=1e-6
    )
    speeds = np.linalg.norm(point_array(lines, "v"), axis=1)
    np.testing.assert_allclose(speeds, 1.5 * (1 + point_array(lines, "IntegrationTime")), atol=1e-6)


@pytest.mark.parametrize("kind", ["hexahedron", m.mixed])
def test_a_steady_rotation_in_a_mesh_whose_points_move(kind, device):
    lines = paths(
        lambda time: spinning_up(shaken(kind, time), 0),
        [0, 1, 2],
        [(3.5, 2, 1.3)],
        device,
        TimeStep=0.01,
    )
    np.testing.assert_allclose(
        ends_of(lines), [(2 + 1.5 * np.cos(2), 2 + 1.5 * np.sin(2), 1.3)], atol=1e-6
    )


@pytest.mark.parametrize("start", [0, 0.5, 2])
def test_a_mesh_that_moves_further_than_its_own_length_carries_its_particles(start, device):
    def make(time):
        data = m.unstructured(
            m.cells_in((4, 2, 2), "tetra"), lambda xyz: np.add(xyz, (10 * time, 0, 0))
        )
        return with_field(data, lambda x, y, z: (10, 0.5, 0))

    end = 0 if start == 2 else 2
    seeds = [(1 + 10 * start, 0.2 + start / 2, 1), (1 + 10 * start, 1.7 if end else 0.3, 1)]
    lines = paths(make, [0, 1, 2], seeds, device, StartTime=start, EndTime=end)
    on_wall = (7 + 10 * start, 2, 1) if end else (15, 0, 1)
    np.testing.assert_allclose(
        ends_of(lines), [(1 + 10 * end, 0.2 + end / 2, 1), on_wall], atol=1e-5
    )
    np.testing.assert_allclose(point_array(lines, "v") - (10, 0.5, 0), 0, atol=1e-9)


def test_a_particle_ends_on_the_wall_of_a_concave_mesh(device):
    def make(time):
        duct = m.unstructured(m.cells_in((5, 3, 1), "tetra", keep=lambda i, j, k: i != 2 or j == 0))
        return with_field(duct, lambda x, y, z: (1, 0, 0))

    lines = paths(make, [0, 10], [(0.5, 2.2, 0.4), (0.5, 0.5, 0.4)], device, TimeStep=3)
    np.testing.assert_allclose(ends_of(lines), [(2, 2.2, 0.4), (5, 0.5, 0.4)], atol=1e-6)
    assert point_array(lines, "IntegrationTime")[lines_of(lines)[0][-1]] == pytest.approx(1.5)


def test_a_fixed_mesh_is_uploaded_once_though_each_step_has_its_own_copy(gpu):
    def uploaded(steps, warp):
        def make(time):
            return spinning_up(
                m.unstructured(m.cells_in((4, 4, 4), "tetra"), lambda xyz: xyz * warp), 0
            )

        return figure(paths(make, range(steps), [(3, 2, 1)], gpu), "UploadedBytes")

    assert uploaded(6, 1.01) - uploaded(2, 1.02) == pytest.approx(4 * 125 * 24, abs=200)


@pytest.mark.parametrize("kind", ["mixed", "triangle", "tilted"])
def test_the_exponent_of_a_saddle(kind, device):
    turn = (
        turn_about_z(40)[[2, 0, 1]] @ turn_about_z(20)[[2, 0, 1]] if kind == "tilted" else np.eye(3)
    )
    data = m.box_of("quad" if kind == "tilted" else kind)
    local = vtk_to_numpy(data.GetPoints().GetData())
    add(data.GetPointData(), v=((local - 2) * (0.5, -0.5, 0)) @ turn.T)
    local[:] = local @ turn.T
    output = run(
        cudaflow.vtkCudaFTLE(), data, Device=device, SamplingDimensions=(12, 12, 12), TimeStep=0.02
    )
    exponents = point_array(output, "FTLE")
    assert output.GetDimensions() == (12, 12, 12 if kind == "mixed" else 1)
    assert np.isfinite(exponents).mean() > 0.2
    assert np.nanmax(np.abs(exponents - 0.5)) < 1e-8


def random_seeds(data, count, mask=None):
    seeds = cudaflow.vtkCudaRandomSeeds()
    if mask:
        seeds.SetInputArrayToProcess(0, 0, 0, 0, mask)
    return points_of(run(seeds, data, NumberOfPoints=count, Device=CPU))


def test_random_seeds_fill_a_mesh_evenly_whatever_its_cells_and_their_order():
    cells = m.cells_in((2, 2, 2), m.mixed) + m.cells_in((2, 2, 2), "tetra", 0.5, (2, 0, 0))
    seeds = random_seeds(m.unstructured(cells), 36000)
    counts, _ = np.histogramdd(seeds, [np.arange(0, end + 0.1, 0.5) for end in (3, 2, 2)])
    inside = np.ones(counts.shape, bool)
    inside[4:, 2:] = inside[4:, :, 2:] = False
    assert counts[~inside].sum() == 0
    assert np.abs(counts[inside] - 500).max() < 4.5 * 500**0.5
    assert (random_seeds(m.unstructured(cells[::-1]), 100) == seeds[:100]).all()


def test_random_seeds_count_an_overlap_once_and_keep_to_a_mask():
    overlapping = m.composite(image((3, 2, 2)), image((5, 5, 5), [0.25] * 3))
    assert (random_seeds(overlapping, 4000)[:, 0] < 1).mean() == pytest.approx(0.5, abs=0.03)
    surface = m.unstructured(m.cells_in((4, 4, 1), "triangle"))
    add(surface.GetPointData(), fluid=1.0 * (points_of(surface)[:, 0] <= 2))
    seeds = random_seeds(surface, 500, "fluid")
    assert 1.9 < seeds[:, 0].max() <= 2
    assert (seeds[:, 2] == 0).all()


def test_plane_seeds_leave_out_what_is_not_in_the_mesh():
    data = m.unstructured(m.cells_in((4, 4, 2), "wedge", keep=lambda i, j, k: i < 2 or j < 2))
    seeds = points_of(
        run(
            cudaflow.vtkCudaPlaneSeeds(),
            data,
            Origin=(0, 0, 0.7),
            Normal=(0, 0, 1),
            Resolution=(8, 8),
        )
    )
    assert len(seeds) == 48
    assert (seeds[:, :2].min(1) < 2).all()
    np.testing.assert_allclose(seeds[:, 2], 0.7)
