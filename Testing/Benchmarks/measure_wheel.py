"""Times the wheel's functions, or the compiled plugin's classes on the same arrays.

    measure_wheel.py SCALE DEVICE [torch]

It takes whichever `cudaflow` is on the path, so run it once with each. Equal digests mean equal
bits. With `torch`, the arrays lie on the GPU.
"""

from __future__ import annotations

import hashlib
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import cudaflow
import numpy as np

SCALE, DEVICE = float(sys.argv[1]), sys.argv[2]
SIDE = round(256 * SCALE ** (1 / 3))
AXIS = np.linspace(0, 2 * np.pi, SIDE)
STEPS = {
    "integrator_type": ("IntegratorType", 1),
    "integration_direction": ("IntegrationDirection", 0),
    "initial_step_length": ("InitialIntegrationStep", 0.15),
    "maximum_steps": ("MaximumNumberOfSteps", 1000),
    "maximum_streamline_length": ("MaximumPropagation", 1e9),
    "compute_vorticity": ("ComputeVorticity", False),
}
SIZE = {"sampling_dimensions": ("SamplingDimensions", [2 * SIDE] * 3)}
FTLE = {"sampling_dimensions": ("SamplingDimensions", [SIDE // 2] * 3)}
# The function, the class, the number of points, the settings and the array that is compared.
ROWS: dict[str, tuple[str, str, int, dict[str, Any], str]] = {
    "10 k streamlines": ("streamlines", "StreamTracer", 10_000, STEPS, "IntegrationTime"),
    "100 k streamlines": ("streamlines", "StreamTracer", 100_000, STEPS, "Velocity"),
    "probe 10 M points": ("probe", "ResampleWithDataset", 10_000_000, {}, "Velocity"),
    "resample to 512³": ("resample", "ResampleToImage", 0, SIZE, "Velocity"),
    "projection": ("project", "DivergenceFreeProjection", 0, {}, "DivergenceFree"),
    "FTLE on 128³": ("ftle", "FTLE", 0, FTLE, "FTLE"),
}
# Given the points, it readies a run that gives the array.
Runner = Callable[[Any], Callable[[], Any]]


def with_functions(name: str) -> Runner:
    function, _, count, settings, array = ROWS[name]
    place: Any = np.asarray
    if "torch" in sys.argv:
        import torch

        place = lambda values: torch.asarray(values, device="cuda")  # noqa: E731
    flow = cudaflow.analytic_flow(dimensions=SIDE, noise=0.02, device="cpu")
    field = cudaflow.Field(place(flow["Velocity"]), dict.fromkeys("zyx", AXIS))
    keywords = {keyword: value for keyword, (_, value) in settings.items()}

    def ready(points: Any) -> Callable[[], Any]:
        inputs = [field, place(points)] if count else [field]
        return lambda: getattr(cudaflow, function)(*inputs, device=DEVICE, **keywords)[array]

    return ready


def with_classes(name: str) -> Runner:
    from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
    from vtkmodules.vtkCommonCore import vtkPoints
    from vtkmodules.vtkCommonDataModel import vtkPolyData, vtkRectilinearGrid

    function, kind, count, settings, array = ROWS[name]
    flow, grid = cudaflow.vtkCudaAnalyticFlow(), vtkRectilinearGrid()
    flow.SetDimensions([SIDE] * 3)
    flow.SetNoise(0.02)
    flow.SetDevice(flow.DEVICE_CPU)
    flow.Update()
    grid.SetDimensions([SIDE] * 3)
    for axis in "XYZ":
        getattr(grid, f"Set{axis}Coordinates")(numpy_to_vtk(AXIS))
    grid.GetPointData().ShallowCopy(flow.GetOutput().GetPointData())
    algorithm, port = getattr(cudaflow, "vtkCuda" + kind)(), int(function == "probe")
    algorithm.SetInputDataObject(port, grid)
    algorithm.SetDevice(["auto", "gpu", "cpu"].index(DEVICE))
    for setter, value in settings.values():
        getattr(algorithm, "Set" + setter)(value)

    def run() -> Any:
        algorithm.Modified()
        algorithm.Update()
        return vtk_to_numpy(algorithm.GetOutputDataObject(0).GetPointData().GetArray(array))

    def ready(points: Any) -> Callable[[], Any]:
        if count:
            cloud = vtkPolyData()
            cloud.SetPoints(vtkPoints())
            cloud.GetPoints().SetData(numpy_to_vtk(points))
            algorithm.SetInputDataObject(1 - port, cloud)
        return run

    return ready


def measure(name: str) -> dict[str, Any]:
    ready = (with_functions if hasattr(cudaflow, "Field") else with_classes)(name)
    times = []
    result: Any
    for number in range(9 if SCALE >= 1 else 3):
        shape = round(ROWS[name][2] * SCALE), 3
        run, result = ready(6 * np.random.default_rng(number).random(shape, np.float32)), None
        start = time.perf_counter()
        result = run()
        times.append(1e3 * (time.perf_counter() - start))
        time.sleep(SCALE if number == 1 else 0)  # large outputs are pinned while the user looks
    values = np.ascontiguousarray(result.cpu() if "torch" in sys.argv else result)
    digest = hashlib.sha1(values.data).hexdigest()[:12]
    return {"name": name, "ms": round(statistics.median(times[2:]), 2), "digest": digest}


for row in ROWS:
    print("RESULT", json.dumps(measure(row)), flush=True)
