"""Interpolation = Linear To Edges, which has data up to the true edge of a mask."""

import cudaflow
import numpy as np
import pytest
from scipy import ndimage

import pipe_flow
from support import *


def with_hole(kind):
    """A linear field in a plane, with no data at (2, 2)."""
    data = with_field(image((5, 5, 1)), lambda x, y, _z: (1 + x, 2 * y, 0))
    is_bad = np.arange(25) == 12
    point_array(data, "v")[is_bad] = np.nan if kind == "NaN" else 99
    if kind == "blanked":
        add(data.GetPointData(), vtkGhostType=(2 * is_bad).astype("u1"))
    add(data.GetPointData(), good=1 - is_bad)
    return data, {"Interpolation": TO_EDGES} | ({"Mask": "good"} if kind == "masked" else {})


@pytest.mark.parametrize("kind", ["NaN", "masked", "blanked"])
def test_a_sample_is_the_blend_of_the_good_corners_until_they_weigh_under_half(device, kind):
    data, settings = with_hole(kind)
    places = [(0.3, 0.6, 0), (1.5, 1.5, 0), (2.5, 2, 0), (2.4, 2, 0), (2, 2, 0)]
    found = probe(data, places, device, **settings)
    exact = [(1.3, 1.2, 0), (7 / 3, 8 / 3, 0), (4, 4, 0)]
    np.testing.assert_allclose(point_array(found, "v")[:3], exact, atol=1e-12)
    if kind == "NaN":
        assert np.isnan(point_array(found, "v")[3:]).all()
    else:
        assert list(point_array(found, "vtkValidPointMask")) == [1, 1, 1, 0, 0]


@pytest.mark.parametrize("kind", ["NaN", "masked"])
def test_the_gradient_is_that_of_the_samples(device, kind):
    data, settings = with_hole(kind)
    places = np.add((1.4, 2.7, 0), 1e-6 * np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)]))
    found = probe(data, places, device, ComputeGradient=True, **settings)
    values = point_array(found, "v")
    gradient = point_array(found, "vGradient")[0].reshape(3, 3)
    np.testing.assert_allclose(gradient[:, :2], (values[1:] - values[0]).T / 1e-6, atol=1e-5)


@pytest.mark.parametrize("gradient", [False, True])
def test_a_category_never_comes_from_a_masked_point(device, gradient):
    data, settings = with_hole("masked")
    add(data.GetPointData(), label=np.where(point_array(data, "good"), np.arange(25), -999))
    data.GetPointData().SetActiveScalars("label")
    settings |= {"CategoricalData": True, "ComputeGradient": gradient}
    assert point_array(probe(data, [(1.6, 1.7, 0)], device, **settings), "label") == 11


@pytest.mark.parametrize("inverted", [False, True])
def test_the_edge_of_a_fractional_mask_is_its_contour(device, inverted):
    data = pipe_flow.pipe()
    share = point_array(data, "share")
    add(data.GetPointData(), mask=1 - share if inverted else share)
    places = scatter(data, 20000)
    blend = ndimage.map_coordinates(share.reshape(23, 27, 31).T, places.T / 0.5, order=1)
    found = probe(data, places, device, Mask="mask", InvertMask=inverted, Interpolation=TO_EDGES)
    valid, is_clear = point_array(found, "vtkValidPointMask") == 1, abs(blend - 0.5) > 1 / 128
    np.testing.assert_array_equal(valid[is_clear], blend[is_clear] > 0.5)
    assert np.isfinite(point_array(found, "v")[valid]).all()


def test_lines_run_along_a_tilted_wall_with_their_arrays(device):
    data = pipe_flow.pipe()
    across = np.cross(pipe_flow.AXIS, [(0, 0, 1), (0, 1, 0), (0, -1, 1), (0, 0, -1)])
    seeds = pipe_flow.CENTRE + 2.9 * across / np.linalg.norm(across, axis=1)[:, None]
    settings = {"Mask": "share", "MaximumPropagation": 4}
    lines = trace(data, seeds, device, Interpolation=TO_EDGES, **settings)
    np.testing.assert_allclose(ends_of(lines), seeds + 4 * pipe_flow.AXIS, atol=1e-5)
    assert np.isfinite(point_array(lines, "Vorticity")).all()
    assert (point_array(lines, "v") @ pipe_flow.AXIS > 0).all()


def test_particles_pass_beside_a_bad_vector_and_stop_at_its_edge(device):
    data, settings = with_hole("masked")
    point_array(data, "v")[:] = 1, 0, 0
    seeds = cloud([(0, 2.6, 0), (0, 2, 0)])
    settings |= {"Device": device, "EndTime": 4, "TimeStep": 0.01}
    ends = ends_of(run(cudaflow.vtkCudaPathlines(), data, seeds, **settings))
    np.testing.assert_allclose(ends, [(4, 2.6, 0), (1.5, 2, 0)], atol=0.011)


def test_a_mesh_is_refused(messages):
    mesh = with_field(cloud(np.eye(3)), abc)
    mesh.Allocate()
    mesh.InsertNextCell(5, 3, [0, 1, 2])
    probe(mesh, [(1, 0, 0)], CPU, Interpolation=TO_EDGES)
    assert "This Interpolation needs one image" in messages()
