"""Denoising, edges and openings on a simulated flow MRI and on measured PIV."""

import cudaflow
import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy

from support import *


def aorta(shared, noise, every):
    """The data, with the noise that oracles/denoise.py adds, and the true vectors in the mask."""
    fine = read(shared / "data/aorta_cfd_fine.vti")
    truth, mask = (
        point_array(fine, name).reshape(*fine.GetDimensions()[::-1], -1).swapaxes(0, 2)
        for name in ("velocity", "mask")
    )
    noisy = truth + np.random.default_rng(1).normal(0, noise, truth.shape)
    noisy, truth, mask = (
        array[::every, ::every, ::every] for array in (noisy, truth, mask[..., 0])
    )
    data = image(mask.shape, np.multiply(fine.GetSpacing(), every))
    add(
        data.GetPointData(),
        velocity=to_vtk_order(noisy),
        truth=to_vtk_order(np.where(mask[..., None] > 0.5, truth, np.nan)),
        whole=to_vtk_order(truth),
        mask=to_vtk_order(mask),
    )
    data.GetPointData().SetActiveVectors("velocity")
    return data, point_array(data, "truth"), point_array(data, "mask") > 0.5


def flow_rate(data, vectors, x=28.5):
    table = run(
        cudaflow.vtkCudaFlowRate(), data, Vectors=vectors, Mask="mask", PlaneOrigin=(x, 0, 0)
    )
    return np.ravel(vtk_to_numpy(table.GetColumnByName("FlowRate")))[0]


@pytest.mark.parametrize(
    ("every", "reference"), [pytest.param(1, 0.0074, marks=pytest.mark.long), (2, 0.0130)]
)
def test_the_aorta_is_cleaner_than_the_reference_makes_it(shared, device, every, reference):
    data, truth, inside = aorta(shared, 0.085, every)
    result = denoise(data, device, Mask="mask")
    found = point_array(result, "Denoised")
    peaks = [np.linalg.norm(vectors[inside], axis=1).max() for vectors in (found, truth)]
    assert rms((found - truth)[inside]) <= reference
    assert peaks[0] == pytest.approx(peaks[1], rel=0.05)
    assert flow_rate(result, "Denoised") == pytest.approx(flow_rate(data, "whole"), rel=0.02)


@pytest.mark.long
def test_a_clean_aorta_hardly_changes(shared, device):
    data, truth, inside = aorta(shared, 0, 1)
    found = point_array(denoise(data, device, Mask="mask"), "Denoised")
    assert rms((found - truth)[inside]) < 0.01 * rms(truth[inside])


def test_piv_gives_vorticity_and_ftle_with_no_holes(shared, device):
    for path in sorted((shared / "data/piv_cavity").iterdir()):
        data = read(path)
        result = denoise(data, device, Confidence="CHC", DivergenceFree=False)
        measured, found = point_array(data, "velocity"), point_array(result, "Denoised")
        np.testing.assert_array_equal(
            point_array(result, "Outlier") == 2, point_array(data, "CHC") < 0
        )
        used = point_array(result, "Outlier") == 0
        assert rms((found - measured)[used]) < 0.15 * rms(measured[used])
        assert abs(found).max() < 1.5 * abs(measured[used]).max()
        assert np.isfinite(
            point_array(
                resample(result, device, ComputeGradient=True, SamplingDimensions=(50, 50, 1)),
                "DenoisedGradient",
            )
        ).all()
        ftle = run(cudaflow.vtkCudaFTLE(), result, Device=device, IntegrationTime=20)
        assert 7 not in point_array(ftle, "ReasonForTermination")


def test_to_the_edges_far_fewer_lines_stop_at_the_wall_and_ftle_has_smaller_holes(shared, device):
    scan = read(shared / "data/aorta_mri_noisy.vti")
    seeds = points_of(scan)[point_array(scan, "mask") > 0.5][::7]
    piv = read(min((shared / "data/piv_cavity").iterdir()))

    def shares_lost(method):
        settings = {"Vectors": "velocity", "Interpolation": method}
        lines = trace(scan, seeds, device, Mask="mask", MaximumPropagation=1000, **settings)
        is_at_wall = (cell_array(lines, "ReasonForTermination") == 7) & (ends_of(lines)[:, 0] > 6.5)
        ftle = run(
            cudaflow.vtkCudaFTLE(), piv, Device=device, Mask="CHC", IntegrationTime=5, **settings
        )
        return is_at_wall.mean(), np.isnan(point_array(ftle, "FTLE")).mean()

    (lines_before, holes_before), (lines, holes) = shares_lost(LINEAR), shares_lost(TO_EDGES)
    assert lines < 0.4 * lines_before
    assert holes < 1.2 * (point_array(piv, "CHC") < 0).mean() < holes_before


def test_an_opening_keeps_the_flow_of_the_aortas_branch(shared, device, messages):
    data = aorta(shared, 0, 1)[0]
    add(data.GetPointData(), ends=1.0 * (points_of(data)[:, 0] < 5))

    def share_left(**openings):
        result = project(data, device, Mask="mask", OutsideMask=SOLID, **openings)
        return flow_rate(result, "DivergenceFree", x=12) / flow_rate(data, "velocity", x=12)

    assert share_left() < 0.7
    assert "Openings" in messages()
    assert share_left(Openings="ends") > 0.95
