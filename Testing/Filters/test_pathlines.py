"""Pathlines, particles and streaklines, against closed forms."""

import gc

import cudaflow
import numpy as np
import pytest
from vtkmodules.vtkCommonCore import vtkWeakReference

from series import Series, at_time, connect
from support import *

PATHLINES, PARTICLES, STREAKLINES = range(3)
TIMES = [0, 0.5, 0.75, 2, 3]
SEEDS = np.array([(1, 2, 3), (2, 1, 5.0)])


def speeding_up(time, dtype=float, grid=None):
    """v = (1, t, -t / 2), with a clock."""
    data = with_field(grid or image((9, 9, 9)), lambda x, y, z: (1, time, -time / 2), dtype)
    add(data.GetPointData(), clock=10 * time + points_of(data)[:, 0])
    return data


def without_vectors_at(times, time):
    data = speeding_up(time)
    return with_field(data, lambda x, y, z: [np.nan] * 3) if time in times else data


def moved(seeds, start, end):
    start, end = np.broadcast_arrays(start, end)
    squares = (end**2 - start**2) / 2
    return seeds + np.stack([end - start, squares, -squares / 2], -1)


def follower(source, device, seeds=SEEDS, **properties):
    paths = configure(cudaflow.vtkCudaPathlines(), None, cloud(seeds), Device=device, **properties)
    return connect(paths, source)


GRIDS = {
    "float": lambda t: speeding_up(t, "f4"),
    "turned": lambda t: speeding_up(t, grid=image([9] * 3, [3] * 3, (0, -9, 0), turn_about_z(20))),
    "uneven": lambda t: speeding_up(t, grid=rectilinear([0, 1, 9], [9, 2, -1], [0, 4, 9])),
}


@pytest.mark.parametrize("method", [LINEAR, CUBIC])
@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("start, end", [(0, 3), (0.6, 2.2), (2.5, 0.1)])
def test_a_flow_linear_in_time_is_traced_exactly(device, grid, method, start, end):
    seeds = moved(SEEDS, 0, start)
    source = Series(TIMES, GRIDS[grid])
    lines = run(follower(source, device, seeds, StartTime=start, EndTime=end, Interpolation=method))
    time, ids = point_array(lines, "IntegrationTime"), point_array(lines, "ParticleId")
    np.testing.assert_allclose(points_of(lines), moved(SEEDS[ids], 0, time), atol=1e-6)
    np.testing.assert_allclose(
        [time[line[[0, -1]]] for line in lines_of(lines)], [(start, end)] * 2
    )
    np.testing.assert_allclose(point_array(lines, "ParticleAge"), abs(time - start), atol=1e-12)
    clock = 10 * time + points_of(lines)[:, 0]
    np.testing.assert_allclose(point_array(lines, "clock"), clock, atol=1e-6)
    assert list(cell_array(lines, "ReasonForTermination")) == [0, 0]
    pulled = source.asked[1:]  # the first is the pipeline's own request
    assert pulled == sorted(set(pulled), reverse=end < start)


def test_the_steps_are_fourth_order(device):
    def turning(time):
        return with_field(
            image((5, 5, 1), origin=(-2, -2, 0)), lambda x, y, z: (-time * y, time * x, 0)
        )

    def miss(step):
        paths = follower(
            Series([0, 2], turning), device, [(1, 0, 0)], TimeStep=step, OutputType=PARTICLES
        )
        return np.linalg.norm(points_of(at_time(paths, 2))[0] - (np.cos(2), np.sin(2), 0))

    assert miss(0.2) / miss(0.1) == pytest.approx(16, abs=1.5)


def test_particles_end_on_the_boundary_before_missing_data_or_never_start(device, messages):
    def holed(time):
        data = with_field(
            image((5, 5, 5)), lambda x, y, z: (np.where((x == 3) & (y == 4), np.nan, 2), 0, 0)
        )
        add(data.GetPointData(), inside=1.0 - (points_of(data)[:, 2] == 4) * (time == 3))
        return data

    seeds = [(0.5, 1, 1), (0.5, 3.5, 1), (9, 9, 9)]
    lines = run(follower(Series(TIMES, holed), device, seeds))
    assert "1 of 3 seeds is outside the data, which spans x 0 to 4" in messages()
    left, stopped = (line[-1] for line in lines_of(lines))
    assert (points_of(lines)[left, 0], point_array(lines, "IntegrationTime")[left]) == (
        4,
        pytest.approx(1.75),
    )
    assert 1 <= points_of(lines)[stopped, 0] <= 2
    assert list(cell_array(lines, "ReasonForTermination")) == [1, 7]
    # The mask is read at each step: it closes the top layer in the last interval alone.
    paths = follower(Series(TIMES, holed), device, [(0, 1, 3.5)], StartTime=1, Mask="inside")
    assert point_array(run(paths), "IntegrationTime")[-1] == 2


@pytest.mark.parametrize("start, end", [(0.1, 3), (3, 0)])
@pytest.mark.parametrize("interval", [0, 0.4])
def test_streaklines_join_the_releases_from_the_newest(device, interval, start, end):
    paths = follower(
        Series(TIMES, speeding_up),
        device,
        [(4, 4, 4)],
        OutputType=STREAKLINES,
        ReleaseInterval=interval,
        StartTime=start,
        EndTime=end,
    )
    lines = at_time(paths, 1.3)
    releases = np.arange(start, 1.3 + np.sign(end - start) * 1e-9, np.sign(end - start) * 0.4)
    if not interval:
        releases = np.array([0.1, 0.5, 0.75] if start < end else [3, 2])
    assert lines.GetNumberOfLines() == 1
    np.testing.assert_allclose(
        point_array(lines, "ParticleAge"), abs(1.3 - releases[::-1]), atol=1e-12
    )
    np.testing.assert_allclose(points_of(lines), moved((4, 4, 4), releases[::-1], 1.3), atol=1e-6)


@pytest.mark.parametrize("kind", [PARTICLES, STREAKLINES])
def test_playing_goes_on_and_every_frame_is_that_of_a_fresh_run(device, kind):
    def gyre(time):
        flow = configure(cudaflow.vtkCudaAnalyticFlow(), Flow=3, Dimensions=(33, 17, 1), Device=CPU)
        return at_time(flow, time)

    def fresh(on=device):
        source = Series(range(11), gyre)
        return follower(source, on, scatter(gyre(0), 30), OutputType=kind, ReleaseInterval=0.7)

    played = fresh()
    for time in 0.8, 0.85, 2, 3.33, 7.9, 10, 4.1, 4.2, 99:
        if time == 4.1:
            pulled = [t for t in played.source.asked if t % 1 == 0 and t not in (2, 10)]
            assert pulled == [0, 1, 3, 4, 5, 6, 7, 8, 9]  # once each, beside the frames' own times
        frame, anew = at_time(played, time), fresh(CPU)
        assert frame.GetNumberOfPoints() >= 30
        np.testing.assert_array_equal(points_of(frame), points_of(at_time(anew, time)))
        np.testing.assert_array_equal(
            point_array(frame, "ParticleAge"), point_array(at_time(anew, time), "ParticleAge")
        )
    # A change of seeds or settings is not played on from.
    at_time(played, 1)
    played.SetSourceData(cloud([(0.5, 0.3, 0)]))
    assert set(cell_array(at_time(played, 2), "SeedIds")) == {0}


def test_at_most_three_steps_are_held(device):
    arrays, most = [], 0

    def counted(time):
        nonlocal most
        gc.collect(0)
        most = max(most, sum(array.Get() is not None for array in arrays[1:]))
        data = with_field(image((4, 4, 4)), lambda x, y, z: (0.01, 0, 0))
        arrays.append(vtkWeakReference())
        arrays[-1].Set(data.GetPointData().GetArray("v"))
        return data

    assert (
        run(
            follower(Series(range(30), counted), device, [(1, 1, 1)], ComponentX="None")
        ).GetNumberOfPoints()
        == 30
    )
    assert most == 2  # when the third is made


def test_lines_are_broken_at_periodic_seams(device):
    steady = with_field(image((4, 2, 2)), lambda x, y, z: (1, 0, 0))
    paths = configure(cudaflow.vtkCudaPathlines(), steady, cloud([(0.25, 0, 0)]), Device=device)
    lines = run(paths, BoundaryX=PERIODIC, EndTime=9, TimeStep=0.5)
    ends = [points_of(lines)[ids[[0, -1]], 0] for ids in lines_of(lines)]
    np.testing.assert_array_equal(ends, [(0.25, 4), (0, 4), (0, 1.25)])
    times = [point_array(lines, "IntegrationTime")[ids[[0, -1]]] for ids in lines_of(lines)]
    np.testing.assert_array_equal(times, [(0, 3.75), (3.75, 7.75), (7.75, 9)])
    assert points_of(run(paths, WrapPeriodicLines=False))[-1, 0] == 9.25


def test_cell_components(device):
    def on_cells(time):
        data = image((9, 3, 3))
        add(data.GetCellData(), u=np.full(32, 2 * time, "f4"))
        return data

    lines = run(follower(Series([0, 2], on_cells), device, [(1, 1, 1)], ComponentX="u"))
    assert (points_of(lines)[-1, 0], point_array(lines, "u")[-1]) == pytest.approx((5, 4))


def spoilt(change):
    return lambda time: change(speeding_up(time)) if time == 2 else speeding_up(time)


@pytest.mark.parametrize(
    "make, properties, cause",
    [
        (speeding_up, {"EndTime": 4}, "from time 0 to 4, but the data runs from 0 to 3"),
        (speeding_up, {"StartTime": np.inf}, "must be finite"),
        (speeding_up, {"TimeStep": -1}, "Time Step must be"),
        (speeding_up, {"TimeStep": 1e-20}, "Raise it"),
        (speeding_up, {"OutputType": STREAKLINES, "ReleaseInterval": -1}, "Release Interval"),
        (spoilt(lambda d: with_field(d, lambda x, y, z: [1e30] * 3)), {}, "If it is wild"),
        (spoilt(lambda d: d.SetSpacing(2, 1, 1) or d), {}, "grid changes between times"),
        (spoilt(lambda d: image((0, 0, 0))), {}, "step at time 2 cannot be used"),
        (
            spoilt(lambda d: d.GetPointData().RemoveArray("clock") or d),
            {},
            "not those of the other",
        ),
        (spoilt(lambda d: speeding_up(2, "f4")), {}, "types change between times"),
        (lambda t: without_vectors_at([2, 3], t), {}, "time 3 is missing"),
    ],
)
def test_what_is_wrong_is_named(device, messages, make, properties, cause):
    assert run(follower(Series(TIMES, make), device, **properties)).GetNumberOfPoints() == 0
    assert cause in messages()


@pytest.mark.parametrize("start, end", [(0, 3), (0.9, 0), (0.6, 2.5)])
def test_steps_with_no_data_are_bridged_and_read_once(device, messages, start, end):
    source = Series(TIMES, lambda time: without_vectors_at([0.5, 0.75], time))
    lines = run(follower(source, device, StartTime=start, EndTime=end))
    np.testing.assert_allclose(ends_of(lines), moved(SEEDS, start, end), atol=1e-6)
    assert [source.asked.count(time) for time in (0.5, 0.75)] == [1, 1]
    text = messages()
    assert [text.count(f"step at time {time} has no vectors") for time in (0.5, 0.75)] == [1, 1]


def test_no_seeds(device, messages):
    assert run(follower(Series(TIMES, speeding_up), device, [])).GetNumberOfPoints() == 0
    assert "no points" in messages()


def test_times_stored_as_float_cover_what_they_stand_for(device):
    source = Series(np.float32([0.1, 0.4, 0.7]), speeding_up)
    lines = run(follower(source, device, StartTime=0.1, EndTime=0.7))
    np.testing.assert_allclose(points_of(lines)[-1], moved(SEEDS[1], 0.1, 0.7), atol=1e-6)
