import importlib.util
import os
from pathlib import Path

import pytest
from cudaflow import vtkCudaFlowSettings
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow

from support import CPU, GPU, ROOT


def skip_unless_required(reason, required):
    if required:
        pytest.fail(reason)
    pytest.skip(reason)


def require_gpu():
    if reason := vtkCudaFlowSettings.CheckGpu():
        skip_unless_required(reason, os.environ.get("CUDAFLOW_REQUIRE_GPU") == "1")


@pytest.fixture
def gpu():
    require_gpu()
    return GPU


@pytest.fixture(params=["cpu", "gpu"])
def device(request):
    return request.getfixturevalue("gpu") if request.param == "gpu" else CPU


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("CUDAFLOW_SHARED", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        reason = f"no reference data in {folder}: set CUDAFLOW_SHARED"
        skip_unless_required(reason, os.environ.get("CI"))
    return folder


@pytest.fixture(scope="session")
def oracle(shared):
    spec = importlib.util.spec_from_file_location("oracle", shared / "oracles" / "projection.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(autouse=True)
def messages():
    """A function that takes what VTK has printed so far. A message left untaken fails the test."""
    window, original = vtkStringOutputWindow(), vtkOutputWindow.GetInstance()
    vtkOutputWindow.SetInstance(window)
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
    taken = 0

    def take():
        nonlocal taken
        text, taken = window.GetOutput()[taken:], len(window.GetOutput())
        return text

    yield take
    vtkOutputWindow.SetInstance(original)
    assert take() == ""


@pytest.fixture
def settings():
    yield vtkCudaFlowSettings
    vtkCudaFlowSettings.SetDefaultDevice(0)
    vtkCudaFlowSettings.SetGpuIndex(0)
    vtkCudaFlowSettings.InjectGpuFaults(0, 0)
    vtkCudaFlowSettings.SetDeviceMemoryLimit(-1)
    vtkCudaFlowSettings.SetCacheSize(-1)
    vtkCudaFlowSettings.SetHostPoolSize(-1)
