import cudaflow
import numpy as np
import pytest

from support import *

ABC, TORNADO, HILL, GYRE = range(4)


def test_abc_is_its_formula(device):
    flow = analytic(device, Dimensions=(5, 6, 7), DoubleOutput=True)
    np.testing.assert_allclose(flow.GetBounds(), [0, 2 * np.pi] * 3)
    np.testing.assert_allclose(
        point_array(flow, "Velocity"), np.stack(abc(*points_of(flow).T), 1), atol=1e-14
    )


@pytest.mark.parametrize("kind", [TORNADO, HILL, GYRE])
def test_the_divergence_is_only_that_of_the_stencil(device, kind):
    def typical_divergence(points):
        flow = configure(
            cudaflow.vtkCudaAnalyticFlow(),
            Device=device,
            Flow=kind,
            Dimensions=[points] * 3,
            DoubleOutput=True,
        )
        flow.UpdateTimeStep(2.5)
        return np.median(abs(stock_divergence(flow.GetOutput(), "Velocity")))

    assert typical_divergence(24) / typical_divergence(48) > 3.5  # second order


def test_hills_vortex_has_no_flow_through_its_sphere_and_no_jump_there(device):
    flow = analytic(device, Flow=HILL, Dimensions=(101, 1, 101), DoubleOutput=True)
    position = np.array([0.6, 0, 0.8])  # a point of the grid
    inside, on, outside = point_array(
        probe(flow, np.outer([0.99, 1, 1.01], position), CPU), "Velocity"
    )
    assert on @ position == pytest.approx(0, abs=1e-12)
    assert np.linalg.norm(on) == pytest.approx(1.5 * 0.6)
    assert np.linalg.norm(inside - outside) < 0.1


def test_the_double_gyre_follows_the_pipelines_time(device):
    flow = configure(cudaflow.vtkCudaAnalyticFlow(), Device=device, Flow=GYRE, Dimensions=(9, 5, 7))
    for time in 0, 1.3:
        flow.UpdateTimeStep(time)
        x, y, _ = points_of(flow.GetOutput()).T
        a = 0.25 * np.sin(2 * np.pi * time / 10)
        expected = -0.1 * np.pi * np.sin(np.pi * (a * x * x + (1 - 2 * a) * x)) * np.cos(np.pi * y)
        np.testing.assert_allclose(
            point_array(flow.GetOutput(), "Velocity")[:, 0], expected, atol=1e-7
        )
    assert flow.GetOutput().GetDimensions() == (9, 5, 1)


def test_noise_has_its_level_and_repeats_on_any_device_and_piece(device):
    size = {"Dimensions": (30, 30, 30)}
    noisy = point_array(analytic(device, Noise=0.1, **size), "Velocity")
    noise = noisy - point_array(analytic(**size), "Velocity")
    assert noise.std() == pytest.approx(0.1 * 6**0.5, rel=0.01)  # four standard errors
    assert not np.allclose(noisy, point_array(analytic(Noise=0.1, NoiseSeed=1, **size), "Velocity"))
    piece = configure(cudaflow.vtkCudaAnalyticFlow(), Device=CPU, Noise=0.1, **size)
    piece.UpdateExtent((3, 9, 0, 29, 20, 29))
    expected = noisy.reshape(30, 30, 30, 3)[20:, :, 3:10].reshape(-1, 3)
    np.testing.assert_allclose(point_array(piece.GetOutput(), "Velocity"), expected, atol=1e-6)
