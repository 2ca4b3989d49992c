"""Pathlines and FTLE behind ParaView's readers, and beside its particle tracer."""

import os

import numpy as np
from paraview import simple

from support import image, lines_of, point_array, points_of, with_field, write_series

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))


def output_at(proxy, time):
    proxy.UpdatePipeline(time)
    return proxy.GetClientSideObject().GetOutputDataObject(0)


def assert_ends_as_stocks(flow, seeds, vectors, start, end, device, distance):
    stock = simple.ParticleTracer(
        Input=flow, SeedSource=seeds, SelectInputVectors=["POINTS", vectors]
    )
    for time in flow.TimestepValues:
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
    assert_ends_as_stocks(gyre, seeds, "Velocity", 0, 3, device, 1e-3)


def test_the_measured_cavity(shared, device):
    cavity = simple.OpenDataFile(str(shared / "data/piv_cavity.pvd"))
    cavity.UpdatePipeline()
    seeds = simple.Line(Point1=[2180, 400, 0], Point2=[2180, 1300, 0], Resolution=19)
    assert_ends_as_stocks(cavity, seeds, "velocity", 0, 5, device, 0.1)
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
