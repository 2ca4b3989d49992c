"""Pathlines and FTLE behind ParaView's readers, and beside its particle tracer."""

import os

import numpy as np
import pytest
from paraview import simple

from support import image, lines_of, point_array, points_of, with_field, write_series

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))


def output_at(proxy, time):
    proxy.UpdatePipeline(time)
    return proxy.GetClientSideObject().GetOutputDataObject(0)


def assert_ends_as_stocks(flow, seeds, vectors, start, end, device, distance, refinement):
    # Since 5.13 stock holds the velocity still from one step to the next, so it gets many.
    fine = simple.TemporalInterpolator(Input=flow, ResampleFactor=refinement)
    stock = simple.ParticleTracer(
        Input=fine, SeedSource=seeds, SelectInputVectors=["POINTS", vectors]
    )
    for time in fine.TimestepValues:
        if start <= time <= end:
            particles = output_at(stock, time)
    ours = simple.GPUPathlines(Input=flow, SeedSource=seeds, Vectors=vectors, Device=device)
    ours.StartTime, ours.EndTime = start, end
    lines = output_at(ours, start)
    ends = points_of(lines)[[ids[-1] for ids in lines_of(lines)]]
    assert len(ends) == particles.GetNumberOfPoints() == 20
    expected = points_of(particles)[np.argsort(point_array(particles, "InjectedPointId"))]
    assert np.linalg.norm(ends - points_of(output_at(seeds, start)), axis=1).mean() > 20 * distance
    np.testing.assert_allclose(ends, expected, atol=distance)


def test_the_double_gyre_goes_as_in_paraviews_particle_tracer(device):
    gyre = simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[41, 21, 1], NumberOfTimeSteps=81)
    gyre.UpdatePipeline()
    seeds = simple.Line(Point1=[0.2, 0.3, 0], Point2=[1.7, 0.6, 0], Resolution=19)
    assert_ends_as_stocks(gyre, seeds, "Velocity", 0, 3, device, 1e-3, 128)


def test_the_measured_cavity(shared, device):
    cavity = simple.OpenDataFile(str(shared / "data/piv_cavity.pvd"))
    cavity.UpdatePipeline()
    seeds = simple.Line(Point1=[2180, 400, 0], Point2=[2180, 1300, 0], Resolution=19)
    assert_ends_as_stocks(cavity, seeds, "velocity", 0, 5, device, 0.1, 4)
    ridges = simple.GPUFTLE(Input=cavity, Vectors="velocity", Mask="CHC", Device=device)
    ridges.IntegrationTime = 3
    exponent = point_array(output_at(ridges, 1), "FTLE")
    assert 0.3 < np.isfinite(exponent).mean() < 0.9
    assert np.nanmax(abs(exponent)) < 0.5  # no vector is over 30 pixels, and cells are 32


def test_a_missing_file_is_named_by_its_time(tmp_path, messages):
    steps = [with_field(image((5, 5, 5)), lambda x, y, z: (0.1, 0, 0))] * 4
    series = simple.OpenDataFile(str(write_series(tmp_path, steps)))
    (tmp_path / "2.vti").unlink()
    series.UpdatePipeline()
    paths = simple.GPUPathlines(Input=series, SeedSource=simple.PointSource())
    assert output_at(paths, 0).GetNumberOfPoints() == 0
    assert "The step at time 2 cannot be used" in messages()


def clock_series(folder):
    """Each step's velocity along x is a hundredth of its time."""
    steps = [with_field(image((5, 5, 5)), lambda *_, t=t: (t / 100, 0, 0)) for t in range(11)]
    series = simple.OpenDataFile(str(write_series(folder, steps)))
    series.UpdatePipeline()
    return series


def test_filters_that_share_the_input_still_get_their_time(tmp_path):
    series = clock_series(tmp_path)
    seeds = simple.Slice(Input=series)
    for branch in (
        simple.GPUPathlines(Input=series, SeedSource=seeds, Vectors="v"),
        simple.GPUPathlines(Input=series, SeedSource=seeds, Vectors="v", OutputType="Particles"),
        simple.GPUFTLE(Input=series, Vectors="v", IntegrationTime=3, SamplingDimensions=[3] * 3),
    ):
        probe = simple.ResampleWithDataset(SourceDataArrays=series, DestinationMesh=branch)
        for time in 2, 4, 6:
            assert point_array(output_at(probe, time), "v").max() == pytest.approx(time / 100)


def test_rescaled_times_skip_no_step(tmp_path):
    scaled = simple.TemporalShiftScale(Input=clock_series(tmp_path), Scale=0.1)
    scaled.UpdatePipeline()
    paths = simple.GPUPathlines(Input=scaled, SeedSource=simple.PointSource(), Vectors="v")
    assert (paths.StartTime, paths.EndTime) == (0, 1)
    assert points_of(output_at(paths, 0))[-1, 0] == pytest.approx(0.05)


def test_pathlines_have_the_tracers_seed_types(tmp_path):
    series = clock_series(tmp_path)
    paths = simple.GPUPathlines(Input=series, Vectors="v", SeedType="Random Points")
    paths.SeedType.NumberOfPoints = 7
    assert output_at(paths, 0).GetNumberOfLines() == 7
    paths.SeedType = "Plane Grid"
    paths.SeedType.Resolution = [3, 4]
    assert output_at(paths, 0).GetNumberOfLines() == 12
    paths.SeedSource = simple.PointSource()
    assert output_at(paths, 0).GetNumberOfLines() == 1
    paths.SeedSource = None
    assert output_at(paths, 0).GetNumberOfLines() == 12
