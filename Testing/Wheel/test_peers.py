"""Against the tracers that oceanographers and solar physicists use."""

import cudaflow
import numpy as np
import parcels
import pytest
import streamtracer
import xarray


@pytest.mark.filterwarnings("ignore")
def test_the_storms_paths_are_those_of_parcels(data):
    storm = xarray.merge([xarray.open_dataset(data / f"{c}storm.cdf")[c.lower()] for c in "UV"])
    seeds = np.random.default_rng(0).uniform((-115, 30), (-90, 50), (200, 2))
    with pytest.warns(cudaflow.FlowWarning, match="step at time 102"):
        ends = cudaflow.pathlines(
            storm,
            seeds,
            start_time=72,
            end_time=120,
            output_type="particles",
            time=120,
            coordinates="geographic",
            seconds_per_time_unit=3600,
        )
    lasted = ends.point_data["ReasonForTermination"] == 0
    assert lasted.sum() > 50

    known = storm.drop_sel(timestep=102).fillna(0).rename(timestep="time")
    known["time"] = known.time * np.timedelta64(3600, "s")
    for name, axis in ("lon", "X"), ("lat", "Y"), ("time", "T"):
        known[name].attrs["axis"] = axis
    fields = parcels.convert.copernicusmarine_to_sgrid(fields={"U": known.u, "V": known.v})
    particles = parcels.ParticleSet(
        parcels.FieldSet.from_sgrid_conventions(fields, mesh="spherical"),
        x=seeds[lasted, 0],
        y=seeds[lasted, 1],
        t=np.full(lasted.sum(), np.timedelta64(72, "h")),
    )
    particles.execute(
        parcels.kernels.AdvectionRK4, dt=900.0, runtime=48 * 3600.0, verbose_progress=False
    )
    cells = (ends.points[lasted, :2] - np.stack([particles.x, particles.y], 1)) / (2.5, 1.25)
    assert np.abs(cells).max() < 0.1


def test_a_dipoles_lines_are_those_of_streamtracer():
    r, theta, phi = np.linspace(1, 3, 81), np.linspace(0.1, np.pi - 0.1, 121), np.linspace(0, 1, 3)
    radius, angle, _ = np.meshgrid(r, theta, phi, indexing="ij")
    field = np.stack([2 * np.cos(angle), np.sin(angle), 0 * angle], -1) / radius[..., None] ** 3
    seeds = np.array([(1.01, foot, 0.5) for foot in (0.7, 0.9, 1.2)])
    ours = cudaflow.streamlines(
        field,
        seeds,
        axes={"x": r, "y": theta, "z": phi},
        coordinates="spherical",
        integration_direction="forward",
        maximum_streamline_length=20,
    )
    field[..., 1] /= radius  # it knows only the rates of the coordinates
    peer = streamtracer.StreamTracer(10_000, 0.002)
    peer.trace(seeds, streamtracer.VectorGrid(field, grid_coords=[r, theta, phi]), direction=1)
    for line, theirs in zip(ours, peer.xs):
        assert line[-1] == pytest.approx(theirs[-1], abs=0.003)
        assert np.interp(line[:, 1], *theirs.T[1::-1]) == pytest.approx(line[:, 0], abs=0.003)
