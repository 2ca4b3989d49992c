"""As checks.py, for what is not one filter: Replace, traces, state files, settings and Abort."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from paraview import servermanager, simple
from steps import AS_STOCK, FOLDER, TESTING, find, picture, points, share_changed, step


@step
def has_output(name):
    assert find(name).GetDataInformation().GetNumberOfPoints() > 0


@step
def is_remote():
    assert servermanager.ActiveConnection.IsRemote()


@step
def add_stock_scene():
    flow = find("AnalyticFlow1")
    mesh = simple.Tetrahedralize(Input=flow)
    image = simple.ResampleToImage(Input=mesh, SamplingDimensions=[30, 20, 25])
    image.UpdatePipeline()
    tracer = simple.StreamTracer(Input=image, registrationName="My lines", **AS_STOCK)
    tracer.Vectors = ["POINTS", "Velocity"]
    tracer.MaximumStreamlineLength, tracer.IntegrationDirection = 1, "FORWARD"
    tracer.SeedType.Point1, tracer.SeedType.Point2 = [2, 2, 2], [4, 3, 4]
    tracer.SeedType.Resolution = 9
    simple.Show(simple.Tube(Input=tracer, Radius=0.03))
    lines = simple.Show(tracer, LineWidth=20)
    simple.ColorBy(lines, ("POINTS", "Velocity", "X"))
    track = simple.GetAnimationTrack("MaximumPropagation", proxy=tracer)
    simple.Hide(flow)
    simple.ResetCamera()
    simple.SetActiveSource(image)
    BEFORE.update(tubes=points(find("Tube1")).copy(), picture=picture("before"), track=track)


BEFORE = {}


@step
def scene_is_made_by(image, tracer):
    lines = find("Tube1").Input
    assert lines == find("My lines")
    assert (lines.GetXMLName(), lines.Input) == (tracer, find(image))
    assert len(simple.GetSources()) == 5
    assert BEFORE["track"].AnimatedProxy == lines
    np.testing.assert_allclose(points(find("Tube1")), BEFORE["tubes"], atol=1e-3)
    simple.SetActiveSource(find("AnalyticFlow1"))
    assert share_changed(picture("after"), BEFORE["picture"]) < 0.001


def run_in_pvpython(script, probe):
    """What `probe` gives after the script, in a new process."""
    (FOLDER / "script.py").write_text(f"{script}\nimport numpy\nnumpy.save('probe', {probe})\n")
    pvpython = Path(os.readlink("/proc/self/exe")).with_name("pvpython")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_"))}
    subprocess.run([pvpython, "--dr", "script.py"], cwd=FOLDER, env=environment, check=True)
    return np.load(FOLDER / "probe.npy")


@step
def start_trace():
    from paraview import smtrace

    smtrace.start_trace()


@step
def trace_runs():
    from paraview import smtrace

    again = run_in_pvpython(
        smtrace.stop_trace() + "\nassert resampleToImage1Display.Input == gPUResampleToImage1",
        "paraview.servermanager.Fetch(FindSource('GPUStreamTracer1')).GetPoints().GetData()",
    )
    np.testing.assert_array_equal(again, points(find("GPUStreamTracer1")))


@step
def state_is_whole():
    sys.path[:0] = [str(TESTING), os.environ["PV_PLUGIN_PATH"]]
    from Compatibility import record

    sources = {name: source for (name, _), source in simple.GetSources().items()}
    record.check_results("0.1.0", record.results_of_scene(sources))


@step
def default_device_is_cpu():
    sys.path.insert(0, os.environ["PV_PLUGIN_PATH"])
    from cudaflow import vtkCudaFlowSettings

    assert (vtkCudaFlowSettings.GetDefaultDevice(), vtkCudaFlowSettings.GetCacheSize()) == (2, 64)


RUN = {}


@step
def click_along_the_status_bar_during_the_update():
    """The player waits for Apply, so another process has to move the real pointer."""
    tracer = find("GPUStreamTracer1")
    tracer.BoundaryX = tracer.BoundaryY = tracer.BoundaryZ = "Periodic With Repeated End"
    tracer.MaximumSteps, tracer.MaximumStreamlineLength, tracer.EndPointsOnly = 10**9, 1e6, 1
    sweep = """
        eval "$(xdotool search --onlyvisible --name '^ParaView' getwindowgeometry --shell)"
        for x in $(seq $((X + WIDTH - 20)) -12 $X); do
          xdotool mousemove $x $((Y + HEIGHT - 13)) click 1 sleep 0.1
        done"""

    def start_clicking(caller, _):
        if "clicks" not in RUN and time.monotonic() > RUN.setdefault("start", time.monotonic()) + 1:
            RUN["clicks"] = subprocess.Popen(["bash", "-c", sweep])

    def stop_clicking(*_):
        RUN["clicks"].kill()

    algorithm = tracer.GetClientSideObject()
    algorithm.AddObserver("ProgressEvent", start_clicking)
    algorithm.AddObserver("EndEvent", stop_clicking)


@step
def was_aborted():
    tracer = find("GPUStreamTracer1")
    assert tracer.GetDataInformation().GetNumberOfPoints() == 0
    tracer.MaximumSteps = 10
    tracer.UpdatePipeline()


@step
def last_run_counts_seeds(count):
    """As the panel has it, with no fresh question to the server."""
    text = find("GPUStreamTracer1").SMProxy.GetProperty("LastRun").GetElement(0)
    assert f"Seeds\t{count}\n" in text, text
