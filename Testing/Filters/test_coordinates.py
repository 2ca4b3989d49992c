"""Geographic, spherical and cylindrical coordinates, against exact solutions."""

import cudaflow
import numpy as np
import pytest
from vtkmodules.vtkCommonCore import vtkStringArray

from meshes import composite, curvilinear
from series import Series, connect
from support import *

R, DAY = 6371000, 86400
SPEED = 2 * np.pi * R / (12 * DAY)
RHUMB_END = 3.573, 60.777  # from (2, 60) after a day at u = v = 1 m/s


def saying(data, **texts):
    for name, text in ({"x_units": "degrees_east", "y_units": "degrees_north"} | texts).items():
        array = vtkStringArray()
        array.SetName(name)
        array.InsertNextValue(text)
        data.GetFieldData().AddArray(array)
    return data


def rotation(tilt):
    def wind(lon, lat, _):
        lon, lat, a = np.radians(lon), np.radians(lat), np.radians(tilt)
        u = np.cos(lat) * np.cos(a) + np.sin(lat) * np.cos(lon) * np.sin(a)
        return SPEED * u, -SPEED * np.sin(lon) * np.sin(a), 0

    return wind


def globe(rows, wind, west=0, has_poles=True, falls=False):
    side = 180 / rows
    latitudes = np.linspace(-90, 90, rows + 1)
    latitudes = latitudes if has_poles else latitudes[1:] - side / 2
    grid = rectilinear(west + side * np.arange(2 * rows), latitudes[:: -1 if falls else 1], [0])
    return saying(with_field(grid, wind), v_units="m s-1")


def on_sphere(points):
    lon, lat = np.radians(np.array(points, float)[:, :2]).T
    return np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], 1)


def follow(data, seeds, device, end, **properties):
    algorithm = cudaflow.vtkCudaPathlines()
    if hasattr(data, "GetOutputPort"):
        algorithm, data = connect(algorithm, data), None
    return run(algorithm, data, cloud(seeds), Device=device, StartTime=0, EndTime=end, **properties)


def end_of(data, seeds, device, end, **properties):
    return points_of(follow(data, seeds, device, end, OutputType=1, **properties))


OVER_THE_POLES = [(90, 0, 0), (90, 37, 0), (-88, -20, 0), (91, 89.5, 0), (0, 90, 0), (30, 10, 0)]


@pytest.mark.parametrize("has_poles", [True, False])
@pytest.mark.parametrize("method, order", [(LINEAR, 2), (CUBIC, 3)])
def test_a_rotation_over_both_poles_returns_at_the_order(device, has_poles, method, order):
    def miss(rows):
        data = globe(rows, rotation(90), has_poles=has_poles)
        ends = end_of(data, OVER_THE_POLES, device, 12 * DAY, Interpolation=method, TimeStep=600)
        return np.linalg.norm(on_sphere(ends) - on_sphere(OVER_THE_POLES), axis=1).max()

    coarse, fine = miss(18), miss(72)
    assert fine < 3e-3
    assert np.log(coarse / fine) / np.log(4) > order - 0.2


@pytest.mark.parametrize("integrator", [RK4, RK45])
@pytest.mark.parametrize("has_poles", [True, False])
def test_a_streamline_goes_straight_over_the_poles_in_true_time(device, has_poles, integrator):
    data = globe(90, rotation(90), has_poles=has_poles)
    line = trace(
        data,
        [(90, 0, 0)],
        device,
        MaximumPropagation=360,
        IntegratorType=integrator,
        OutputCoordinates=1,
    )
    points = points_of(line) / R
    assert len(lines_of(line)) == 1
    assert len(points) < 1500  # the steps do not shrink with the cells
    np.testing.assert_allclose(np.linalg.norm(points, axis=1), 1, atol=1e-12)
    assert np.abs(points[:, 0]).max() < 1e-6
    np.testing.assert_allclose(points[-1], points[0], atol=1e-6)
    assert point_array(line, "IntegrationTime")[-1] == pytest.approx(12 * DAY, rel=1e-3)
    assert np.isfinite(point_array(line, "v")).all()
    assert np.linalg.norm(point_array(line, "v"), axis=1) == pytest.approx(SPEED, rel=1e-3)


def test_the_spelling_of_the_axes_changes_no_line(device):
    seeds = [(170, 20, 0), (-10, -70, 0), (350, 50, 0)]
    first, *others = (
        end_of(globe(36, rotation(60), west, falls=falls), seeds, device, 5 * DAY, TimeStep=3600)
        for west, falls in [(0, False), (-180, False), (0, True)]
    )
    for ends in others:
        np.testing.assert_allclose(on_sphere(ends), on_sphere(first), atol=1e-5)


def test_rounded_longitudes_are_periodic_and_an_overlap_is_said(device, messages):
    def line_on(longitudes):
        data = with_field(rectilinear(longitudes, [-5, 5], [0]), lambda *_: (1, 0, 0))
        return points_of(trace(saying(data, v_units="m/s"), [(350, 0, 0)], device))

    assert line_on(np.round(np.arange(1080) / 3, 2))[-1, 0] == pytest.approx(90)
    assert line_on(np.arange(-1, 361))[-1, 0] == 360
    assert "lines end at its seam" in messages()


def test_the_analytic_rotation_is_geographic_by_itself(device):
    data = analytic(Flow=6, Dimensions=(145, 73, 1), Tilt=30)
    expected = np.stack(np.broadcast_arrays(*rotation(30)(*points_of(data).T)), 1)
    np.testing.assert_allclose(point_array(data, "Velocity"), expected, atol=1e-4)
    ends = end_of(data, OVER_THE_POLES, device, 12 * DAY)
    np.testing.assert_allclose(on_sphere(ends), on_sphere(OVER_THE_POLES), atol=3e-3)


def test_a_rotation_has_its_vorticity_everywhere_and_no_exponent(device):
    data = globe(90, rotation(60))
    lines = trace(data, [(x, 30, 0) for x in range(0, 360, 10)], device, MaximumPropagation=360)
    spin = np.array([-np.sin(np.radians(60)), 0, 0.5])
    assert points_of(lines)[:, 1].max() > 89
    exact = np.outer(on_sphere(points_of(lines)) @ spin, [0, 0, 2 * SPEED / R])
    assert np.abs(point_array(lines, "Vorticity") - exact).max() < 0.08 * 2 * SPEED / R

    size = {"SamplingDimensions": (48, 24, 1), "IntegrationTime": 3 * DAY}
    exponent = point_array(run(cudaflow.vtkCudaFTLE(), data, Device=device, **size), "FTLE")
    assert np.abs(exponent).max() * 3 * DAY < 0.02
    flat = run(cudaflow.vtkCudaFTLE(), data, Coordinates=1, SecondsPerTimeUnit=1e-5, **size)
    assert np.nanmax(point_array(flat, "FTLE")) * 3 * DAY > 0.3


def test_ftle_measures_a_shear_on_the_sphere(device):
    def shear(_, lat, __):  # the longitude gains the latitude in each day
        return np.radians(lat) * np.cos(np.radians(lat)) * R / DAY, 0, 0

    size = {"SamplingDimensions": (60, 45, 1), "IntegrationTime": DAY, "Interpolation": CUBIC}
    result = run(cudaflow.vtkCudaFTLE(), globe(90, shear), Device=device, **size)
    slip = np.cos(np.radians(points_of(result)[:, 1]))
    exact = np.log(slip / 2 + np.sqrt(1 + slip**2 / 4))
    errors = np.abs(point_array(result, "FTLE") * DAY - exact).reshape(45, 60)
    assert errors[1:-1].max() < 0.02
    assert errors.max() < np.radians(4)  # the outer rows are one-sided, and so of first order


def region(wind=(1, 1, 0), levels=(0,), **texts):
    grid = rectilinear([0, 5, 10], [55, 60, 65], levels)
    return saying(with_field(grid, lambda *_: wind), **{"v_units": "m/s"} | texts)


@pytest.mark.parametrize("unit, seconds", [("seconds", 1), ("Hours", 3600), ("d", DAY)])
def test_a_rhumb_line_in_any_unit_of_time(device, unit, seconds):
    data = region(time_units=f"{unit} since 2000-1-1")
    series = Series([0, 2 * DAY / seconds], lambda _: data)
    (end,) = end_of(series, [(2, 60, 0)], device, DAY / seconds)
    assert end[:2] == pytest.approx(RHUMB_END, abs=5e-4)


@pytest.mark.parametrize(
    "units, speed",
    [
        ("m s**-1", 1),
        ("M/S", 1),
        ("ms-1", 1),
        ("m.s^-1", 1),
        ("meters per second", 1),
        ("cm/s", 100),
        ("km h-1", 3.6),
        ("knots", 3600 / 1852),
    ],
)
def test_a_rhumb_line_in_any_unit_of_speed(units, speed):
    (end,) = end_of(region((speed, speed, 0), v_units=units), [(2, 60, 0)], CPU, DAY)
    assert end[:2] == pytest.approx(RHUMB_END, abs=5e-4)


def test_a_curvilinear_grid_and_blocks_give_the_same_line(device):
    def warp(p):
        return np.stack([p[:, 0] + 0.2 * p[:, 1] - 1, 57 + p[:, 1] + np.sin(p[:, 0]), p[:, 2]], 1)

    mesh = with_field(curvilinear((8, 7, 1), warp), lambda *_: (1, 1, 0))
    blocks = composite(*(crop(region(), (i, i + 1, 0, 2, 0, 0)) for i in range(2)))
    for data in mesh, blocks:
        (end,) = end_of(data, [(362, 60, 0)], device, DAY, Coordinates=2)
        assert end[:2] == pytest.approx(RHUMB_END, abs=5e-4)
        length = 2**0.5 * np.degrees(DAY / R)
        line = trace(data, [(2, 60, 0)], device, Coordinates=2, MaximumPropagation=length)
        assert points_of(line)[-1, :2] == pytest.approx(RHUMB_END, abs=5e-4)
        assert point_array(line, "IntegrationTime")[-1] == pytest.approx(DAY)
        vorticity = np.tan(np.radians(points_of(line)[:, 1])) / R
        np.testing.assert_allclose(point_array(line, "Vorticity")[:, 2], vorticity, rtol=1e-5)


def test_a_region_across_the_meridian(device):
    data = with_field(rectilinear([340, 350, 0, 10, 20], [-5, 5], [0]), lambda *_: (1, 0, 0))
    for seed in 345, -15:
        line = trace(saying(data, v_units="m/s"), [(seed, 0, 0)], device)
        assert len(lines_of(line)) == 1
        assert points_of(line)[[0, -1], 0] % 360 == pytest.approx([345, 20])


@pytest.mark.parametrize(
    "levels, units, w, start, end, more",
    [
        ([0, 5000], "m", (0.01, "m/s"), 100, 964, {}),
        ([0, 5], "km", (0.01, "m/s"), 0.1, 0.964, {}),
        ([1000, 500], "hPa", (-0.1, "Pa s-1"), 900, 813.6, {}),
        ([0, 1], "", (1e-6, ""), 0.5, 0.5864, {}),
        (
            [0, 2000],
            "m",
            (0.01, "m/s"),
            1000,
            136,
            {"z_positive": "down", "w_standard_name": "upward_sea_water_velocity"},
        ),
    ],
)
def test_the_vertical_axis_is_height_pressure_or_depth(device, levels, units, w, start, end, more):
    data = region(levels=levels, z_units=units, u_units="m/s", w_units=w[1], **more)
    add(data.GetPointData(), u=np.ones(18), w=np.full(18, w[0]))
    parts = {"ComponentX": "u", "ComponentY": "u", "ComponentZ": "w"}
    (found,) = end_of(data, [(2, 60, start)], device, DAY, **parts)
    assert found == pytest.approx([*RHUMB_END, end], abs=5e-4)
    line = trace(data, [(2, 60, start)], device, **parts)
    times, points = point_array(line, "IntegrationTime"), points_of(line)
    assert np.interp(DAY, times, points[:, 2]) == pytest.approx(end, rel=1e-5)


def dipole(rows=91):
    grid = rectilinear(
        np.geomspace(1, 5, rows), np.linspace(0, np.pi, rows), np.linspace(0, 2 * np.pi, 9)
    )
    return with_field(grid, lambda r, t, _: (2 * np.cos(t) / r**3, np.sin(t) / r**3, 0))


@pytest.mark.parametrize("method", [LINEAR, DIVERGENCE_FREE])
def test_a_dipoles_lines_keep_their_shell(device, method):
    feet = [0.6, 0.9, 1.2]
    lines = trace(dipole(), [(1, t, 1) for t in feet], device, Coordinates=3, Interpolation=method)
    for foot, ids in zip(feet, lines_of(lines)):
        r, t, p = points_of(lines)[ids].T
        np.testing.assert_allclose(r / np.sin(t) ** 2, 1 / np.sin(foot) ** 2, rtol=1e-3)
        assert (r[-1], t[-1], p[-1]) == pytest.approx((1, np.pi - foot, 1), abs=1e-5)
    assert np.abs(point_array(lines, "Vorticity")).max() < 0.2  # its terms are up to 3


@pytest.mark.parametrize("first", [0, 0.05])
def test_a_line_crosses_the_axis_of_a_cylinder(device, first):
    grid = rectilinear(first + np.linspace(0, 1, 11), np.arange(96) * np.pi / 48, [0, 3])
    data = with_field(grid, lambda _, a, z: (np.cos(a), -np.sin(a), 1))
    seeds = [(0.8, np.pi, 0), (0.8, np.pi + 0.02, 0)]
    lines = trace(data, seeds, device, Coordinates=4, OutputCoordinates=1)
    for ids in lines_of(lines):
        points = points_of(lines)[ids]
        way = np.outer(point_array(lines, "IntegrationTime")[ids], [1, 0, 1])
        np.testing.assert_allclose(points, points[0] + way, atol=2e-3)
        assert np.hypot(*points[-1, :2]) == pytest.approx(1 + first)


def test_a_line_crosses_the_axis_of_a_sphere(device):
    grid = rectilinear(np.linspace(1, 3, 5), np.linspace(0, np.pi, 91), np.arange(96) * np.pi / 48)
    data = with_field(
        grid, lambda _, t, p: (np.sin(t) * np.cos(p), np.cos(t) * np.cos(p), -np.sin(p))
    )
    line = trace(data, [(2, 0.7, np.pi + 0.01)], device, Coordinates=3, OutputCoordinates=1)
    way = np.outer(point_array(line, "IntegrationTime"), [1, 0, 0])
    np.testing.assert_allclose(points_of(line), points_of(line)[0] + way, atol=4e-3)
    assert np.linalg.norm(points_of(line)[-1]) == pytest.approx(3)


def test_seconds_per_time_unit_applies_to_cartesian_data_too(device):
    data = with_field(image((5, 5, 5), [1000] * 3), lambda *_: (1, 0, 0))
    (end,) = end_of(data, [(0, 2, 2)], device, 1, SecondsPerTimeUnit=3600)
    assert end == pytest.approx([3600, 2, 2])


def test_every_device_draws_the_same_line(gpu):
    data = globe(45, rotation(80), has_poles=False)
    for method in LINEAR, CUBIC, DIVERGENCE_FREE:
        both = [trace(data, OVER_THE_POLES, d, Interpolation=method) for d in (CPU, gpu)]
        np.testing.assert_array_equal(*map(points_of, both))
    np.testing.assert_array_equal(*(end_of(data, OVER_THE_POLES, d, 5 * DAY) for d in (CPU, gpu)))


def test_what_only_looks_geographic_gets_one_warning(messages):
    data = region(v_units="")
    assert points_of(trace(data, [(2, 60, 0)], CPU))[-1, :2] == pytest.approx([7, 65])
    assert messages().count("Set Coordinates to Geographic") == 1
    trace(data, [(2, 60, 0)], CPU, Coordinates=1)


@pytest.mark.parametrize(
    "data, settings, words",
    [
        (
            lambda: region(),
            {"Coordinates": 3},
            "y is the colatitude in radians, but it runs from 55",
        ),
        (lambda: region(), {"PlanetRadius": 0}, "Planet Radius must be"),
        (lambda: region(), {"SecondsPerTimeUnit": -1}, "Seconds Per Time Unit must be"),
        (lambda: analytic(Flow=1, Dimensions=(3, 3, 3)), {"Coordinates": 4}, "x is the radius"),
        (lambda: with_field(image((3, 200, 1)), abc), {"Coordinates": 2}, "y is the latitude"),
        (lambda: Series([0, 1], lambda _: region()), {}, "Set Seconds Per Time Unit"),
    ],
)
def test_what_is_ambiguous_or_impossible_is_refused(messages, data, settings, words):
    assert follow(data(), [(2, 60, 0)], CPU, 1, **settings).GetNumberOfPoints() == 0
    assert words in messages()


def test_a_vertical_speed_on_pressure_levels_is_refused(messages):
    data = region(levels=[1000, 500], z_units="hPa", u_units="m/s", w_units="m/s")
    add(data.GetPointData(), u=np.ones(18), w=np.ones(18))
    trace(data, [(2, 60, 900)], CPU, ComponentX="u", ComponentZ="w")
    assert '"w" is in m/s, but the levels are in hPa' in messages()


def harmonics(lon, lat):
    """A potential and a stream function, which both have a flow across the poles."""
    lon, lat = np.radians(lon), np.radians(lat)
    x, y, z = np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)
    return R * (x * z + z), R * (y + 2 * x * y + z * z - 1 / 3)


def parts_on_sphere(lon, lat):
    lat, h = np.clip(lat, -90 + 1e-3, 90 - 1e-3), 1e-4
    east = np.subtract(harmonics(lon + h, lat), harmonics(lon - h, lat)) / np.cos(np.radians(lat))
    north = np.subtract(harmonics(lon, lat + h), harmonics(lon, lat - h))
    east, north = np.array([east, north]) / (2 * R * np.radians(h))
    return np.stack([east[0], north[0], 0 * lat], 1), np.stack([-north[1], east[1], 0 * lat], 1)


@pytest.mark.parametrize("has_poles, falls", [(True, False), (False, True)])
def test_spherical_harmonics_come_back_as_themselves(device, has_poles, falls, messages):
    def errors(rows):
        data = globe(rows, lambda x, y, _: sum(parts_on_sphere(x, y)).T, 0, has_poles, falls)
        result = run(cudaflow.vtkCudaHelmholtzDecomposition(), data, Device=device)
        lon, lat, _ = points_of(data).T
        weights = np.cos(np.radians(lat))
        exact = dict(zip(["CurlFree", "DivergenceFree"], parts_on_sphere(lon, lat)), Harmonic=0)
        found = {
            name: np.abs(point_array(result, name) - part).max(axis=1)
            for name, part in exact.items()
        }
        found["projection"] = np.abs(
            point_array(project(data, device), "DivergenceFree") - exact["DivergenceFree"]
        ).max(axis=1)
        for name, values in zip(["Potential", "StreamFunction"], harmonics(lon, lat)):
            found[name] = np.abs(point_array(result, name) - values) / R
        assert max(map(np.max, found.values())) < 0.03  # beside a pole
        return np.array([np.average(error, weights=weights) for error in found.values()])

    coarse, fine = errors(30), errors(60)
    assert "projection changed the field by" in messages()
    assert fine.max() < 1e-3
    assert (fine < np.maximum(coarse / 3, 1e-9)).all()


def test_a_region_is_projected_on_the_sphere(device):
    grid = rectilinear(np.linspace(10, 70, 41), np.linspace(30, 80, 41), [0])
    data = saying(with_field(grid, lambda x, y, _: parts_on_sphere(x, y)[1].T), v_units="m/s")
    assert figure(project(data, device), "RelativeChange") < 2e-3
    assert figure(project(data, device, Coordinates=1), "RelativeChange") > 0.05


@pytest.mark.parametrize("falls", [False, True])
def test_nothing_flows_into_the_pole_of_a_hemisphere(device, falls, messages):
    def wind(lon, lat, _):  # its potential is 0 on the equator
        return (parts_on_sphere(lon, lat)[1] + np.outer(np.cos(np.radians(lat)), [0, 1, 0])).T

    rows = (0, 45) if falls else (45, 90)
    data = crop(globe(90, wind, falls=falls), (0, 179, *rows, 0, 0))
    exact = parts_on_sphere(*points_of(data).T[:2])[1]
    np.testing.assert_allclose(
        point_array(project(data, device), "DivergenceFree"), exact, atol=0.03
    )
    assert "changed the field" in messages()


def test_a_solver_refuses_several_levels(messages):
    project(region(levels=[0, 1]), CPU)
    assert "takes one level" in messages()
