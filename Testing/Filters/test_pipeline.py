"""What all filters share: devices, progress, abort, refusals and leaving the input alone."""

import cudaflow
import numpy as np
import pytest

from support import *


def field():
    return analytic(Dimensions=(24, 24, 24), Noise=0.05)


def tracer(data):
    return configure(
        cudaflow.vtkCudaStreamTracer(), data, cloud(np.full((9, 3), 3.0)), MaximumPropagation=50
    )


FILTERS = {
    "tracer": tracer,
    "to image": lambda data: configure(
        cudaflow.vtkCudaResampleToImage(), data, SamplingDimensions=(160, 160, 100)
    ),
    "with dataset": lambda data: configure(
        cudaflow.vtkCudaResampleWithDataset(), image((160, 160, 100), [0.03] * 3), data
    ),
    "pathlines": lambda data: configure(
        cudaflow.vtkCudaPathlines(), data, cloud(np.full((9, 3), 3.0)), TimeStep=1e-3
    ),
    "spaced": lambda data: configure(
        cudaflow.vtkCudaEvenlySpacedStreamlines(), data, SeparatingDistance=1.5
    ),
    "surface": lambda data: configure(
        cudaflow.vtkCudaStreamSurface(), data, cloud([(3, 3, 3), (3, 4, 3)])
    ),
    "poincare": lambda data: configure(
        cudaflow.vtkCudaPoincareMap(),
        data,
        cloud(np.full((9, 3), 3.0)),
        NumberOfCrossings=20,
        BoundaryX=REPEATED,
        BoundaryY=REPEATED,
        BoundaryZ=REPEATED,
    ),
    "line map": lambda data: configure(
        cudaflow.vtkCudaFieldLineMap(), data, cloud(scatter(data, 99))
    ),
    "ftle": lambda data: configure(cudaflow.vtkCudaFTLE(), data, SamplingDimensions=(9, 9, 9)),
    "projection": lambda data: configure(cudaflow.vtkCudaDivergenceFreeProjection(), data),
    "helmholtz": lambda data: configure(cudaflow.vtkCudaHelmholtzDecomposition(), data),
    "denoise": lambda data: configure(cudaflow.vtkCudaDenoiseFlow(), data, Smoothing=1),
    "pressure": lambda data: configure(cudaflow.vtkCudaPressure(), data),
    "advect": lambda data: at_last_frame(configure(cudaflow.vtkCudaAdvect(), data, EndTime=0.3)),
    "smoke": lambda data: at_last_frame(configure(cudaflow.vtkCudaSmoke(), data, EndTime=0.3)),
}
SOURCES = {"flow": lambda _: configure(cudaflow.vtkCudaAnalyticFlow(), Dimensions=(160, 160, 100))}
LARGE = "to image", "with dataset", "flow"  # these report progress only between pieces of output


@pytest.fixture(params=FILTERS)
def make(request):
    return FILTERS[request.param]


def test_the_output_names_the_device_and_the_input_is_unchanged(make, device):
    data = field()
    before = data.GetMTime(), point_array(data, "Velocity").copy(), names(data.GetFieldData())
    result = run(make(data), Device=device)
    assert figure(result, "Device").startswith("CPU (") == (device == CPU)
    assert (data.GetMTime(), names(data.GetFieldData())) == (before[0], before[2])
    np.testing.assert_array_equal(point_array(data, "Velocity"), before[1])
    assert figure(data, "Device").startswith("CPU (")


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param(kind, marks=[pytest.mark.long] if kind in LARGE else [])
        for kind in FILTERS | SOURCES
    ],
)
def test_progress_is_reported_and_an_abort_leaves_nothing(kind, device):
    algorithm = configure((FILTERS | SOURCES)[kind](field()), Device=device)
    seen = []
    algorithm.AddObserver("ProgressEvent", lambda caller, _: seen.append(caller.GetProgress()))
    points = run(algorithm).GetNumberOfPoints()
    assert seen == sorted(seen)
    assert any(0 < fraction < 1 for fraction in seen)

    def abort(caller, _):
        if 0 < caller.GetProgress() < 1:
            caller.SetAbortExecuteAndUpdateTime()

    observer = algorithm.AddObserver("ProgressEvent", abort)
    algorithm.Modified()
    assert run(algorithm).GetNumberOfPoints() == 0
    algorithm.RemoveObserver(observer)
    algorithm.SetAbortExecute(0)
    assert run(algorithm).GetNumberOfPoints() == points


def test_a_streamed_update_is_refused(make, messages):
    algorithm = make(field())
    algorithm.UpdatePiece(0, 2, 0)
    assert algorithm.GetOutputDataObject(0).GetNumberOfPoints() == 0
    assert "needs all pieces at once" in messages()


def test_without_a_usable_gpu_auto_runs_and_gpu_is_an_error(make, settings, messages):
    settings.SetGpuIndex(99)
    algorithm = make(field())
    assert run(algorithm, Device=GPU).GetNumberOfPoints() == 0
    assert "Set Device to Auto or CPU" in messages()
    settings.SetDefaultDevice(GPU)
    assert figure(run(algorithm, Device=AUTO), "Device").startswith("CPU (")
    assert messages().count("runs on the CPU instead") == 1


def test_auto_leaves_small_work_on_the_cpu_and_gives_large_work_to_the_gpu(gpu):
    data = field()
    assert figure(trace(data, [(3, 3, 3)], AUTO), "Device").startswith("CPU (")
    ends = trace(data, scatter(data, 200_000), AUTO, EndPointsOnly=True)
    assert not figure(ends, "Device").startswith("CPU (")
