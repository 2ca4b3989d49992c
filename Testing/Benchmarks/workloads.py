"""The benchmark's inputs and settings, which CudaFlow and its VTK peer share."""

from __future__ import annotations

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkMultiBlockDataSet, vtkPolyData
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

Array = NDArray[Any]
Result = dict[str, Any]

LENGTH = 2 * np.pi
SMALL_RUNS = 21
# The first argument shrinks every workload, so that a test can run them all in seconds.
SCALE = float(sys.argv[1])


def side(points: int) -> int:
    return max(16, round(points * SCALE ** (1 / 3)))


def count(items: int) -> int:
    return max(1, round(items * SCALE))


def abc_values(points: int, noise: float = 0) -> Array:
    """Indexed [z, y, x, component]."""
    angle = np.linspace(0, LENGTH, points)
    sin, cos = np.sin(angle).astype("f4"), np.cos(angle).astype("f4")
    a, b = np.float32(3**0.5), np.float32(2**0.5)
    values = np.empty((points, points, points, 3), "f4")
    values[..., 0] = a * sin[:, None, None] + cos[:, None]
    values[..., 1] = b * sin + a * cos[:, None, None]
    values[..., 2] = sin[:, None] + b * cos
    if noise:
        values += np.float32(noise * 6**0.5) * np.random.default_rng(0).standard_normal(
            values.shape, "f4"
        )
    return values


def vessel_mask(points: int) -> Array:
    """A trunk along z, and twelve winding branches with radii down to 1.5% of the side."""
    angle = np.linspace(0, LENGTH, points, dtype="f4")
    z, y, x = angle[:, None, None], angle[:, None], angle
    inside = np.hypot(x - np.pi - 0.3 * np.sin(z), y - np.pi + 0 * z) < 0.5
    for branch in range(12):
        fork, radius = 0.4 * branch, max(0.25 - 0.014 * branch, 1.5 * angle[1])
        reach = np.maximum(z - fork, 0) * 0.6
        turn = 2.4 * branch + 0.5 * z
        inside |= (z > fork) & (
            np.hypot(x - np.pi - reach * np.cos(turn), y - np.pi - reach * np.sin(turn)) < radius
        )
    return inside.astype("u1")


def image_of(values: Array) -> vtkImageData:
    array = numpy_to_vtk(values.reshape(-1, 3))
    array.SetName("v")
    image = vtkImageData()
    image.SetDimensions(values.shape[:3])
    image.SetSpacing([LENGTH / (len(values) - 1)] * 3)
    image.GetPointData().SetVectors(array)
    return image


def blocks_of(values: Array) -> vtkMultiBlockDataSet:
    """The same image, as 4 by 4 by 4 blocks that share the points on their faces."""
    cuts = np.linspace(0, len(values) - 1, 5).astype(int)
    blocks = vtkMultiBlockDataSet()
    for number, place in enumerate(np.ndindex(4, 4, 4)):
        z, y, x = (slice(cuts[i], cuts[i + 1] + 1) for i in place)
        block = image_of(values[z, y, x].copy())
        block.SetExtent(x.start, x.stop - 1, y.start, y.stop - 1, z.start, z.stop - 1)
        block.SetSpacing([LENGTH / (len(values) - 1)] * 3)
        blocks.SetBlock(number, block)
    return blocks


class Series(VTKPythonAlgorithmBase):
    """The field at the times 0, 1, 2 and so on, growing in speed, and held in memory."""

    STEPS = 20

    def __init__(self, points: int) -> None:
        super().__init__(nInputPorts=0, outputType="vtkImageData")
        values = abc_values(points)
        self.steps = [image_of(values * np.float32(self.speed(t))) for t in range(self.STEPS)]

    @staticmethod
    def speed(time: float) -> float:
        return 0.02 * (1 + time / 20)

    def RequestInformation(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        info = outputs.GetInformationObject(0)
        info.Set(Pipeline.WHOLE_EXTENT(), self.steps[0].GetExtent(), 6)
        info.Set(Pipeline.TIME_STEPS(), list(range(self.STEPS)), self.STEPS)
        info.Set(Pipeline.TIME_RANGE(), [0, self.STEPS - 1], 2)
        return 1

    def RequestData(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        step = round(outputs.GetInformationObject(0).Get(Pipeline.UPDATE_TIME_STEP()))
        output = self.GetOutputData(outputs, 0)
        output.ShallowCopy(self.steps[step])

        output.GetInformation().Set(output.DATA_TIME_STEP(), step)
        return 1


def positions(points: int, run: int) -> Array:
    return np.random.default_rng(run).random((points, 3), "f4") * np.float32(LENGTH)


def cloud_of(xyz: Array) -> vtkPolyData:
    points = vtkPoints()
    points.SetData(numpy_to_vtk(xyz))
    cloud = vtkPolyData()
    cloud.SetPoints(points)
    cloud.GetBounds()  # a pipeline knows its input's bounds already
    return cloud


def seed_ball(run: int) -> tuple[list[float], float]:
    """The centre and the radius of ParaView's point cloud."""
    return [np.pi + 0.01 * run, np.pi, np.pi], 3.0


def sampling_bounds(run: int) -> list[float]:
    return [1e-3 * (run + 1), LENGTH - 1e-3] * 3


def use_fixed_steps(tracer: Any) -> Any:
    tracer.SetIntegratorType(1)
    tracer.SetIntegrationDirection(0)
    tracer.SetInitialIntegrationStep(0.15)
    tracer.SetMaximumNumberOfSteps(1000)
    tracer.SetMaximumPropagation(1e9)
    tracer.SetComputeVorticity(False)
    return tracer


def use_paraview_defaults(tracer: Any) -> Any:
    tracer.SetIntegratorType(2)
    tracer.SetIntegrationDirection(2)
    tracer.SetInitialIntegrationStep(0.2)
    tracer.SetMinimumIntegrationStep(0.01)
    tracer.SetMaximumIntegrationStep(0.5)
    tracer.SetMaximumPropagation(LENGTH)
    return tracer


def host_bytes(key: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * int(next(line for line in lines if line.startswith(key)).split()[1])


def reset_host_peak() -> None:
    Path("/proc/self/clear_refs").write_text("5")


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1e3 * (time.perf_counter() - start)


def update_and_ask_ranges(algorithm: Any) -> None:
    """Of the arrays that the filter made, not those it passed on from its input."""
    algorithm.Update()
    output, source = algorithm.GetOutputDataObject(0), algorithm.GetInputDataObject(0, 0)
    passed = (source if source.IsA("vtkDataSet") else vtkImageData()).GetPointData()
    output.GetBounds()
    for attributes in output.GetPointData(), output.GetCellData():
        for array in map(attributes.GetArray, range(attributes.GetNumberOfArrays())):
            if array is not passed.GetArray(array.GetName()):
                array.GetRange(-1)
                array.GetFiniteRange(0)


def time_updates(algorithm: Any, prepare: Callable[[int], object], runs: int) -> Result:
    """For the peer, which is spared the ranges, except where Python's calls for them would be
    much of our own time."""
    update = partial(update_and_ask_ranges, algorithm) if runs == SMALL_RUNS else algorithm.Update
    times = []
    for run in range(runs):
        prepare(run)
        times.append(milliseconds(update))
    return {
        "ms": statistics.median(times),
        "points": algorithm.GetOutputDataObject(0).GetNumberOfPoints(),
    }


def serve(measurements: dict[str, Callable[[], Result]], about: Callable[[], str]) -> None:
    """Runs the measurements that the command line names, and prints a line of JSON for each."""
    for name in sys.argv[2:]:
        print("RESULT", json.dumps({"name": name, **measurements[name]()}), flush=True)
    print("RESULT", json.dumps({"name": "about", "text": about()}), flush=True)
