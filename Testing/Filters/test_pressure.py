"""GPU Pressure, on flows whose pressure is known."""

import cudaflow
import numpy as np
import pytest

import pipe_flow
from series import Series
from support import *


def pressure(data, device, **properties):
    return point_array(
        run(cudaflow.vtkCudaPressure(), data, Device=device, **properties), "Pressure"
    )


def pressure_at(time, series, device, **properties):
    algorithm = configure(cudaflow.vtkCudaPressure(), Device=device, **properties)
    algorithm.SetInputConnection(series.GetOutputPort())
    algorithm.UpdateTimeStep(time)
    return point_array(algorithm.GetOutputDataObject(0), "Pressure")


def misfit(found, exact):
    """As a share of the exact one, whatever constant either has."""
    return np.nanstd(found - exact) / np.std(exact[np.isfinite(found)])


GRIDS = {
    "open": lambda n: (image((n + 1,) * 3, (4 / n,) * 3), {}),
    "turned and falling": lambda n: (
        image((n + 1,) * 3, (4 / n, -3 / n, 4 / n), direction=turn_about_z(25)),
        {},
    ),
    "stretched": lambda n: (rectilinear(*[2 * np.expm1(np.linspace(0, 1, n + 1))] * 3), {}),
    "periodic": lambda n: (
        image((n + 1,) * 3, (2 * np.pi / n,) * 3),
        {"Boundary" + a: 2 for a in "XYZ"},
    ),
}


@pytest.mark.parametrize("kind", GRIDS)
def test_the_abc_flow_has_bernoullis_pressure_to_second_order(device, kind):
    errors = []
    for n in 16, 32:
        data, settings = GRIDS[kind](n)
        exact = -1.5 * (point_array(with_field(data, abc), "v") ** 2).sum(axis=1)
        errors.append(misfit(pressure(data, device, Density=3, **settings), exact))
    assert errors[1] < 0.02
    assert np.log2(errors[0] / errors[1]) > 1.8


FLUID = {"Density": pipe_flow.DENSITY, "Viscosity": pipe_flow.VISCOSITY}


@pytest.mark.parametrize(("outside", "mask"), [(np.nan, {}), (7, {"Mask": "share"})])
def test_poiseuille_flow_in_a_tilted_pipe(device, outside, mask):
    data = pipe_flow.pipe(outside=outside)
    found = pressure(data, device, **FLUID, **mask)
    np.testing.assert_array_equal(np.isfinite(found), point_array(data, "inside") > 0)
    assert misfit(found, -point_array(data, "along")) < 0.005
    assert abs(np.nanmean(found)) < 0.05


@pytest.mark.parametrize("step", range(12))
def test_pulsating_flow_in_a_tilted_pipe(device, step):
    times = np.cumsum([0, *[0.5, 0.7] * 5, 0.5])
    series = Series(times / 1000, lambda time: pipe_flow.pipe(1000 * time))
    found = pressure_at(times[step] / 1000, series, device, TimeScale=1000, **FLUID)
    along = point_array(pipe_flow.pipe(), "along")
    error = found + np.cos(pipe_flow.FREQUENCY * times[step]) * along
    assert np.nanstd(error) < 0.05 * along[np.isfinite(found)].std()  # of the amplitude


def test_a_thin_fluid_keeps_its_inertia_and_is_warned_of(messages):
    data = with_field(image((12, 12, 2)), lambda x, y, _z: (-y, x, 0))
    assert (
        misfit(pressure(data, CPU, Viscosity=0.1), (points_of(data)[:, :2] ** 2).sum(axis=1) / 2)
        < 1e-4
    )
    assert "lacks a term at 288 of 288" in messages()


def test_a_series_can_be_taken_as_steady_and_two_steps_are_enough():
    series = Series([0, 2], lambda t: with_field(image((6, 5, 1)), lambda *_: (1 + 1.5 * t, 0, 0)))
    found = pressure_at(0, series, CPU)
    np.testing.assert_allclose(found, -1.5 * (points_of(series.first)[:, 0] - 2.5), atol=1e-5)
    assert not pressure_at(0, series, CPU, TimeScale=0).any()


@pytest.mark.parametrize("setting", [{"Density": 0}, {"Viscosity": -1}, {"TimeScale": np.nan}])
def test_an_impossible_fluid_is_refused(messages, setting):
    run(cudaflow.vtkCudaPressure(), with_field(image((4, 4, 4)), abc), **setting)
    assert f"{next(iter(setting))}mustbe" in messages().replace(" ", "")
