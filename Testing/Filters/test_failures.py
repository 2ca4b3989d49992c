"""Bad settings, inputs with next to nothing in them, and a GPU that fails."""

import itertools
import re

import cudaflow
import numpy as np
import pytest
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet, vtkTable

from support import *

OUT_OF_MEMORY, FAILURE = 1, 2


def field():
    return analytic(Dimensions=(9, 9, 9), Noise=0.02)


def two_blocks():
    blocks = vtkMultiBlockDataSet()
    blocks.SetBlock(0, cloud([(1, 2, 3)]))
    blocks.SetBlock(1, image((2, 2, 2)))
    return blocks


SEEDS = [(3, 3, 3), (1, 2, 3)]
RUNS = {
    "tracer": lambda data, device: trace(
        data, SEEDS, device, MaximumPropagation=9, BoundaryX=REPEATED
    ),
    "end points": lambda data, device: trace(
        data, SEEDS, device, EndPointsOnly=True, MaximumPropagation=2
    ),
    "to image": lambda data, device: resample(data, device, SamplingDimensions=(75, 75, 75)),
    "two blocks": lambda data, device: probe(data, two_blocks(), device, ComputeGradient=True),
    "projection": lambda data, device: project(data, device, Tolerance=0.5),
    "helmholtz": lambda data, device: run(
        cudaflow.vtkCudaHelmholtzDecomposition(), data, Device=device, Tolerance=0.5
    ),
    "pressure": lambda data, device: run(
        cudaflow.vtkCudaPressure(), data, Device=device, Tolerance=0.5
    ),
    "advect": lambda data, device: run(
        at_last_frame(cudaflow.vtkCudaAdvect()), data, Device=device, EndTime=0.1
    ),
    "smoke": lambda data, device: run(
        at_last_frame(cudaflow.vtkCudaSmoke()), data, Device=device, EndTime=0.1, Tolerance=0.5
    ),
    "pathlines": lambda data, device: run(
        cudaflow.vtkCudaPathlines(), data, cloud(SEEDS), Device=device
    ),
    "line map": lambda data, device: run(
        cudaflow.vtkCudaFieldLineMap(), data, cloud(SEEDS), Device=device
    ),
    "ftle": lambda data, device: run(
        cudaflow.vtkCudaFTLE(), data, Device=device, SamplingDimensions=(5, 5, 5), TimeStep=0.01
    ),
}
SOLVERS = "projection", "helmholtz", "pressure", "advect", "smoke"


def result_of(output):
    data = output.GetBlock(1) if isinstance(output, vtkMultiBlockDataSet) else output
    (name, *_) = filter(
        data.GetPointData().HasArray, ["Dye", "FlowMap", "ForwardEnd", "DivergenceFree", "Velocity"]
    )
    return point_array(data, name)


@pytest.mark.parametrize("fault", [OUT_OF_MEMORY, FAILURE])
@pytest.mark.parametrize("kind", RUNS)
def test_a_fault_at_each_call_into_cuda(gpu, settings, messages, kind, fault):
    data, update = field(), RUNS[kind]
    expected = result_of(update(data, CPU)).copy()
    settings.SetDefaultDevice(GPU)
    settings.SetCacheSize(0)  # so that every run makes the same calls
    held = settings.GetDeviceBytesInUse()

    def update_with_fault(calls, device):
        settings.InjectGpuFaults(calls, fault)
        output = update(data, device)
        settings.InjectGpuFaults(0, 0)
        return output

    for calls in itertools.count():
        output = update_with_fault(calls, AUTO)
        np.testing.assert_allclose(result_of(output), expected, atol=1e-4)
        if not figure(output, "Device").startswith("CPU ("):
            break
        assert messages().count("runs on the CPU instead") == 1
        output = update_with_fault(calls, GPU)
        if output.GetNumberOfElements(0) == 0:  # a run with warm pools may need fewer calls
            assert "Set Device to Auto or CPU" in messages()
        else:
            assert calls > 10
        assert settings.GetDeviceBytesInUse() == held
        np.testing.assert_allclose(result_of(update(data, GPU)), expected, atol=1e-4)
    assert calls > 20


BAD = [0, -1, np.nan, np.inf, -np.inf, 1e-300, 1e300]
# Each number, and what a message about it must name.
NUMBERS = {
    cudaflow.vtkCudaStreamTracer: {
        "InitialIntegrationStep": "Initial Step Length",
        "MinimumIntegrationStep": "Minimum Step Length",
        "MaximumIntegrationStep": "Maximum Step Length",
        "MaximumError": "Maximum Error",
        "MaximumPropagation": "Maximum Streamline Length",
        "TerminalSpeed": "Terminal Speed",
        "MaskThreshold": "the mask",
    },
    cudaflow.vtkCudaResampleWithDataset: {
        "Tolerance": "Tolerance",
        "FillValue": None,
        "MaskThreshold": "masked",
    },
    cudaflow.vtkCudaResampleToImage: {
        "SamplingSpacing": "Sampling Spacing",
        "SamplingBounds": "Sampling (Bounds|Spacing)",
    },
    cudaflow.vtkCudaDivergenceFreeProjection: {
        "Tolerance": "Tolerance",
        "MaskThreshold": "Mask Threshold",
    },
}


@pytest.mark.parametrize("kind, name", [(kind, name) for kind in NUMBERS for name in NUMBERS[kind]])
def test_a_number_gives_a_finite_result_or_a_message_that_names_it(device, messages, kind, name):
    data = field()
    add(data.GetPointData(), one=np.ones(9**3))
    for value in BAD:
        algorithm = configure(kind(), data, Device=device, Mask="one")
        if kind is cudaflow.vtkCudaStreamTracer:
            algorithm.SetSourceData(cloud(SEEDS))
        elif kind is cudaflow.vtkCudaResampleWithDataset:
            configure(algorithm, cloud(SEEDS), data, ComputeTolerance=False)
        elif kind is cudaflow.vtkCudaResampleToImage:
            configure(algorithm, UseInputBounds=False, UseSamplingSpacing=True)
        given = {"SamplingSpacing": (value, 1, 1), "SamplingBounds": (0, value, 0, 1, 0, 1)}
        output = run(algorithm, **{name: given.get(name, value)})
        if text := messages():
            assert re.search(NUMBERS[kind][name], text), (value, text)
        else:
            assert output.GetNumberOfPoints() > 0, value
            assert np.isfinite(result_of(output)).all(), value
            assert np.isfinite(output.GetBounds()).all(), value


@pytest.mark.parametrize("kind", RUNS)
def test_inputs_that_are_no_grid_are_named(device, messages, kind):
    for data, cause in (
        (image((0, 0, 0)), "has no points"),
        (cloud(SEEDS), "vtkPolyData" if kind in SOLVERS else "no 2-D or 3-D cells"),
        (vtkTable(), "vtkTable"),
    ):
        assert RUNS[kind](data, device).GetNumberOfElements(0) == 0
        assert cause in messages()


@pytest.mark.parametrize("method", [LINEAR, CUBIC])
def test_a_grid_of_one_point(device, messages, method):
    data = with_field(image((1, 1, 1), origin=(1, 2, 3)), lambda x, y, z: (4, 5, 6))
    result = probe(data, SEEDS, device, Interpolation=method)
    np.testing.assert_array_equal(point_array(result, "v"), [(0, 0, 0), (4, 5, 6)])
    fine = resample(data, device, Interpolation=method, SamplingDimensions=(2, 2, 2))
    np.testing.assert_array_equal(point_array(fine, "v"), [(4, 5, 6)] * 8)
    np.testing.assert_array_equal(point_array(project(data, device), "DivergenceFree"), [(4, 5, 6)])
    assert trace(data, [(1, 2, 3)], device, Interpolation=method).GetNumberOfLines() == 0
    assert "at rest" in messages()
