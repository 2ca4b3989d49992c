"""Coordinates, units, fill values and times, as files give them."""

import datetime

import cudaflow
import numpy as np
import pytest
import xarray

HOURS = np.array([0, 1, 2])
DATES = np.datetime64("1996-01-05") + HOURS * np.timedelta64(1, "h")


def wind(time=("time", DATES), x=("x", [0, 1e5, 2e5], {"units": "m"}), speed=1, units="m/s"):
    """It blows at 10 m/s along x and at 5 along y."""
    y = ("y", np.multiply(x[1], 0.5), x[2])
    ones = np.ones((3, 3, 3))
    variables = {
        n: (("time", "y", "x"), v * speed * ones, {"units": units})
        for n, v in (("u", 10), ("v", 5))
    }
    return xarray.Dataset(variables, {"time": time, "x": x, "y": y})


SPELLINGS = {
    "dates": wind(),
    "durations": wind(("time", DATES - DATES[0])),
    "hours": wind(("time", HOURS, {"units": "Hours"})),
    "hours since": wind(("time", HOURS, {"units": "hours since 1996-1-5 0:00"})),
    "no leap years": wind(
        ("time", HOURS, {"units": "hours since 1996-01-05", "calendar": "noleap"})
    ),
    "cm s-1": wind(speed=100, units="cm s-1"),
    "km/h": wind(speed=3.6, units="km/h"),
    "ms-1": wind(units="ms-1"),
    "m s^{-1}": wind(units="m s^{-1}"),
    "mph": wind(speed=3600 / 1609.344, units="mph"),
    "a second family in part": wind().assign(U10=lambda it: 0 * it.u),
    "bounds": wind().assign(
        bounds=(("y", "x", "nv"), np.ones((3, 3, 2))),
        odd=(("a", "b", "y", "x"), np.ones((2, 2, 3, 3))),
    ),
    "labelled": wind()[["v", "u"]].to_dataarray("component").assign_attrs(units="m/s"),
    "coordinates apart": wind()
    .rename_dims(x="i")
    .assign_coords(xc=lambda it: it.x.assign_attrs(axis="X"))
    .drop_vars("x"),
    "knots": wind(speed=3600 / 1852, units="knots"),
    "m s**-1": wind(units="m s**-1"),
    "capitals": wind().rename(u="U", v="V", x="X", y="Y", time="Time"),
    "transposed": wind().transpose("x", "time", "y"),
    "falling": wind().isel(y=slice(None, None, -1)),
    "one member": wind().expand_dims("member"),
    "one array": wind().to_dataarray("component").assign_attrs(units="m/s"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_particle_goes_as_far_however_the_data_is_spelled(spelling):
    paths = cudaflow.pathlines(SPELLINGS[spelling], [(1000, 1000)])
    assert paths["IntegrationTime"][-1] == (2 if spelling == "hours" else 7200)
    np.testing.assert_allclose(paths.points[-1], (73000, 37000, 0), rtol=1e-6)


def test_axes_in_kilometres_and_times_as_dates():
    paths = cudaflow.pathlines(
        wind(x=("x", [0, 100, 200], {"units": "km"})),
        [(1, 1)],
        start_time="1996-01-05T01:30",
        end_time=DATES[2],
    )
    np.testing.assert_allclose(paths.points[-1], (19, 10, 0), rtol=1e-6)


def test_fill_values_and_packing_are_decoded():
    packed = wind().isel(time=0)
    packed["u"] = (
        (2 * packed.u).astype("i2").assign_attrs(scale_factor=0.5, _FillValue=np.int16(-7))
    )
    packed.u[:, 2] = -7
    lines = cudaflow.streamlines(packed, [(1000, 1000)], integration_direction="forward")
    assert lines["ReasonForTermination"] == 7
    np.testing.assert_allclose(lines["u"], 10)
    assert packed.u[0, 2] == -7


def test_a_grid_comes_back_as_a_dataset_with_the_same_coordinates():
    data = wind().rename(x="easting", y="northing")
    with pytest.raises(ValueError, match="Name them"):
        cudaflow.project(data)
    clean = cudaflow.project(data, axes={"x": "easting", "y": "northing"})
    assert clean.easting.attrs == {"units": "m"}
    xarray.testing.assert_allclose(clean.u, data.u.isel(time=0, drop=True))
    np.testing.assert_allclose(clean.DivergenceFree.sel(easting=1e5, northing=0), (10, 5, 0))


@pytest.mark.parametrize("time", [("time", DATES), ("time", HOURS, {"units": "hours"})])
@pytest.mark.parametrize("speed, units", [(1, "m/s"), (100, "cm s-1")])
def test_a_speed_on_axes_in_degrees_is_geographic(time, speed, units):
    data = wind(time, ("x", [-2, 0, 2], {"units": "degrees"}), speed, units)
    end = cudaflow.pathlines(data, [(0, 0)]).points[-1]
    assert end[:2] == pytest.approx(np.degrees(np.array([10, 5]) * 7200 / 6371000), rel=1e-4)
    with pytest.raises(ValueError, match="but x is in degrees"):
        cudaflow.advect(data)


def test_an_upward_speed_goes_against_a_depth():
    upward = {"standard_name": "upward_sea_water_velocity"}
    coordinates = {
        "depth": ("depth", [0, 9], {"units": "m", "positive": "down"}),
        "x": ("x", [0, 9], {"units": "m"}),
    }
    ones = ("depth", "x"), np.ones((2, 2))
    sea = xarray.Dataset({"uo": ones, "wo": (*ones, upward)}, coordinates)
    paths = cudaflow.pathlines(sea, [(1, 5)], end_time=2)
    np.testing.assert_allclose(paths.points[-1], (3, 0, 3))
    np.testing.assert_allclose(paths["wo"], 1)


KILOMETRES = wind(x=("x", [0, 100, 200], {"units": "km"}))


def test_components_that_are_chosen_are_converted_too():
    data = KILOMETRES.rename(u="east", v="north").copy(deep=True)
    chosen = {"component_x": "east", "component_y": "north"}
    paths = cudaflow.pathlines(data, [(1, 1)], end_time=datetime.timedelta(hours=1), **chosen)
    np.testing.assert_allclose(paths.points[-1], (37, 19, 0), rtol=1e-6)
    data.east[..., 2] = -999
    lines = cudaflow.streamlines(
        data, [(1, 1)], missing_value=-999, integration_direction="forward", **chosen
    )
    assert lines["ReasonForTermination"] == 7


@pytest.mark.parametrize(
    "data, message",
    [
        (wind().assign(u10=wind().u, v10=wind().v), "could be u, v or u10, v10"),
        (wind().rename(v="vvel"), "could be nowhere"),
        (wind().expand_dims(plev=3), "u has the dimensions"),
        (
            wind().drop_vars(["x", "y"]).assign_coords(lon=(("y", "x"), np.ones((3, 3)))),
            "curvilinear",
        ),
    ],
)
def test_what_is_ambiguous_is_refused(data, message):
    with pytest.raises(ValueError, match=message):
        cudaflow.streamlines(data, [(1, 1)])


def test_a_speed_in_unknown_units_gives_a_warning():
    with pytest.warns(cudaflow.FlowWarning, match="no known speed"):
        cudaflow.streamlines(wind(units="furlongs a fortnight"), [(1, 1)])


def test_a_time_is_in_the_units_of_the_axis_and_within_it():
    data = SPELLINGS["hours"].assign(u=lambda it: it.u * it.time)
    assert cudaflow.probe(data, [(1, 1)], time=2)["u"] == pytest.approx(20)
    with pytest.raises(ValueError, match=r"from 0\.0 to 2\.0"):
        cudaflow.probe(data, [(1, 1)], time=7200)


def test_results_and_series_can_be_traced_in_turn():
    named = KILOMETRES.rename(u="a", v="b")
    named.a.attrs["standard_name"], named.b.attrs["standard_name"] = "x_wind", "y_wind"
    steps = cudaflow.Series([0, 100], [named.isel(time=0)] * 2)
    for data in cudaflow.resample(named), cudaflow.project(named), steps:
        paths = cudaflow.pathlines(data, [(1, 1)], end_time=100)
        np.testing.assert_allclose(paths.points[-1], (2, 1.5, 0), rtol=1e-6)
