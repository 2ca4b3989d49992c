"""The plane grid and the random seeds."""

import cudaflow
import numpy as np
import pytest
from scipy import stats

from support import *


def on_plane(data, **properties):
    return run(cudaflow.vtkCudaPlaneSeeds(), data, **properties)


def at_random(data, mask=None, **properties):
    seeds = cudaflow.vtkCudaRandomSeeds()
    if mask:
        seeds.SetInputArrayToProcess(0, 0, 0, 0, mask)
    return run(seeds, data, **properties)


def all_have_data(data, seeds):
    tight = {"ComputeTolerance": False, "Tolerance": 1e-9}
    return point_array(probe(data, seeds, CPU, **tight), "vtkValidPointMask").all()


@pytest.mark.parametrize("height", [0, 1.5, 4], ids=["bottom face", "inside", "top face"])
def test_a_plane_along_the_axes_gets_a_whole_lattice(height):
    seeds = points_of(on_plane(image((5, 7, 5)), Origin=(9, 9, height), Resolution=(2, 3)))
    np.testing.assert_allclose(seeds, [(x, y, height) for y in (1, 3, 5) for x in (1, 3)])


def test_a_slanted_plane_in_a_turned_image_is_covered():
    data = image((9, 9, 9), origin=(5, 0, 0), direction=turn_about_z(30))
    centre, normal = np.array(data.GetCenter()), turn_about_z(30) @ (1, 1, 1)
    seeds = on_plane(data, Origin=centre, Normal=normal, Resolution=(200, 200))
    np.testing.assert_allclose((points_of(seeds) - centre) @ normal, 0, atol=1e-12)
    assert all_have_data(data, seeds)
    # The cut is a regular hexagon, which fills three quarters of its rectangle.
    assert seeds.GetNumberOfPoints() / 200**2 == pytest.approx(0.75, abs=0.005)


def test_flat_data_is_covered_or_cut_in_a_line():
    data = image((1, 5, 5), origin=(2, 0, 0))
    covered = points_of(on_plane(data, Origin=(7, 0, 0), Normal=(-1, 0, 0), Resolution=(4, 4)))
    assert len(covered) == 16
    assert (covered[:, 0] == 2).all()
    cut = points_of(on_plane(data, Origin=(2, 2, 2), Normal=(1, 1, -1), Resolution=(4, 9)))
    np.testing.assert_allclose(sorted(map(tuple, cut)), [(2, t, t) for t in (0.5, 1.5, 2.5, 3.5)])


def test_random_seeds_repeat_and_keep_their_places():
    data = image((5, 5, 5))
    few, many = (points_of(at_random(data, NumberOfPoints=n, RandomSeed=7)) for n in (10, 20_000))
    np.testing.assert_array_equal(few, many[:10])
    assert not np.isin(points_of(at_random(data, RandomSeed=8)), many).any()
    assert stats.chisquare(np.histogramdd(many, 4, [(0, 4)] * 3)[0].ravel()).pvalue > 0.01


@pytest.mark.parametrize("z", [[3], [0, 1]], ids=["flat", "deep"])
def test_a_mask_is_filled_evenly_by_volume(z):
    data = rectilinear([0, 0.1, 1, 3, 4], [2, 1.5, 0], z)
    add(data.GetCellData(), cells=np.array([1, 1, 0, 1, 0, 0, 1, 0], "u1"))
    seeds = points_of(at_random(data, "cells", NumberOfPoints=20_000))
    counts = np.histogram2d(seeds[:, 1], seeds[:, 0], [[0, 1.5, 2], [0, 0.1, 1, 3, 4]])[0][::-1]
    areas = np.outer([0.5, 1.5], [0.1, 0.9, 2, 1]).ravel() * cell_array(data, "cells")
    assert counts.ravel()[areas == 0].sum() == 0
    expected = 20_000 * areas[areas > 0] / areas.sum()
    assert stats.chisquare(counts.ravel()[areas > 0], expected).pvalue > 0.01


def test_no_seed_in_a_vessel_starts_in_missing_data(shared):
    aorta = read(shared / "data/aorta_mri_noisy.vti")
    (mask,) = (name for name in names(aorta.GetPointData()) if name.lower() == "mask")
    clean = project(aorta, CPU, Mask=mask)
    ends = trace(clean, at_random(clean, mask), CPU, EndPointsOnly=True, MaximumNumberOfSteps=0)
    assert ends.GetNumberOfPoints() == 1000  # and no warning


@pytest.mark.parametrize(
    "place, properties, cause",
    [
        (on_plane, {"Origin": (0, 0, 9)}, "misses the data, which spans x 0 to 4"),
        (on_plane, {"Normal": (0, 0, 0)}, "Normal that is not zero"),
        (on_plane, {"Origin": (np.nan, 0, 0)}, "finite Origin"),
        (on_plane, {"Resolution": (0, 4)}, "at least 1"),
        (on_plane, {"Resolution": (10**9, 10**9)}, "Use fewer seeds"),
        (at_random, {"NumberOfPoints": 0}, "at least 1"),
        (at_random, {"NumberOfPoints": 10**13}, "Use fewer seeds"),
        (at_random, {"mask": "one", "MaskThreshold": 1}, "Change Mask Threshold"),
        (at_random, {"mask": "gone"}, 'This input has "one"'),
    ],
)
def test_bad_settings_are_named(place, properties, cause, messages):
    data = image((5, 5, 5))
    add(data.GetPointData(), one=np.ones(125))
    assert place(data, **properties).GetNumberOfPoints() == 0
    assert cause in messages()
