"""Times a view of 1600 x 1200 pixels, from a moved seed or camera to the finished frame.

    pvpython measure_frames.py SCALE

ParaView's own tracer and Surface are timed beside ours, for the fewer seeds. The plugin is the one
that CUDAFLOW_PLUGIN names.
"""

from __future__ import annotations

import json
import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from paraview import simple

import workloads as w

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))
FLOW = simple.AnalyticFlow(Dimensions=[w.side(256)] * 3)
FLOW.UpdatePipeline()  # so that the stock tracer finds its vectors
VIEW = simple.CreateRenderView(ViewSize=[1600, 1200])
STEPS = {
    "IntegratorType": "Runge-Kutta 4",
    "IntegrationDirection": "FORWARD",
    "InitialStepLength": 0.15,
    "MaximumSteps": 1000,
    "MaximumStreamlineLength": 1e9,
    "ComputeVorticity": 0,
}


def draw() -> None:
    simple.Render(VIEW)
    VIEW.GetRenderWindow().WaitForCompletion()


def report(name: str, change: Callable[[int], Any], source: Any, is_slow: bool = False) -> None:
    """The phases are the filter, the representation's update, and the drawing. The first runs fill
    and pin the two outputs that are held at once."""
    runs = []
    for run in range(3 if is_slow or w.SCALE < 1 else 12):
        change(run)
        time.sleep(0 if is_slow or run not in (2, 3) else 0.5 * w.SCALE)
        runs.append([w.milliseconds(step) for step in (source.UpdatePipeline, VIEW.Update, draw)])
    phases = [round(statistics.median(times[len(runs) // 3 :]), 1) for times in zip(*runs)]
    print("RESULT", json.dumps({"name": name, "ms": sum(phases), "phase_ms": phases}), flush=True)


def show(source: Any, **settings: Any) -> None:
    simple.ColorBy(simple.Show(source, VIEW, **settings), ("POINTS", "Velocity", "Magnitude"))
    simple.ResetCamera(VIEW)


def turn(_run: int) -> None:
    VIEW.GetActiveCamera().Azimuth(1)


def lines(kind: str, representation: str, seeds: int, rasterizer: str = "Auto") -> None:
    tracer = getattr(simple, kind)(Input=FLOW, SeedType="Point Cloud", **STEPS)
    if kind != "StreamTracer" and not os.environ.get("CUDAFLOW_BENCHMARK_ON_CPU"):
        tracer.Device = "GPU"  # as Auto is after the first few updates
    cloud = tracer.SeedType
    cloud.NumberOfPoints, cloud.Radius, cloud.Center = w.count(seeds), 3, [np.pi] * 3
    tracer.UpdatePipeline()
    assert tracer.GetDataInformation().GetNumberOfCells() > 0
    show(tracer, Representation=representation, Rasterizer=rasterizer)
    label = f"{kind}, {representation} by {rasterizer}, {seeds} seeds"
    is_slow = representation == "Surface" or rasterizer != "Auto"
    report(
        f"{label} moved",
        lambda run: setattr(cloud, "Center", [3.1 + 0.01 * run] * 3),
        tracer,
        is_slow,
    )
    report(f"{label}, camera moved", turn, tracer, is_slow)
    simple.Delete(tracer)


lines("StreamTracer", "Surface", 10_000)
lines("GPUStreamTracer", "Surface", 10_000)
lines("GPUStreamTracer", "GPU Lines", 10_000, "OpenGL")
lines("GPUStreamTracer", "GPU Lines", 10_000)
lines("GPUStreamTracer", "GPU Lines", 100_000)
show(FLOW, Representation="Flow", FlowParticles=w.count(1_000_000))
report("Flow, 1000000 particles", turn, FLOW)
