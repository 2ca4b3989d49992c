"""Times VTK's own filters on every core. Run it with an optimised VTK."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

from vtkmodules.vtkCommonCore import vtkSMPTools, vtkVersion
from vtkmodules.vtkCommonDataModel import vtkDataSet, vtkImageData
from vtkmodules.vtkFiltersCore import vtkProbeFilter, vtkResampleToImage
from vtkmodules.vtkFiltersFlowPaths import vtkParticlePathFilter, vtkStreamTracer
from vtkmodules.vtkFiltersSources import vtkPointSource
from vtkmodules.vtkImagingCore import vtkImageReslice

import workloads as w
from mesh_workloads import CELLS_A_SIDE, mesh_of


@cache
def field(points: int) -> vtkImageData:
    return w.image_of(w.abc_values(points))


def lines(seeds: int, points: int, runs: int) -> w.Result:
    tracer = w.use_fixed_steps(vtkStreamTracer())
    tracer.SetInputData(field(points))
    return w.time_updates(
        tracer, lambda run: tracer.SetSourceData(w.cloud_of(w.positions(seeds, run))), runs
    )


def lines_from_ball(defaults: bool) -> w.Result:
    tracer = (w.use_paraview_defaults if defaults else w.use_fixed_steps)(vtkStreamTracer())
    ball = vtkPointSource()
    ball.SetNumberOfPoints(w.count(10_000))
    tracer.SetInputData(field(w.side(256)))
    tracer.SetSourceConnection(ball.GetOutputPort())

    def move(run: int) -> None:
        centre, radius = w.seed_ball(run)
        ball.SetCenter(centre)
        ball.SetRadius(radius)

    return w.time_updates(tracer, move, 3)


def resample(size: int, data: vtkDataSet, runs: int) -> w.Result:
    resampler = vtkResampleToImage()
    resampler.SetInputDataObject(data)
    resampler.SetSamplingDimensions([size] * 3)
    resampler.UseInputBoundsOff()
    return w.time_updates(
        resampler, lambda run: resampler.SetSamplingBounds(w.sampling_bounds(run)), runs
    )


def reslice() -> w.Result:
    size = w.side(512)
    source = field(w.side(256))
    as_scalars = vtkImageData()
    as_scalars.CopyStructure(source)
    as_scalars.GetPointData().SetScalars(source.GetPointData().GetVectors())
    reslicer = vtkImageReslice()
    reslicer.SetInputData(as_scalars)
    reslicer.SetInterpolationModeToLinear()
    reslicer.SetOutputExtent([0, size - 1] * 3)

    def move(run: int) -> None:
        low, high = w.sampling_bounds(run)[:2]
        reslicer.SetOutputOrigin([low] * 3)
        reslicer.SetOutputSpacing([(high - low) / (size - 1)] * 3)

    return w.time_updates(reslicer, move, 3)


def probe(probes: int, points: int, runs: int) -> w.Result:
    prober = vtkProbeFilter()
    prober.SetSourceData(field(points))
    return w.time_updates(
        prober, lambda run: prober.SetInputData(w.cloud_of(w.positions(probes, run))), runs
    )


def pathlines() -> w.Result:
    if vtkVersion.GetVTKVersion().startswith("9.3.2024"):
        return {}  # ParaView 5.13's filter recurses without end outside ParaView's own pipeline
    series = w.Series(w.side(128))
    tracer = vtkParticlePathFilter()
    tracer.SetInputConnection(series.GetOutputPort())
    tracer.SetInputArrayToProcess(0, 0, 0, 0, "v")
    tracer.SetInputData(1, w.cloud_of(w.positions(w.count(100_000), 0)))
    tracer.SetComputeVorticity(False)
    if hasattr(tracer, "SetTerminationTime"):  # until VTK 9.3
        tracer.SetTerminationTime(series.STEPS - 1)
    time = w.milliseconds(partial(tracer.UpdateTimeStep, series.STEPS - 1))
    return {"ms": time, "points": tracer.GetOutputDataObject(0).GetNumberOfPoints()}


def mesh_lines(kind: str, seeds: int) -> w.Result:
    """With the better of its two locators, once that is built."""

    def with_locator(locator: int) -> w.Result:
        tracer = w.use_fixed_steps(vtkStreamTracer())
        tracer.SetInterpolatorType(locator)
        tracer.SetInputData(mesh_of(kind))
        tracer.SetSourceData(w.cloud_of(w.positions(10, 0)))
        tracer.Update()
        return w.time_updates(
            tracer, lambda run: tracer.SetSourceData(w.cloud_of(w.positions(seeds, run))), 1
        )

    return min(map(with_locator, (0, 1)), key=lambda result: result["ms"])


def mesh_probe(kind: str) -> w.Result:
    prober = vtkProbeFilter()
    prober.SetSourceData(mesh_of(kind))
    prober.SetInputData(w.cloud_of(w.positions(10, 0)))
    prober.Update()
    return w.time_updates(
        prober, lambda run: prober.SetInputData(w.cloud_of(w.positions(w.count(1_000_000), run))), 1
    )


def on_mesh(kind: str) -> dict[str, Callable[[], w.Result]]:
    seeds = w.count(1000 if kind == "polyhedra" else 10_000)
    return {
        f"{kind}: lines": partial(mesh_lines, kind, seeds),
        f"{kind}: many lines": partial(mesh_lines, kind, 10 * seeds),
        f"{kind}: probe": partial(mesh_probe, kind),
        f"{kind}: resample": lambda: resample(w.side(256), mesh_of(kind), 1),
    }


def about() -> str:
    threads = vtkSMPTools.GetEstimatedNumberOfThreads()
    return f"VTK {vtkVersion.GetVTKVersion()}, {vtkSMPTools().GetBackend()}, {threads} threads"


if vtkSMPTools().GetBackend() == "Sequential":
    vtkSMPTools.SetBackend("STDThread")

w.serve(
    {
        "lines": partial(lines, w.count(10_000), w.side(256), 3),
        "many lines": partial(lines, w.count(100_000), w.side(256), 1),
        "few lines": partial(lines, 10, 32, w.SMALL_RUNS),
        "ball": partial(lines_from_ball, defaults=False),
        "ball with defaults": partial(lines_from_ball, defaults=True),
        "resample": lambda: resample(w.side(512), field(w.side(256)), 1),
        "small resample": lambda: resample(20, field(32), w.SMALL_RUNS),
        "reslice": reslice,
        "pathlines": pathlines,
        "probe": partial(probe, w.count(10_000_000), w.side(256), 3),
        "small probe": partial(probe, 1000, 32, w.SMALL_RUNS),
        **{name: row for kind in CELLS_A_SIDE for name, row in on_mesh(kind).items()},
    },
    about,
)
