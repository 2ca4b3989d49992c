"""Streamlines on flat and curved surfaces, and round their edges."""

import numpy as np
import pytest
from mesh_lines import FULL_LENGTH, STAGNANT, assert_circles_close, reasons_of, rotation
from vtkmodules.vtkFiltersCore import vtkPolyDataNormals
from vtkmodules.vtkFiltersGeometry import vtkGeometryFilter
from vtkmodules.vtkFiltersSources import vtkSphereSource

import meshes as m
from support import (
    ends_of,
    point_array,
    points_of,
    probe,
    run,
    trace,
    turn_about_z,
    with_field,
)


@pytest.mark.parametrize("kind", ["triangle", "quad", "polygon"])
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_a_flat_mesh_in_any_plane(kind, dtype, device):
    turn = turn_about_z(40) @ turn_about_z(65)[[2, 0, 1]][:, [2, 0, 1]]
    data = m.unstructured(m.cells_in((4, 4, 1), kind), lambda xyz: m.bend(4)(xyz) @ turn.T, dtype)
    with_field(
        data, lambda *xyz: turn @ np.stack(np.broadcast_arrays(*rotation(*(turn.T @ xyz))[:2], 0.5))
    )
    line = trace(data, [turn @ (3.5, 2, 1e-3)], device, MaximumPropagation=3 * np.pi)
    local = points_of(line) @ turn
    assert np.abs(local[-1] - (3.5, 2, 0)).max() < 1e-4
    assert np.abs(local[:, 2]).max() < 1e-5


def test_lines_stay_on_a_curved_surface(device):
    sphere = run(vtkSphereSource(), Radius=1, ThetaResolution=120, PhiResolution=120)
    with_field(
        sphere, lambda x, y, z: (0.3 * x, 0.3 * y - z, 0.3 * z + y)
    )  # a rotation, and a normal part
    line = trace(
        sphere, [(0.6, 0.8, 0)], device, MaximumPropagation=1.6 * np.pi, SurfaceStreamlines=True
    )
    assert reasons_of(line) == [FULL_LENGTH]
    assert np.abs(points_of(line)[:, 0] - 0.6).max() < 0.01
    assert np.abs(ends_of(line) - (0.6, 0.8, 0)).max() < 0.02
    assert point_array(
        probe(sphere, line, device, ComputeTolerance=False, Tolerance=1e-6), "vtkValidPointMask"
    ).all()


@pytest.mark.parametrize("split", [False, True])
def test_patches_count_only_for_surface_streamlines_which_go_round_sharp_edges(
    split, device, messages
):
    volume = m.unstructured(m.cells_in((4, 4, 4), "hexahedron"))
    patches = run(vtkGeometryFilter(), volume)
    patches = run(vtkPolyDataNormals(), patches, ComputePointNormals=True) if split else patches
    patches.GetPointData().RemoveArray("Normals")
    both = m.composite(patches, volume, field=rotation)
    assert_circles_close(both, device)
    line = trace(both, [(4, 2, 1.5)], device, SurfaceStreamlines=True, MaximumPropagation=16)
    assert np.abs(np.abs(points_of(line)[:, :2] - 2).max(1) - 2).max() < 1e-6
    np.testing.assert_allclose(ends_of(line), [(4, 2, 1.5)], atol=1e-5)
    trace(volume, [(4, 2, 1.5)], device, SurfaceStreamlines=True)
    assert "needs a surface" in messages()


def test_a_line_on_a_surface_ends_in_a_crease_that_the_flow_runs_into(device):
    gutter = m.unstructured(
        m.cells_in((4, 8, 1), "quad"), lambda p: np.c_[p[:, 0] - 2, p[:, 1], np.abs(p[:, 0] - 2)]
    )
    line = trace(with_field(gutter, lambda x, y, z: (0, 0, -1)), [(-1, 0.5, 1)], device)
    assert reasons_of(line) == [STAGNANT]
    assert line.GetNumberOfPoints() < 60
    np.testing.assert_allclose(ends_of(line), [(0, 0.5, 0)], atol=0.02)
