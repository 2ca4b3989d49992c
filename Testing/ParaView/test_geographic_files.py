"""NetCDF files in degrees and metres, as ParaView's reader gives them."""

import os

import numpy as np
import pytest
from paraview import simple
from scipy.io import netcdf_file

from support import *

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))

DAY = 86400
WINDS = {"ComponentX": "u", "ComponentY": "v"}
END = 3.573, 60.777


def output_of(proxy, time=None):
    proxy.UpdatePipeline(time)
    return proxy.GetClientSideObject().GetOutputDataObject(0)


def wind_file(path, unit="hours", day=24.0, lon=(0, 5, 10), levels=None, v=1):
    axes = {"time": (np.array([0, day]), f"{unit} since 2000-01-01")}
    axes |= {"lev": (np.array(levels, float), "hPa")} if levels else {}
    axes["lat"] = np.array([65.0, 61, 55]), "degrees_north"
    axes["lon"] = np.array(lon, float), "degrees_east"
    ones = np.ones([len(values) for values, _ in axes.values()], np.float32)
    return write_netcdf(
        path / "wind.nc", axes, u=(ones, {"units": "m s-1"}), v=(v * ones, {"units": "m s-1"})
    )


def on_globe(lon, lat, radius=1):
    lon, lat = np.radians([lon, lat])
    return radius * np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


def seed_at(point):
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(cloud([point]))
    return source


def last_point(reader, seed, device=CPU, **properties):
    paths = simple.GPUPathlines(
        Input=reader, SeedSource=seed_at(seed), Device=device, **WINDS | properties
    )
    return points_of(output_of(paths))[-1]


@pytest.mark.parametrize("unit, day", [("seconds", DAY), ("hours", 24), ("days", 1)])
def test_degrees_and_metres_with_no_setting_changed(tmp_path, device, unit, day):
    file = wind_file(tmp_path, unit, float(day))
    flat = simple.NetCDFReader(FileName=[file], SphericalCoordinates=0)
    assert last_point(flat, (2, 60, 0), device)[:2] == pytest.approx(END, abs=5e-4)
    globe = simple.NetCDFReader(FileName=[file])
    assert last_point(globe, on_globe(2, 60), device) == pytest.approx(on_globe(*END), abs=1e-5)


def test_a_globe_with_levels(tmp_path, device):
    globe = simple.NetCDFReader(FileName=[wind_file(tmp_path, levels=[1000, 850, 500])])
    end = last_point(globe, on_globe(2, 60, 700), device)
    assert end == pytest.approx(on_globe(*END, 700), abs=700e-5)


def test_times_that_are_scaled_upstream_stay_true(tmp_path):
    reader = simple.NetCDFReader(FileName=[wind_file(tmp_path)], SphericalCoordinates=0)
    scaled = simple.TemporalShiftScale(Input=reader, Scale=3600)
    assert last_point(scaled, (2, 60, 0))[:2] == pytest.approx(END, abs=5e-4)


def test_a_region_across_the_meridian(tmp_path, device):
    file = wind_file(tmp_path, lon=(340, 350, 0, 10, 20), v=0)
    for spherical, place in enumerate([lambda lon, lat: (lon % 360, lat, 0), on_globe]):
        reader = simple.NetCDFReader(FileName=[file], SphericalCoordinates=spherical)
        tracer = simple.GPUStreamTracerWithCustomSource(
            Input=reader,
            SeedSource=seed_at(place(345, 60)),
            IntegrationDirection="FORWARD",
            Device=device,
            **WINDS,
        )
        lines = output_of(tracer)
        assert lines.GetNumberOfLines() == 1
        assert points_of(lines)[-1] % 360 == pytest.approx(np.mod(place(20, 60), 360))


@pytest.mark.parametrize("spherical", [0, 1])
def test_a_curvilinear_file_across_the_date_line(tmp_path, device, spherical):
    lon, lat = np.meshgrid(np.linspace(172, 188, 9), np.linspace(56, 64, 5))
    with netcdf_file(tmp_path / "sea.nc", "w") as file:
        for name, size in ("time", 2), ("j", 5), ("i", 9):
            file.createDimension(name, size)
        for name, dimensions, values, units in [
            ("time", ["time"], [0, 1], "days since 2000-01-01"),
            ("lon", ["j", "i"], (lon + 0.3 * (lat - 60) + 180) % 360 - 180, "degrees_east"),
            ("lat", ["j", "i"], lat, "degrees_north"),
            *((name, ["time", "j", "i"], 100, "cm/s") for name in "uv"),
        ]:
            file.createVariable(name, "d", dimensions)[:] = values
            file.variables[name].units = units
        file.variables["u"].coordinates = file.variables["v"].coordinates = "lon lat"
    reader = simple.NetCDFReader(
        FileName=[str(tmp_path / "sea.nc")], SphericalCoordinates=spherical
    )
    reader.Dimensions = "(j, i)"
    place = on_globe if spherical else lambda lon, lat: (lon, lat, 0)
    end = last_point(reader, place(179, 60), device)
    assert end == pytest.approx(place(177 + END[0], END[1]), abs=1e-5 if spherical else 5e-4)


def test_the_solvers_say_how_to_get_the_grid(tmp_path, messages):
    globe = simple.NetCDFReader(FileName=[wind_file(tmp_path)])
    output_of(simple.GPUHelmholtzDecomposition(Input=globe, **WINDS))
    assert "Turn off the reader's Spherical Coordinates" in messages()


def test_the_storm_is_a_series_along_z_and_goes_on_across_its_missing_step(
    shared, device, messages
):
    halves = [simple.NetCDFReader(FileName=[str(shared / f"data/{c}storm.cdf")]) for c in "UV"]
    for reader in halves:
        reader.Dimensions = "(timestep, lat, lon)"
    frames = simple.AxisToTime(Input=simple.AppendAttributes(Input=halves))
    assert list(frames.TimestepValues) == list(range(0, 384, 6))
    with netcdf_file(shared / "data/Ustorm.cdf", mmap=False) as file:
        np.testing.assert_array_equal(
            point_array(output_of(frames, 72), "u"), file.variables["u"][12].ravel()
        )

    paths = simple.GPUPathlines(
        Input=frames, SeedSource=seed_at((-115, 40, 0)), Device=device, **WINDS
    )
    paths.StartTime, paths.EndTime = 72, 73
    output_of(paths)
    assert messages().count("Set Coordinates to Geographic") == 1
    paths.Coordinates, paths.SecondsPerTimeUnit, paths.EndTime = "Geographic", 3600, 120
    assert point_array(output_of(paths), "IntegrationTime")[-1] == 120
    assert messages().count("The step at time 102 has no vectors") == 1


def test_the_ocean_models_currents_move_as_fast_as_they_say(shared, device):
    reader = simple.OpenDataFile(str(shared / "data/meshes/wcofs.pvd"))
    paths = simple.GPUPathlines(Input=reader, SeedSource=seed_at((-124.9, 44.8, 0)), Device=device)
    paths.Coordinates, paths.SecondsPerTimeUnit, paths.TimeStep = "Geographic", 1, 60
    paths.OutputCoordinates = "Cartesian"
    lines = output_of(paths)
    speeds = np.linalg.norm(point_array(lines, "velocity"), axis=1)
    moves = np.linalg.norm(np.diff(points_of(lines), axis=0), axis=1)
    assert len(moves) == 180
    np.testing.assert_allclose(moves / 60, (speeds[1:] + speeds[:-1]) / 2, rtol=1e-3)


def world(path, units="m s-1", speed=10, levels=None):
    axes = {"time": (np.array([0, 24.0]), "hours since 2000-01-01")}
    axes |= {"lev": (np.array(levels, float), "hPa")} if levels else {}
    axes["lat"] = np.linspace(90, -90, 37, dtype="f4"), "degrees_north"
    axes["lon"] = np.arange(0, 360, 5, dtype="f4"), "degrees_east"
    east = np.full([len(values) for values, _ in axes.values()], speed, "f4")
    return write_netcdf(
        path / "world.nc", axes, u=(east, {"units": units}), v=(0 * east, {"units": units})
    )


def cap_of(globe):
    clip = simple.Clip(Input=globe, ClipType="Sphere")
    clip.ClipType.Center, clip.ClipType.Radius = list(on_globe(110, 60)), 0.3
    return clip


EASTWARD = np.degrees(10 * DAY / 6371000 / 0.5)  # in a day at 60 degrees north
VIEWS = {
    "as it is": lambda globe: globe,
    "on points": lambda globe: simple.CellDatatoPointData(Input=globe),
    "a subset": lambda globe: simple.ExtractSubset(Input=globe, VOI=[10, 40, 2, 12, 0, 0]),
    "clipped": cap_of,
}


@pytest.mark.parametrize("association", ["POINTS", "CELLS"])
@pytest.mark.parametrize("view", VIEWS)
def test_a_whole_globe_and_its_parts(tmp_path, device, view, association):
    data = VIEWS[view](simple.NetCDFReader(FileName=[world(tmp_path)]))
    start = 355 if view in ("as it is", "on points") else 100
    winds = {key: [association, name] for key, name in WINDS.items()}
    end = last_point(data, on_globe(start, 60), device, **winds)
    assert end == pytest.approx(on_globe(start + EASTWARD, 60), abs=2e-3)


def test_a_single_level_on_the_globe(tmp_path):
    globe = simple.NetCDFReader(FileName=[world(tmp_path, levels=[500])])
    assert last_point(globe, on_globe(355, 60)) == pytest.approx(
        on_globe(355 + EASTWARD, 60), abs=1e-5
    )


def test_a_seed_curve_crosses_the_seam_of_a_globe_the_short_way(tmp_path):
    curve = simple.Line(Point1=list(on_globe(-10, 0)), Point2=list(on_globe(10, 20)))
    globe = simple.NetCDFReader(FileName=[world(tmp_path)])
    surface = simple.GPUStreamSurface(
        Input=globe, SeedSource=curve, MaximumStreamlineLength=0.1, **WINDS
    )
    assert points_of(output_of(surface))[:, 0].min() > 0.85


def test_what_a_transform_or_a_calculator_has_made_doubtful_is_said(tmp_path, messages):
    turned = simple.Transform(Input=simple.NetCDFReader(FileName=[world(tmp_path)]))
    turned.Transform.Rotate = [0, 0, 90]
    output_of(simple.GPUPathlines(Input=turned, **WINDS))
    assert "has been moved or turned" in messages()

    file = world(tmp_path, "cm/s", 1000, levels=[1000, 500])
    flat = simple.NetCDFReader(FileName=[file], SphericalCoordinates=0)
    squashed = simple.Transform(Input=flat)
    squashed.Transform.Scale = [1, 1, 0.05]
    output_of(simple.GPUStreamTracer(Input=squashed, **WINDS))
    assert "Set Coordinates to Geographic" in messages()
    computed = simple.Calculator(Input=flat, Function="u*iHat+v*jHat")
    output_of(simple.GPUStreamTracer(Input=computed, Coordinates="Geographic"))
    assert "taken as m/s" in messages()
