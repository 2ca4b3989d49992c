"""Measures each rank's memory and traffic. Run it with mpiexec and pvbatch --symmetric."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import checks
import cudaflow
from vtkmodules.vtkParallelCore import vtkMultiProcessController

import workloads as w

CONTROLLER = vtkMultiProcessController.GetGlobalController()
RANK, RANKS = CONTROLLER.GetLocalProcessId(), CONTROLLER.GetNumberOfProcesses()
SETTINGS = cudaflow.vtkCudaFlowSettings
DEVICE = 2 if SETTINGS.CheckGpu() else 1


def lines() -> Any:
    tracer = w.use_fixed_steps(cudaflow.vtkCudaStreamTracer())
    tracer.SetSourceData(w.cloud_of(w.positions(w.count(10_000) if RANK == 0 else 0, 0)))
    return tracer


def resample() -> Any:
    resampler = cudaflow.vtkCudaResampleToImage()
    resampler.SetSamplingDimensions([w.side(256)] * 3)
    return resampler


def measure(make: Callable[[], Any], noise: float) -> w.Result:
    """The peak counts the rank's piece of the field. The time is that of a third update."""
    SETTINGS.SetHostPoolSize(0)  # so that the peak is what is in use
    SETTINGS.TakePeakDeviceBytes()
    w.reset_host_peak()
    start = w.host_bytes("VmRSS")
    flow = cudaflow.vtkCudaAnalyticFlow()
    flow.SetDimensions([w.side(256)] * 3)
    flow.SetNoise(noise)
    algorithm = make()
    algorithm.SetInputConnection(flow.GetOutputPort())
    algorithm.SetDevice(DEVICE)
    update = partial(algorithm.UpdatePiece, RANK, RANKS, 0)
    update()
    output = algorithm.GetOutputDataObject(0)
    figures = output.GetFieldData()
    sent = checks.figure(output, "Sent") if RANKS > 1 else [0, 0]
    result = {
        "host_peak_bytes": w.host_bytes("VmHWM") - start,
        "device_peak_bytes": SETTINGS.TakePeakDeviceBytes(),
        "sent_bytes": sent[0],
        "messages": sent[1],
        "points": output.GetNumberOfPoints(),
        "device": figures.GetAbstractArray("CudaFlowDevice").GetValue(0),
    }
    if figures.HasArray("CudaFlowIterations"):
        result["iterations"] = checks.figure(output, "Iterations")[0]
    SETTINGS.SetHostPoolSize(-1)
    for _ in range(2):
        algorithm.Modified()
        CONTROLLER.Barrier()
        result["ms"] = w.milliseconds(update)
    return result


results = {
    "10 k streamlines": measure(lines, 0),
    "Resample to 256³": measure(resample, 0),
    "Projection": measure(cudaflow.vtkCudaDivergenceFreeProjection, 0.1),
}
(Path(os.environ["CUDAFLOW_RESULTS"]) / f"{RANK}.json").write_text(json.dumps(results))
