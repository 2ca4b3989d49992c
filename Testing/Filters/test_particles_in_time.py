"""What pathlines and FTLE share with streamlines: masks, seeds, seams, precision and memory."""

import resource

import cudaflow
import numpy as np
import pytest

from series import Series, at_time, connect
from support import *

PATHLINES, PARTICLES, STREAKLINES = range(3)


def along_x(data):
    return with_field(data, lambda x, y, z: (1, 0, 0))


def paths(data, seeds, device, **properties):
    return run(cudaflow.vtkCudaPathlines(), data, cloud(seeds), Device=device, **properties)


def ftle(data, device, **properties):
    return run(cudaflow.vtkCudaFTLE(), data, Device=device, **properties)


@pytest.mark.parametrize("hidden", [-9999, 9.97e36, 50])
@pytest.mark.parametrize("by", ["mask", "blanking"])
def test_values_that_are_masked_do_not_set_the_step(device, hidden, by):
    def steps(value):
        data = with_field(image((11, 11, 1)), lambda x, y, z: (np.where(x > 8, value, 1), 0, 0))
        inside = points_of(data)[:, 0] <= 8
        add(data.GetPointData(), inside=inside.astype("u1"))
        if by == "blanking":
            add(data.GetPointData(), vtkGhostType=2 * (~inside).astype("u1"))
        options = {"Mask": "inside"} if by == "mask" else {}
        algorithm = configure(cudaflow.vtkCudaPathlines(), data, cloud([(1, 5, 0)]), **options)
        algorithm.SetMissingValueToNone()
        return figure(run(algorithm, Device=device, EndTime=4), "Steps")

    assert steps(hidden) == steps(np.nan) == 4


def test_a_seed_is_outside_for_pathlines_where_it_is_for_streamlines(device, messages):
    data = along_x(image((11, 11, 11), (1e5, 1e5, 1)))
    seeds = [(5e5, 5e5, 100), (5e5, 5e5, 10.0001), (5e5, 5e5, 5)]
    assert list(cell_array(paths(data, seeds, device), "SeedIds")) == [1, 2]
    assert "1 of 3 seeds is outside" in messages()
    assert list(cell_array(trace(data, seeds, device), "SeedIds")) == [1, 2]
    assert "1 of 3 seeds is outside" in messages()


@pytest.mark.parametrize("x", [[0, 1, 2, 3, 4], [0, 1, 2.5, 3, 4]])
def test_ftle_of_periodic_cell_vectors_spans_the_cells(device, x):
    data = rectilinear(x, range(5), [0])
    add(data.GetCellData(), v=np.tile([1.0, 0, 0], (16, 1)))
    result = ftle(data, device, BoundaryX=PERIODIC, SamplingDimensions=(9, 5, 1))
    assert result.GetBounds()[:2] == (0, 4)
    # The stretches are all 1, and a double root of their cubic keeps half of the digits.
    np.testing.assert_allclose(point_array(result, "FTLE"), 0, atol=1e-8)


def test_the_last_step_may_cross_a_seam(device):
    lines = paths(along_x(image((5, 5, 1))), [(0.5, 2, 0)], device, BoundaryX=REPEATED, EndTime=4)
    last = lines_of(lines)[-1]
    np.testing.assert_array_equal(points_of(lines)[last], [(0, 2, 0), (0.5, 2, 0)])
    np.testing.assert_array_equal(point_array(lines, "IntegrationTime")[last], [3.5, 4])


def test_particles_that_have_left_take_no_more_memory(device, settings):
    data = with_field(image((11, 11, 1)), lambda x, y, z: (x > 5, 0, 0))
    seeds = [(1, 1, 0)] + [(9.9995, 5, 0)] * 99_999
    paths(data, seeds[:1], device)  # starts CUDA
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    settings.TakePeakDeviceBytes()
    lines = paths(data, seeds, device, TimeStep=1e-3)
    on_host = 1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
    assert lines.GetNumberOfPoints() == 1001 + 2 * 99_999
    assert (
        on_host + settings.TakePeakDeviceBytes() < 300 * 2**20
    )  # a slot for each step takes 5 GiB


def test_the_work_of_a_streakline_grows_with_the_particles_that_are_left(device):
    def streak(releases):
        data = along_x(image((3, 3, 1)))
        options = {"OutputType": STREAKLINES, "EndTime": releases / 2, "ReleaseInterval": 0.5}
        return paths(data, [(0.25, 1, 0)], device, **options)

    for releases in 1000, 10_000:
        line = streak(releases)
        np.testing.assert_array_equal(np.sort(points_of(line)[:, 0]), [0.25, 0.75, 1.25, 1.75])
        assert figure(line, "Steps") <= 4 * releases
        assert list(figure(line, "ParticlesByReason")[:2]) == [4, releases - 3]


def turning(time):
    """A rigid rotation whose rate grows with time, and so turns by t + t^2 / 2."""
    grid = image((65, 65, 1), (1 / 16, 1 / 16, 1), (-2, -2, 0))
    return with_field(grid, lambda x, y, z: (-(1 + time) * y, (1 + time) * x, 0), "f4")


def test_single_precision_errs_by_little(device):
    def end_of(algorithm, precision, **properties):
        connect(algorithm, Series([0, 1, 2], turning))
        return at_time(configure(algorithm, Device=device, Precision=precision, **properties), 0)

    angle = 2 + 2**2 / 2
    lines = [end_of(cudaflow.vtkCudaPathlines(), p, source=cloud([(1, 0, 0)])) for p in (0, 1)]
    options = {"IntegrationTime": 2, "SamplingDimensions": (5, 5, 1)}
    maps = [point_array(end_of(cudaflow.vtkCudaFTLE(), p, **options), "FlowMap") for p in (0, 1)]
    for end in *(points_of(line)[-1] for line in lines), *(ends[13] for ends in maps):
        np.testing.assert_allclose(end, (np.cos(angle), np.sin(angle), 0), atol=1e-5)
    assert not np.array_equal(points_of(lines[0]), points_of(lines[1]))
    assert not np.array_equal(maps[0][13], maps[1][13])


def test_pathlines_take_a_seed_type_unless_there_is_a_seed_source(device, messages):
    data = along_x(image((9, 9, 9)))
    algorithm = configure(cudaflow.vtkCudaPathlines(), data, Device=device)
    assert run(algorithm).GetNumberOfPoints() == 0
    assert "Choose a Seed Type" in messages()
    algorithm.SetSeedSource(configure(cudaflow.vtkCudaRandomSeeds(), data, NumberOfPoints=7))
    assert run(algorithm).GetNumberOfLines() == 7
    assert run(algorithm, source=cloud([(1, 1, 1)])).GetNumberOfLines() == 1
