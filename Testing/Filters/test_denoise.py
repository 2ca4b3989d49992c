"""GPU Denoise Flow, on fields that are known."""

import cudaflow
import numpy as np
import pytest
from scipy import ndimage

from support import *


def vortices(x, y, _z):
    return np.sin(x) * np.cos(y) + 0.3, -np.cos(x) * np.sin(y), 0


def with_noise(data, field, noise):
    """Returns the true vectors, and the data's, which may be written to."""
    measured = point_array(with_field(data, field), "v")
    truth = measured.copy()
    measured += np.random.default_rng(0).normal(0, noise, truth.shape) * truth.any(axis=0)
    return truth, measured


def error_of(result, truth, where=...):
    return rms((point_array(result, "Denoised") - truth)[where])


@pytest.mark.parametrize("clump", [1, 3, 5])
def test_wild_vectors_are_found_in_clumps_too(device, clump):
    data, rng = image((64, 60, 1), (0.1, 0.1, 1)), np.random.default_rng(clump)
    truth, measured = with_noise(data, vortices, 0.03)
    without = error_of(denoise(data, device), truth)
    assert without < 0.2 * 0.03

    starts = rng.random((60, 64)) < -np.log(0.85) / clump**2
    wild = ndimage.binary_dilation(starts, np.ones((clump, clump))).ravel()
    assert 0.12 < wild.mean() < 0.18
    measured[wild, :2] = rng.uniform(-2, 2, (wild.sum(), 2))
    data.GetPointData().GetArray("v").Modified()
    result = denoise(data, device)
    found = point_array(result, "Outlier") == 1
    assert found[wild].mean() >= 0.95
    assert found[~wild].mean() < 0.01
    assert error_of(result, truth) < 2 * without
    assert error_of(denoise(data, device, RejectOutliers=False), truth) > 5 * without


def test_the_result_has_no_divergence_unless_that_is_turned_off(device):
    data = image((24, 20, 1), (0.1, 0.12, 1))
    truth, _ = with_noise(data, lambda x, y, _z: (x, 1 + 0 * y, y), 0.02)
    assert error_of(denoise(data, device, DivergenceFree=False), truth) < 0.005
    result = denoise(data, device)
    assert result.GetPointData().GetVectors().GetName() == "Denoised"
    assert abs(stock_divergence(result, "Denoised")).max() < 1e-4


@pytest.mark.parametrize("kind", ["turned", "stretched", "cells"])
def test_a_linear_flow_comes_back_whole_with_its_holes_filled_and_its_outside_left(device, kind):
    def shear(x, y, z):
        return 1 + y - 2 * z, x + y, 0.5 * x - z

    data = image((13, 12, 11), (0.1, -0.15, 0.2), direction=turn_about_z(30))
    if kind == "stretched":
        data = rectilinear(*(np.cumsum(1.1 ** np.arange(n)) / 10 for n in (13, 12, 11)))
    truth = np.stack(shear(*points_of(data).T), 1)
    measured, (inside, trust) = truth.copy(), np.ones((2, 11, 12, 13))
    inside[:, :2], trust[3:6, 4:7, 5:8] = 0, -1
    inside, trust = inside.ravel(), trust.ravel()
    measured[(trust < 0) | (inside == 0)], measured[[1000, 1001]] = 99, np.nan
    place = int(kind == "cells")
    data = image((14, 13, 12), (0.1, -0.15, 0.2), direction=turn_about_z(30)) if place else data
    add(data.GetAttributes(place), v=measured, inside=inside, trust=trust)
    denoiser = configure(cudaflow.vtkCudaDenoiseFlow(), data, Device=device, Smoothing=10)
    for index, name in (4, "inside"), (5, "trust"):
        denoiser.SetInputArrayToProcess(index, 0, 0, place, name)
    result, array = run(denoiser), cell_array if place else point_array
    assert np.isnan(array(result, "Denoised")[inside == 0]).all()
    np.testing.assert_allclose(array(result, "Denoised")[inside > 0], truth[inside > 0], atol=2e-3)
    np.testing.assert_array_equal(
        array(result, "Outlier") == 2, (trust < 0) | np.isnan(measured[:, 0]) | (inside == 0)
    )


def test_a_wave_is_damped_as_the_formula_says(device):
    """A circular one, whose curvature is the same everywhere."""
    data = with_field(
        image((17, 4, 1)), lambda x, *_: (0, np.sin(x * np.pi / 4), np.cos(x * np.pi / 4))
    )
    result = denoise(data, device, Smoothing=2, BoundaryX=2, BoundaryY=1, RejectOutliers=False)
    gain = 1 / (1 + 2 * (2 - 2 * np.cos(np.pi / 4)) ** 2)
    np.testing.assert_allclose(
        point_array(result, "Denoised"), gain * point_array(data, "v"), atol=1e-5
    )


@pytest.mark.parametrize("axis", [(0, 0, 1), (0.8, 0.48, 0.36)])
@pytest.mark.parametrize("noise", [0, 0.02])
def test_a_thin_jet_in_still_fluid_is_no_outlier(axis, noise):
    data = image((17, 17, 17), origin=(-8, -8, -8))
    speed = np.maximum(0, 1 - (np.cross(points_of(data), axis) ** 2).sum(axis=1) / 4)
    add(
        data.GetPointData(),
        v=np.outer(speed, axis) + np.random.default_rng(0).normal(0, noise, (17**3, 3)),
    )
    found = point_array(denoise(data, CPU), "Denoised") @ axis
    assert found.sum() == pytest.approx(speed.sum(), rel=0.05)
    assert found[17**3 // 2] > 0.85


@pytest.mark.long
@pytest.mark.parametrize("has_vortex", [False, True])
def test_a_large_grid_gets_the_smoothing_of_its_sharpest_part(device, has_vortex):
    """Windows of it choose the smoothing, and here they miss the corner."""
    data = image((4200, 250, 1), (0.01, 0.01, 1))
    truth, measured = with_noise(data, vortices, 0.05)
    x, y, _ = (points_of(data) - (0.1, 0.1, 0)).T / 0.03
    vortex = has_vortex * 12 * (np.exp(-(x**2) - y**2) * np.array([-y, x, 0 * x])).T
    measured += vortex
    result = denoise(data, device, DivergenceFree=False, RejectOutliers=False)
    assert (figure(result, "Smoothing") > 300) != has_vortex
    # To lose the vortex would leave half of the noise as the error.
    assert error_of(result, truth + vortex) < (0.25 if has_vortex else 0.1) * 0.05
    assert error_of(result, truth + vortex, x**2 + y**2 < 4) < 0.05 * abs(vortex).max() + 0.05


def test_a_large_hole_at_one_side_is_filled_to_the_tolerance():
    data = image((64, 64, 1))
    _, measured = with_noise(data, lambda *_: (1, 0.5, 0), 0.3)
    measured[points_of(data)[:, 0] > 20] = np.nan
    usual, exact = (
        point_array(denoise(data, CPU, Smoothing=1, DivergenceFree=False, Tolerance=t), "Denoised")
        for t in (1e-6, 1e-10)
    )
    assert abs(usual - exact).max() < 0.1 * 0.3


def test_a_stretched_grid_is_denoised_as_well_as_an_even_one():
    errors = []
    for y in np.linspace(-1, 1, 49), -np.cos(np.linspace(0, np.pi, 49)):
        data = rectilinear(np.linspace(0, 2, 49), y, [0])
        truth, _ = with_noise(data, vortices, 0.1)
        errors.append(error_of(denoise(data, CPU), truth))
    assert errors[1] < 1.3 * errors[0] < 0.02


def test_confidence_favours_the_better_samples(device):
    data, rng = image((40, 40, 1), (0.1, 0.1, 1)), np.random.default_rng(1)
    truth, measured = with_noise(data, vortices, 0)
    noise = rng.choice([0.01, 0.1], len(truth))
    measured[:, :2] += noise[:, None] * rng.normal(size=(len(truth), 2))
    add(data.GetPointData(), trust=1e6 / noise**2)
    assert error_of(denoise(data, device, Confidence="trust"), truth) < 0.5 * error_of(
        denoise(data, device), truth
    )


@pytest.mark.parametrize("scale", [1e-12, 1e9])
def test_units_change_nothing(scale):
    data, scaled = image((20, 18, 1), (0.2, 0.2, 1)), image((20, 18, 1), (7e3, 7e3, 1))
    _, measured = with_noise(data, vortices, 0.05)
    measured[100] = 5
    add(scaled.GetPointData(), v=scale * measured)
    results = [point_array(denoise(one, CPU), "Denoised") for one in (data, scaled)]
    np.testing.assert_allclose(results[1] / scale, results[0], atol=1e-4)


@pytest.mark.parametrize("size", [(1, 1, 1), (2, 1, 1), (2, 2, 2), (5, 4, 3)])
@pytest.mark.parametrize("speed", [0, 2])
def test_a_uniform_flow_stays_on_the_smallest_grids(size, speed):
    result = denoise(with_field(image(size), lambda *_: (speed, 0, 0)), CPU)
    np.testing.assert_allclose(point_array(result, "Denoised") - (speed, 0, 0), 0, atol=1e-5)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"Confidence": "zero"}, "nothing to denoise"),
        ({"Smoothing": np.nan}, "Smoothing must be"),
        ({"Confidence": "v"}, "Confidence"),
    ],
)
def test_what_cannot_work_is_refused(messages, settings, words):
    data = with_field(image((4, 4, 4)), abc)
    add(data.GetPointData(), zero=np.zeros(64))
    denoise(data, CPU, **settings)
    assert words in messages()
