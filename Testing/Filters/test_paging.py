"""Fields that are larger than the GPU's memory, or than its textures."""

import cudaflow
import numpy as np
import pytest

from series import Series, connect
from support import *

LIMIT = 3  # MiB, of a field of 12


@pytest.fixture(scope="module")
def field():
    data = analytic(Dimensions=(104, 100, 101), Noise=0.02)
    add(data.GetPointData(), height=points_of_image(data)[:, 2])
    return data


def points_of_image(data):
    nodes = np.indices(data.GetDimensions()[::-1]).reshape(3, -1)[::-1].T
    return nodes * data.GetSpacing()


def capped(settings, work):
    settings.SetDeviceMemoryLimit(LIMIT)
    settings.TakePeakDeviceBytes()
    result = work()
    assert not figure(result, "Device").startswith("CPU")
    assert 0 < settings.TakePeakDeviceBytes() <= LIMIT * 2**20
    return result


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"Interpolation": CUBIC, "BoundaryX": REPEATED, "BoundaryZ": PERIODIC},
        {"EndPointsOnly": True, "BoundaryY": REPEATED, "Precision": 1},
        {"IntegratorType": RK4, "InitialIntegrationStep": 2.5},
    ],
)
def test_lines_are_those_of_the_whole_field(gpu, settings, field, options):
    def work():
        return trace(field, scatter(field, 3000), gpu, MaximumPropagation=9, **options)

    whole, paged = work(), capped(settings, work)
    np.testing.assert_array_equal(points_of(paged), points_of(whole))
    np.testing.assert_array_equal(cell_array(paged, "SeedIds"), cell_array(whole, "SeedIds"))
    for name in names(whole.GetPointData()):
        np.testing.assert_allclose(point_array(paged, name), point_array(whole, name), atol=1e-6)


@pytest.mark.parametrize("method", [LINEAR, CUBIC])
def test_samples_are_those_of_the_whole_field(gpu, settings, field, method):
    for work in (
        lambda: resample(field, gpu, SamplingDimensions=(90, 80, 70), Interpolation=method),
        lambda: probe(field, scatter(field, 10**5, 0.05), gpu, ComputeGradient=True),
    ):
        settings.SetDeviceMemoryLimit(-1)
        whole, paged = work(), capped(settings, work)
        for name in names(whole.GetPointData()):
            np.testing.assert_array_equal(point_array(paged, name), point_array(whole, name))


def test_a_projection_that_does_not_fit_runs_on_the_cpu_and_says_so(gpu, settings, field, messages):
    settings.SetDeviceMemoryLimit(LIMIT)
    settings.SetDefaultDevice(gpu)
    result = project(field, AUTO)
    assert figure(result, "Device").startswith("CPU")
    assert figure(result, "Converged") == 1
    assert (
        "Device Memory Limit allows in CudaFlow's settings. This update runs on the CPU"
        in messages()
    )


def test_a_grid_longer_than_a_texture(device):
    data = with_field(image((40_000, 2, 2)), lambda x, y, z: (1 + x / 1e4, 0, 0), "f4")
    ends = trace(
        data,
        [(1, 0.5, 0.5)],
        device,
        EndPointsOnly=True,
        MaximumPropagation=1e5,
        MaximumNumberOfSteps=10**5,
    )
    assert point_array(ends, "IntegrationTime") == pytest.approx(1e4 * np.log(4.9999 / 1.0001))
    places = scatter(data, 1000)
    found = point_array(probe(data, places, device), "v")[:, 0]
    np.testing.assert_allclose(found, 1 + places[:, 0] / 1e4, rtol=2e-7)


@pytest.mark.parametrize("kind", ["Pathlines", "FTLE"])
def test_particles_in_time_are_those_of_the_whole_field(gpu, settings, field, kind):
    def work():
        algorithm = connect(
            getattr(cudaflow, "vtkCuda" + kind)(), Series([0, 1, 2], lambda _: field)
        )
        if kind == "FTLE":
            return run(algorithm, Device=gpu, SamplingDimensions=(20, 20, 20), IntegrationTime=1.5)
        return run(algorithm, source=cloud(scatter(field, 3000)), Device=gpu)

    whole, paged = work(), capped(settings, work)
    np.testing.assert_array_equal(points_of(paged), points_of(whole))
    for name in names(whole.GetPointData()):
        np.testing.assert_allclose(point_array(paged, name), point_array(whole, name), atol=1e-6)
