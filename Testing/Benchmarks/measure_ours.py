"""Times CudaFlow's filters and checks what they return. Run it with pvpython."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import checks
import cudaflow
import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

import workloads as w
from analysis_workloads import ANALYSES
from mesh_workloads import CELLS_A_SIDE, mesh_of

AUTO, GPU, CPU = range(3)
SETTINGS = cudaflow.vtkCudaFlowSettings
# Only the benchmark's own test puts the GPU's rows on the CPU.
FAST = CPU if os.environ.get("CUDAFLOW_BENCHMARK_ON_CPU") else GPU
COMPARES_DEVICES = bool(os.environ.get("CUDAFLOW_BENCHMARK_AUTO"))
values_of = cache(w.abc_values)
devices: set[str] = set()


def describe(output: Any, times: list[float], phases: list[w.Array]) -> w.Result:
    """The first run finds the pools cold and the second pins them, so the rest give the median."""
    device = output.GetFieldData().GetAbstractArray("CudaFlowDevice").GetValue(0)
    devices.add(device)
    warm = slice(2 if len(times) > 2 else 0, None)
    return {
        "ms": statistics.median(times[warm]),
        "all_ms": times,
        "phase_ms": list(1e3 * np.median(phases[warm], axis=0)),
        "points": output.GetNumberOfPoints(),
        "output_bytes": output.GetActualMemorySize() * 1024,
        "device": device,
    }


def phases_of(output: Any) -> w.Array:
    return checks.figure(output, "Seconds").copy()


def milliseconds_to_abort(algorithm: Any, fraction: float) -> float:
    """From a request made at this much progress to the end of the update."""
    asked: list[float] = []

    def abort(caller: Any, _event: str) -> None:
        if not asked and fraction <= caller.GetProgress() < 1:
            asked.append(time.perf_counter())
            caller.SetAbortExecuteAndUpdateTime()

    observer = algorithm.AddObserver("ProgressEvent", abort)
    algorithm.Modified()
    algorithm.Update()
    algorithm.RemoveObserver(observer)
    return 1e3 * (time.perf_counter() - asked[0]) if asked else 0


def compare_devices(algorithm: Any, prepare: Callable[[int], object]) -> w.Result:
    """The least time on each side, and the side that Auto then takes."""
    result: w.Result = {}
    for name, device, runs in ("gpu_ms", FAST, 5), ("cpu_ms", CPU, 4), ("ms", AUTO, 1):
        algorithm.SetDevice(device)
        times: list[float] = []
        while len(times) < runs and sum(times[1:]) < 300:
            prepare(len(times))
            times.append(w.milliseconds(partial(w.update_and_ask_ranges, algorithm)))
        result[name] = min(times)
    ran_on = algorithm.GetOutputDataObject(0).GetFieldData().GetAbstractArray("CudaFlowDevice")
    return result | {"ms": result["cpu_ms" if ran_on.GetValue(0).startswith("CPU") else "gpu_ms"]}


def measure(
    algorithm: Any, device: int, prepare: Callable[[int], Callable[[Any], None]], runs: int
) -> w.Result:
    """`prepare(run)` changes the request, and returns the check of its result."""
    if COMPARES_DEVICES:
        return compare_devices(algorithm, prepare)
    algorithm.SetDevice(device)
    for resize in SETTINGS.SetHostPoolSize, SETTINGS.SetCacheSize:
        resize(0)
        resize(-1)
    SETTINGS.TakePeakDeviceBytes()
    times, phases, peak = [], [], 0
    start = w.host_bytes("VmRSS")
    # A filter looks for an abort whenever it reports progress.
    looks: list[float] = []
    longest_gap = 0.0
    algorithm.AddObserver("ProgressEvent", lambda *_: looks.append(time.perf_counter()))
    for run in range(runs if w.SCALE >= 1 else min(runs, 2)):
        check = prepare(run)
        w.reset_host_peak()
        times.append(w.milliseconds(partial(w.update_and_ask_ranges, algorithm)))
        peak = max(peak, w.host_bytes("VmHWM") - start)
        longest_gap = max(longest_gap, 1e3 * np.diff(looks).max())
        looks.clear()
        output = algorithm.GetOutputDataObject(0)
        phases.append(phases_of(output))
        check(output)
        if run == 1 and peak > 2**30:
            time.sleep(peak / 5e9)  # large outputs are pinned while the user looks at them
    return describe(output, times, phases) | {
        "host_peak_bytes": peak,
        "device_peak_bytes": SETTINGS.TakePeakDeviceBytes(),
        "abort_ms": longest_gap + milliseconds_to_abort(algorithm, 0.4),
    }


def lines(device: int, seeds: int, points: int, runs: int = 7, in_blocks: bool = False) -> w.Result:
    values = values_of(points)
    tracer = w.use_fixed_steps(cudaflow.vtkCudaStreamTracer())
    tracer.SetInputData(w.blocks_of(values) if in_blocks else w.image_of(values))

    def prepare(run: int) -> Callable[[Any], None]:
        xyz = w.positions(seeds, run)
        tracer.SetSourceData(w.cloud_of(xyz))
        return partial(checks.check_lines, values, xyz)

    return measure(tracer, device, prepare, runs)


def paged(measurement: Callable[[], w.Result]) -> w.Result:
    """With a quarter of the field's bytes on the GPU."""
    SETTINGS.SetDeviceMemoryLimit(max(1, values_of(w.side(256)).nbytes // 4 // 2**20))
    result = measurement()
    SETTINGS.SetDeviceMemoryLimit(-1)
    return result


def end_points(single: bool) -> w.Result:
    values = values_of(w.side(256))
    step = 0.2 * w.LENGTH / 255
    tracer = w.use_fixed_steps(cudaflow.vtkCudaStreamTracer())
    tracer.SetInputData(w.image_of(values))
    tracer.SetIntegrationStepUnit(tracer.TIME_UNIT)
    tracer.SetInitialIntegrationStep(step)
    tracer.SetMaximumNumberOfSteps(999)
    tracer.SetPrecision(single)
    tracer.EndPointsOnlyOn()
    for axis in "XYZ":
        getattr(tracer, "SetBoundary" + axis)(tracer.PERIODIC_WITH_REPEATED_END)

    def prepare(run: int) -> Callable[[Any], None]:
        xyz = w.positions(w.count(1_000_000), run)
        tracer.SetSourceData(w.cloud_of(xyz))
        return partial(checks.check_end_points, values, xyz, step, cells=1e-2 if single else 1e-4)

    return measure(tracer, FAST, prepare, 5)


def resample(device: int, size: int, points: int, runs: int = 7) -> w.Result:
    values = values_of(points)
    resampler = cudaflow.vtkCudaResampleToImage()
    resampler.SetInputData(w.image_of(values))
    resampler.SetSamplingDimensions([size] * 3)
    resampler.UseInputBoundsOff()

    def prepare(run: int) -> Callable[[Any], None]:
        resampler.SetSamplingBounds(w.sampling_bounds(run))
        return partial(checks.check_samples, values)

    return measure(resampler, device, prepare, runs)


def probe(device: int, probes: int, points: int, runs: int = 7) -> w.Result:
    values = values_of(points)
    prober = cudaflow.vtkCudaResampleWithDataset()
    prober.SetSourceData(w.image_of(values))

    def prepare(run: int) -> Callable[[Any], None]:
        prober.SetInputData(w.cloud_of(w.positions(probes, run)))
        return partial(checks.check_samples, values)

    return measure(prober, device, prepare, runs)


def mesh_lines(kind: str, device: int, seeds: int) -> w.Result:
    tracer = w.use_fixed_steps(cudaflow.vtkCudaStreamTracer())
    tracer.SetIntegrationStepUnit(tracer.CELL_LENGTH_UNIT)  # as stock's
    tracer.SetInputData(mesh_of(kind))

    def prepare(run: int) -> Callable[[Any], None]:
        tracer.SetSourceData(w.cloud_of(w.positions(seeds, run)))
        return partial(checks.check_mesh_lines, kind)

    return measure(tracer, device, prepare, 7 if device == FAST else 4)


def mesh_probe(kind: str, device: int) -> w.Result:
    prober = cudaflow.vtkCudaResampleWithDataset()
    prober.SetSourceData(mesh_of(kind))

    def prepare(run: int) -> Callable[[Any], None]:
        prober.SetInputData(w.cloud_of(w.positions(w.count(1_000_000), run)))
        return partial(checks.check_mesh_samples, kind)

    return measure(prober, device, prepare, 7 if device == FAST else 4)


def mesh_resample(kind: str) -> w.Result:
    resampler = cudaflow.vtkCudaResampleToImage()
    resampler.SetInputData(mesh_of(kind))
    resampler.SetSamplingDimensions([w.side(256)] * 3)
    resampler.UseInputBoundsOff()

    def prepare(run: int) -> Callable[[Any], None]:
        resampler.SetSamplingBounds(w.sampling_bounds(run))
        return partial(checks.check_mesh_samples, kind)

    return measure(resampler, FAST, prepare, 7)


def mesh_structure(kind: str) -> w.Result:
    """A few probes in a mesh that has not been seen: it has a new point, and so new cells too."""
    prober = cudaflow.vtkCudaResampleWithDataset()
    prober.SetInputData(w.cloud_of(w.positions(10, 0)))

    def prepare(run: int) -> Callable[[Any], None]:
        mesh = mesh_of(kind).NewInstance()
        mesh.DeepCopy(mesh_of(kind))
        for _ in range(run + 1):
            mesh.GetPoints().InsertNextPoint(0, 0, 0)
            mesh.GetPointData().GetVectors().InsertNextTuple3(0, 0, 0)
        prober.SetSourceData(mesh)
        return partial(checks.check_mesh_samples, kind)

    return measure(prober, FAST, prepare, 7)


def on_mesh(kind: str) -> dict[str, Callable[[], w.Result]]:
    seeds = w.count(1000 if kind == "polyhedra" else 10_000)
    return {
        f"{kind}: lines": partial(mesh_lines, kind, FAST, seeds),
        f"{kind}: many lines": partial(mesh_lines, kind, FAST, 10 * seeds),
        f"{kind}: probe": partial(mesh_probe, kind, FAST),
        f"{kind}: resample": partial(mesh_resample, kind),
        f"{kind}: structure": partial(mesh_structure, kind),
        f"{kind}: lines on the CPU": partial(mesh_lines, kind, CPU, seeds),
        f"{kind}: probe on the CPU": partial(mesh_probe, kind, CPU),
    }


def solve(
    projector: Any,
    check: Callable[..., None],
    points: int,
    runs: int = 7,
    mask: w.Array | None = None,
    noise: float = 0.1,
) -> w.Result:
    values = w.abc_values(points, noise)
    image = w.image_of(values)
    projector.SetInputData(image)
    if mask is not None:
        image.GetPointData().SetScalars(numpy_to_vtk(mask.ravel()))
        projector.SetInputArrayToProcess(projector.MASK, 0, 0, 0, image.GetPointData().SCALARS)

    def prepare(_run: int) -> Callable[[Any], None]:
        image.GetPointData().GetVectors().Modified()  # so that it is uploaded again
        return partial(check, values)

    return measure(projector, FAST, prepare, runs)


def projection(points: int, runs: int = 7) -> w.Result:
    return solve(cudaflow.vtkCudaDivergenceFreeProjection(), checks.check_projection, points, runs)


def vessels() -> w.Result:
    projector, mask = cudaflow.vtkCudaDivergenceFreeProjection(), w.vessel_mask(w.side(256))
    projector.SetOutsideMask(projector.SOLID)  # which takes several times the iterations of MISSING
    projector.AddObserver("WarningEvent", lambda *_: None)  # the field crosses the walls
    return solve(projector, partial(checks.check_vessels, mask), w.side(256), mask=mask)


def decomposition() -> w.Result:
    return solve(cudaflow.vtkCudaHelmholtzDecomposition(), checks.check_parts, w.side(256))


def smoke() -> w.Result:
    """The default plume, half risen. A frame's kernel time is shared among its steps."""
    solver = cudaflow.vtkCudaSmoke()
    solver.SetInputData(w.image_of(np.zeros((*[w.side(256)] * 3, 3), "f4")))
    solver.SetDevice(FAST)
    solver.UpdateTimeStep(5)
    totals, kernel_ms = [checks.figure(solver.GetOutputDataObject(0), "Steps")[0]], []

    def check(output: Any) -> None:
        totals.append(checks.figure(output, "Steps")[0])
        kernel_ms.append(1e3 * phases_of(output)[1])
        checks.check_smoke(output)

    def prepare(run: int) -> Callable[[Any], None]:
        solver.GetOutputInformation(0).Set(Pipeline.UPDATE_TIME_STEP(), 5.1 + run / 10)
        return check

    result = measure(solver, FAST, prepare, 7)
    return result | {"ms": np.median(kernel_ms / np.diff(totals)), "frame_ms": result["ms"]}


def pathlines(upload: bool) -> w.Result:
    series = w.Series(w.side(128))
    tracer = cudaflow.vtkCudaPathlines()
    tracer.SetInputConnection(series.GetOutputPort())

    def prepare(run: int) -> Callable[[Any], None]:
        xyz = w.positions(w.count(100_000), run)
        tracer.SetSourceData(w.cloud_of(xyz))
        for step in series.steps if upload else []:
            step.GetPointData().GetVectors().Modified()
        return partial(checks.check_pathlines, values_of(w.side(128)), xyz)

    return measure(tracer, FAST, prepare, 7)


def ftle_of_field() -> w.Result:
    values = values_of(w.side(256))
    ftle = cudaflow.vtkCudaFTLE()
    ftle.SetInputData(w.image_of(values))
    ftle.SetSamplingDimensions([w.side(256)] * 3)
    for axis in "XYZ":
        getattr(ftle, "SetBoundary" + axis)(ftle.PERIODIC_WITH_REPEATED_END)

    def prepare(run: int) -> Callable[[Any], None]:
        time = 2 + 0.01 * run
        ftle.SetIntegrationTime(time)
        ftle.SetTimeStep(time / 200)
        return partial(checks.check_ftle, lambda _, x: checks.trilinear(values, x), time, 1e-6)

    return measure(ftle, FAST, prepare, 5)


def ftle_of_gyre() -> w.Result:
    gyre = cudaflow.vtkCudaAnalyticFlow()
    gyre.SetFlow(gyre.DOUBLE_GYRE)
    gyre.SetDimensions(257, 129, 1)
    ftle = cudaflow.vtkCudaFTLE()
    ftle.SetInputConnection(gyre.GetOutputPort())
    ftle.SetSamplingDimensions(w.side(2048), w.side(1024), 1)
    ftle.SetIntegrationTime(15)
    ftle.SetTimeStep(15 / 300)

    def prepare(_run: int) -> Callable[[Any], None]:
        ftle.Modified()
        return partial(checks.check_ftle, checks.double_gyre, 15, 5e-3)

    return measure(ftle, FAST, prepare, 7)


def in_paraview(defaults: bool) -> w.Result:
    """From moving the seeds to having the information that ParaView's panels show."""
    from paraview import simple

    simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))
    flow = simple.AnalyticFlow(Dimensions=[w.side(256)] * 3, Device=FAST)
    flow.UpdatePipeline()
    tracer = simple.GPUStreamTracer(Input=flow, SeedType="Point Cloud", Device=FAST)
    tracer.SeedType.NumberOfPoints = w.count(10_000)
    if not defaults:
        tracer.IntegratorType, tracer.IntegrationDirection = "Runge-Kutta 4", "FORWARD"
        tracer.InitialStepLength, tracer.MaximumSteps = 0.15, 1000
        tracer.MaximumStreamlineLength, tracer.ComputeVorticity = 1e9, 0

    def move_seeds(run: int) -> None:
        tracer.SeedType.Center, tracer.SeedType.Radius = w.seed_ball(run)
        tracer.UpdatePipeline()
        assert tracer.GetDataInformation().GetNumberOfCells() > 0

    times, phases = [], []
    for run in range(7):
        times.append(w.milliseconds(partial(move_seeds, run)))
        output = tracer.GetClientSideObject().GetOutputDataObject(0)
        phases.append(phases_of(output))
        checks.check_samples(values_of(w.side(256)), output, "Velocity")
    result = describe(output, times, phases)
    simple.Delete(tracer)
    simple.Delete(flow)
    return result


def analysis(name: str) -> w.Result:
    algorithm, prepare = ANALYSES[name]()
    # Auto keeps these two on the CPU.
    return measure(
        algorithm, AUTO if name in ("stream surface", "evenly spaced") else FAST, prepare, 4
    )


USUAL, LARGE = w.side(256), w.side(640)
w.serve(
    {
        "few lines": partial(lines, AUTO, 10, 32, w.SMALL_RUNS),
        "small resample": partial(resample, AUTO, 20, 32, w.SMALL_RUNS),
        "small probe": partial(probe, AUTO, 1000, 32, w.SMALL_RUNS),
        "first update": partial(lines, AUTO, w.count(10_000), USUAL, 1),
        "first update on the GPU": partial(lines, FAST, w.count(10_000), USUAL, 1),
        "lines": partial(lines, FAST, w.count(10_000), USUAL),
        "many lines": partial(lines, FAST, w.count(100_000), USUAL),
        "lines in blocks": partial(lines, FAST, w.count(10_000), USUAL, in_blocks=True),
        "end points": partial(end_points, single=False),
        "end points in single": partial(end_points, single=True),
        "resample": partial(resample, FAST, w.side(512), USUAL),
        "probe": partial(probe, FAST, w.count(10_000_000), USUAL),
        "projection": partial(projection, USUAL),
        "vessels": vessels,
        "decomposition": decomposition,
        "denoise": lambda: solve(cudaflow.vtkCudaDenoiseFlow(), checks.check_denoised, USUAL, 4),
        "pressure": lambda: solve(
            cudaflow.vtkCudaPressure(), checks.check_pressure, USUAL, noise=0
        ),
        "smoke": smoke,
        "paged lines": partial(paged, partial(lines, FAST, w.count(100_000), USUAL)),
        "paged resample": partial(paged, partial(resample, FAST, w.side(512), USUAL, 5)),
        "paged probe": partial(paged, partial(probe, FAST, w.count(10_000_000), USUAL)),
        "pathlines": partial(pathlines, upload=False),
        "pathlines with upload": partial(pathlines, upload=True),
        "ftle": ftle_of_field,
        "gyre ftle": ftle_of_gyre,
        "ball": partial(in_paraview, defaults=False),
        "ball with defaults": partial(in_paraview, defaults=True),
        "lines on the CPU": partial(lines, CPU, w.count(10_000), USUAL),
        "resample on the CPU": partial(resample, CPU, w.side(512), USUAL, 5),
        "probe on the CPU": partial(probe, CPU, w.count(10_000_000), USUAL),
        "ten times the lines": partial(lines, FAST, w.count(1_000_000), USUAL, 5),
        "lines in a large field": partial(lines, FAST, w.count(100_000), LARGE, 5),
        "large projection": partial(projection, LARGE, 5),
        **{name: partial(analysis, name) for name in ANALYSES},
        **{name: row for kind in CELLS_A_SIDE for name, row in on_mesh(kind).items()},
    },
    lambda: ", ".join(sorted(devices)),
)
