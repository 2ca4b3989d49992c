"""GPU Advect against closed forms."""

import cudaflow
import numpy as np
import pytest

from series import Series, at_time, connect
from support import *


def advector(data, device, carried=("s",), **properties):
    defaults = {"SourceShape": NO_SOURCE, "NumberOfTimeSteps": 2}
    algorithm = configure(cudaflow.vtkCudaAdvect(), Device=device, **defaults | properties)
    for name in carried:
        algorithm.AddArray(name)
    return connect(algorithm, data) if isinstance(data, Series) else configure(algorithm, data)


def carry(data, device, time, **properties):
    return point_array(at_time(advector(data, device, EndTime=time, **properties), time), "s")


def with_scalars(data, scalars):
    add(data.GetPointData(), s=scalars(*points_of(data).T))
    return data


def square(n):
    return image((n, n, 1), [2 / (n - 1)] * 3, (-1, -1, 0))


def stretched_square(n):
    axis = np.sinh(np.linspace(-1, 1, n)) / np.sinh(1)
    return rectilinear(axis, axis[::-1], [0])


def turned_square(n):
    turn = turn_about_z(30)
    return image((n, n, 1), [2 / (n - 1)] * 3, turn @ (-1, -1, 0), turn)


def blob(x, y, z):
    return np.cos(np.pi / 2 * np.minimum(1, np.hypot(x - 0.35, y) / 0.55)) ** 4


def spinning(grid):
    return with_scalars(with_field(grid, lambda x, y, z: (-y, x, 0)), blob)


@pytest.mark.parametrize("grid", [square, stretched_square, turned_square])
@pytest.mark.parametrize("scheme, order", [(SEMI_LAGRANGIAN, 1), (MACCORMACK, 2)])
@pytest.mark.long
def test_a_blob_returns_from_one_turn_with_no_new_extrema(device, grid, scheme, order):
    errors = []
    for n in 81, 161:
        data = spinning(grid(n))
        before = point_array(data, "s")
        after = carry(data, device, 2 * np.pi, Scheme=scheme, TimeStep=8 / (n - 1))
        assert 0 <= after.min() < after.max() <= before.max()
        errors.append(abs(after - before).sum() / before.sum())
    assert np.log2(errors[0] / errors[1]) == pytest.approx(order, abs=0.2)


def test_the_trace_is_third_order(device):
    # Both the flow and the array are linear, so only the trace errs.
    data = with_scalars(with_field(square(41), lambda x, y, z: (-y, x, 0)), lambda x, y, z: x)
    x, y, _ = points_of(data).T
    exact, inner = x * np.cos(1) + y * np.sin(1), np.hypot(x, y) < 0.3
    coarse, fine = (
        abs(carry(data, device, 1, Scheme=SEMI_LAGRANGIAN, TimeStep=step) - exact)[inner].max()
        for step in (1 / 4, 1 / 8)
    )
    assert coarse / fine == pytest.approx(8, abs=0.5)


@pytest.mark.parametrize("ends, points", [(PERIODIC, 64), (REPEATED, 65)])
def test_decay_and_diffusion_match_their_closed_form(device, ends, points):
    data = with_field(image((points, 3, 1), [2 * np.pi / 64] * 3), lambda x, y, z: (1, 0, 0))
    with_scalars(data, lambda x, y, z: 2 + np.sin(x))
    after = carry(data, device, np.pi, BoundaryX=ends, Decay=0.3, Diffusivity=0.2)
    exact = np.exp(-0.3 * np.pi) * (
        2 + np.exp(-0.2 * np.pi) * np.sin(points_of(data)[:, 0] - np.pi)
    )
    np.testing.assert_allclose(after, exact, atol=2e-4)  # the stencil's k^2 h^2 / 12 gives 1e-4


def test_diffusion_on_cells_and_uneven_axes_keeps_the_total(device):
    edges = np.sinh(np.linspace(0, 1.5, 65))
    edges /= edges[-1]
    data, middles = rectilinear(edges, [0, 1], [0]), (edges[1:] + edges[:-1]) / 2
    add(data.GetCellData(), v=np.zeros((64, 3)), s=1 + np.cos(np.pi * middles))
    after = cell_array(at_time(advector(data, device, Diffusivity=0.1), 1), "s")
    assert after @ np.diff(edges) == pytest.approx(
        cell_array(data, "s") @ np.diff(edges), rel=1e-12
    )
    np.testing.assert_allclose(
        after, 1 + np.exp(-0.1 * np.pi**2) * np.cos(np.pi * middles), atol=5e-4
    )


@pytest.mark.parametrize("step", [0, 7])
@pytest.mark.parametrize("scheme", [SEMI_LAGRANGIAN, MACCORMACK])
def test_nothing_enters_a_solid_or_passes_a_thin_wall(device, scheme, step):
    data = with_field(image((24, 9, 7)), lambda x, y, z: (1, 0.1, 0))
    x = points_of(data)[:, 0]
    add(
        data.GetPointData(),
        fluid=(x != 12).astype("u1"),
        s=np.select([x < 6, x == 12], [1.0, -5.0]),
    )
    algorithm = advector(
        data,
        device,
        Mask="fluid",
        Scheme=scheme,
        TimeStep=step,
        EndTime=21,
        Diffusivity=0.3,
        SourceShape=SPHERE,
        SourceCenter=(9.5, 4, 3),
        SourceRadius=2.2,
    )
    result = at_time(algorithm, 21)
    s, dye = point_array(result, "s"), point_array(result, "Dye")
    assert s[x == 11].min() > 0.5
    assert dye[x == 11].max() > 0.5
    assert s[x < 12].min() >= 0  # nor does anything leave it
    assert (s[x == 12] == -5).all()
    assert not s[x > 12].any()
    assert not dye[x >= 12].any()


def test_all_arrays_go_the_same_way_and_missing_values_do_not_spread(device):
    data = spinning(square(21))
    s = point_array(data, "s")
    holed = np.where(np.arange(441) == 225, np.nan, s)
    add(
        data.GetPointData(),
        pair=np.stack([s, -2 * s], 1).astype("f4"),
        holed=holed,
        whole=np.full(441, 7, "i2"),
    )
    result = at_time(advector(data, device, ["s", "pair", "holed", "whole"]), 1)
    np.testing.assert_allclose(
        point_array(result, "pair"), np.outer(point_array(result, "s"), (1, -2)), atol=1e-6
    )
    assert list(np.flatnonzero(np.isnan(point_array(result, "holed")))) == [225]
    assert (point_array(result, "whole") == 7).all()
    assert point_array(result, "whole").dtype == point_array(result, "pair").dtype == "f4"


def test_clean_fluid_washes_a_puff_out_and_a_continuous_source_draws_a_streak(device):
    data = with_field(image((41, 21, 1)), lambda x, y, z: (1, 0, 0))
    x, y, _ = points_of(data).T
    add(data.GetPointData(), inlet=0.5 * (x == 0) * (y == 10))
    for continuous in False, True:
        algorithm = advector(
            data,
            device,
            [],
            SourceShape=FROM_ARRAY,
            SourceArray="inlet",
            ContinuousSource=continuous,
            EndTime=50,
        )
        np.testing.assert_array_equal(
            point_array(at_time(algorithm, 50), "Dye"), 0.5 * continuous * (y == 10)
        )


def quickening(time):
    data = with_field(image((41, 2, 1)), lambda x, y, z: (time, 0, 0))
    return with_scalars(data, lambda x, y, z: x + 100 * time)


def test_an_unsteady_flow_is_linear_between_its_steps(device):
    algorithm = advector(
        Series(range(5), quickening),
        device,
        StartTime=0.5,
        EndTime=3.5,
        TimeStep=0.4,
        Scheme=SEMI_LAGRANGIAN,
    )
    result = at_time(algorithm, 3.5)
    x = points_of(result)[:, 0]
    np.testing.assert_allclose(point_array(result, "s")[x > 20], x[x > 20] + 50 - 6, atol=1e-12)


def test_playing_goes_on_and_a_frame_is_the_same_however_it_is_reached(device):
    series = Series(range(5), quickening)
    algorithm = advector(series, device, NumberOfTimeSteps=0, SourceShape=AUTOMATIC)
    assert frames_of(algorithm) == [0, 1, 2, 3, 4]
    played = [point_array(at_time(algorithm, time), "Dye") for time in range(5)]
    assert series.asked[-3:] == [2, 3, 4]
    for time in 2, 4, 0, 3.9:
        np.testing.assert_array_equal(
            point_array(at_time(algorithm, time), "Dye"), played[int(time)]
        )
    algorithm.SetDecay(1)
    assert point_array(at_time(algorithm, 4), "Dye").sum() < 0.9 * played[4].sum()


@pytest.mark.parametrize(
    "properties, cause",
    [
        ({"carried": []}, "nothing to carry"),
        ({"carried": ["gone"]}, '"gone" chosen under Arrays'),
        ({"carried": ["on cells"]}, "Cell Data to Point Data"),
        ({"EndTime": -1}, "after the start"),
        ({"NumberOfTimeSteps": 1}, "between 2 and"),
        ({"Decay": -1}, "Decay must be 0 or more"),
        ({"Diffusivity": 1e12}, "passes in one step"),
        ({"TimeStep": 1e-12}, "Raise Time Step"),
        ({"SourceShape": FROM_ARRAY}, "none is chosen"),
        ({"SourceShape": SPHERE, "SourceRadius": np.nan}, "finite Radius"),
        ({"SourceShape": SPHERE, "SourceCenter": (50, 0, 0)}, "releases nothing"),
    ],
    ids=str,
)
def test_bad_settings_are_named(device, messages, properties, cause):
    data = spinning(square(5))
    add(data.GetCellData(), **{"on cells": np.ones(16)})
    at_time(advector(data, device, **properties), 1)
    assert cause in messages()


def test_a_mask_that_moves_is_refused(device, messages):
    algorithm = advector(Series(range(2), quickening), device, Mask="s")
    assert at_time(algorithm, 1).GetNumberOfPoints() == 0
    assert "solids must stand still" in messages()
