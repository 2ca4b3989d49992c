"""Saves pictures of the representations: scenes.py FOLDER RASTERIZER [the port of a server]

The camera looks down at [0, 2] x [-0.5, 1.5], with 200 pixels to a unit and a black background.
"""

import sys
import time
from pathlib import Path

from paraview import simple

FOLDER, RASTERIZER = Path(sys.argv[1]), sys.argv[2]
if sys.argv[3:]:
    simple.Connect("localhost", int(sys.argv[3]))
view = simple.CreateRenderView(ViewSize=[400, 400], OrientationAxesVisibility=0, UseFXAA=0)
view.UseColorPaletteForBackground, view.Background, view.RemoteRenderThreshold = 0, [0] * 3, 0
simple.Render()
view.CameraParallelProjection, view.CameraParallelScale = 1, 1
view.CameraPosition, view.CameraFocalPoint, view.CameraViewUp = [1, 0.5, 5], [1, 0.5, 0], [0, 1, 0]
UNLIT = {"Ambient": 1, "Diffuse": 0}


def save(name):
    simple.SaveScreenshot(str(FOLDER / f"{name}.png"), view)


def save_both(name, display):
    for kind in "Surface", "GPU Lines":
        display.Representation = kind
        save(f"{name}, {kind}")


def square(x, z):
    plane = simple.Plane(Origin=[x, 0, z], Point1=[x + 0.5, 0, z], Point2=[x, 1, z])
    simple.Show(plane, AmbientColor=[0, 1, 0], **UNLIT)
    return plane


def lines_against_surface():
    gyre = simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[81, 41, 1])
    tracer = simple.GPUStreamTracer(Input=gyre, Device="GPU" if RASTERIZER == "CUDA" else "Auto")
    seeds = tracer.SeedType
    seeds.Point1, seeds.Point2, seeds.Resolution = [0.1, 0.5, 0], [1.8, 0.5, 0], 3
    display = simple.Show(tracer, HaloWidth=0, Rasterizer=RASTERIZER, **UNLIT)
    (FOLDER / "default.txt").write_text(str(display.Representation))
    simple.ColorBy(display, ("POINTS", "Velocity", "Magnitude"))
    simple.Render()  # after which the next lines leave their copy on the GPU
    seeds.Resolution = 7
    save_both("magnitude", display)
    simple.ColorBy(display, ("POINTS", "Velocity", "X"))
    save_both("component", display)
    simple.GetColorTransferFunction("Velocity").ApplyPreset("Jet")
    save_both("other map", display)
    velocity = simple.GetColorTransferFunction("Velocity")
    simple.GetOpacityTransferFunction("Velocity").Points = [-1, 0.3, 0.5, 0, 1, 0.3, 0.5, 0]
    velocity.EnableOpacityMapping = 1
    save_both("mapped opacity", display)
    velocity.EnableOpacityMapping = 0
    velocity.RescaleTransferFunction(0.02, 0.2)
    velocity.UseBelowRangeColor = velocity.UseAboveRangeColor = 1
    velocity.BelowRangeColor, velocity.AboveRangeColor = [1, 1, 1], [1, 0, 1]
    display.InterpolateScalarsBeforeMapping = 0  # as GPU Lines does, which shows at these jumps
    save_both("out of range", display)
    velocity.UseBelowRangeColor = velocity.UseAboveRangeColor = 0
    simple.ColorBy(display, ("POINTS", "Velocity", "Magnitude"))
    velocity.RescaleTransferFunction(0.01, 0.4)
    velocity.MapControlPointsToLogSpace()
    velocity.UseLogScale = 1
    save_both("logarithms", display)
    velocity.UseLogScale, display.InterpolateScalarsBeforeMapping = 0, 1
    simple.ColorBy(display, ("CELLS", "SeedIds"))
    save_both("cells", display)
    display.ColorArrayName, display.AmbientColor, display.DiffuseColor = (
        [None, ""],
        *[[1, 0.5, 0]] * 2,
    )
    save_both("solid", display)
    display.Opacity = 0.5
    save_both("translucent", display)
    squares = square(0, 0.2), square(1.5, -0.2)
    save_both("translucent between solids", display)
    display.Opacity = 1
    save_both("between solids", display)
    for one in squares:
        simple.Hide(one)
    display.Scale, display.Orientation = [0.5, 1, 1], [20, 30, 10]
    view.CameraParallelProjection = 0
    save_both("moved", display)
    view.CameraParallelProjection = 1
    display.Scale, display.Orientation = [1, 1, 1], [0, 0, 0]
    simple.SelectSurfaceCells(Rectangle=[15, 195, 25, 205], View=view)
    selected = simple.ExtractSelection(Input=tracer)
    selected.UpdatePipeline()
    (FOLDER / "selected.txt").write_text(str(selected.CellData["SeedIds"].GetRange()))
    simple.ClearSelection(tracer)
    tracer.EndPointsOnly = 1
    save_both("vertices", display)
    simple.Hide(tracer)


def special_colors():
    line = simple.Line(Point1=[0.01, 0.5, 0], Point2=[2, 0.5, 0], Resolution=200)
    values = simple.Calculator(Input=line, ResultArrayName="odd", ReplacementValue=float("nan"))
    values.Function = "6 * sqrt(coordsX - 0.4) - 4"  # NaN, then negative, and on past the range
    display = simple.Show(values, Representation="GPU Lines", LineWidth=9, **UNLIT)
    simple.ColorBy(display, ("POINTS", "odd"))
    colors = simple.GetColorTransferFunction("odd")
    colors.RescaleTransferFunction(0.1, 2)
    colors.UseLogScale = colors.UseBelowRangeColor = 1
    for opacity in 1, 0:
        for name, rasterizer in ("by OpenGL", "OpenGL"), ("as chosen", RASTERIZER):
            colors.NanOpacity, display.Rasterizer = opacity, rasterizer
            save(f"NaN opacity {opacity} {name}")
    simple.Hide(values)


def crossing_lines():
    back = simple.Line(Point1=[0, 0.5, 0], Point2=[2, 0.5, 0])
    front = simple.Line(Point1=[1, 0, 0.5], Point2=[1, 1, 0.5])
    for line in back, front:
        simple.Show(
            line, Representation="GPU Lines", LineWidth=6, HaloWidth=4, Rasterizer=RASTERIZER
        )
    save("far apart")
    front.Point1, front.Point2 = [1, 0, 0], [1, 1, 0]
    save("touching")
    front.Point1, front.Point2 = [1, 0, -2], [1, 1, 2]
    save("steep")
    simple.Hide(front)
    back.Point1, back.Point2, view.CameraParallelProjection = [1, 0.7, 0], [1.2, 0.7, 9], 0
    simple.SetDisplayProperties(back, LineWidth=1, HaloWidth=0, AmbientColor=[1, 0, 0], **UNLIT)
    save_both("past the eye", simple.GetDisplayProperties(back))
    view.CameraParallelProjection = 1
    simple.Hide(back)


def flow():
    nothing = simple.Clip(Input=simple.AnalyticFlow(Dimensions=[5] * 3), Invert=0)
    nothing.ClipType.Origin = [99, 0, 0]
    simple.Show(nothing, Representation="Flow")
    save("no particles")
    simple.Hide(nothing)
    box = simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[21, 11, 1])
    large = simple.Transform(Input=box)
    large.Transform.Scale = [1000] * 3
    wind = simple.Calculator(Input=large, Function="-7 * iHat", ResultArrayName="wind")
    display = simple.Show(wind, Representation="Flow", FlowVectors=["POINTS", "wind"], **UNLIT)
    display.ColorArrayName, display.LineWidth, display.Scale = [None, ""], 2, [0.001] * 3
    display.FlowSpeed, display.FlowParticles, display.FlowRasterizer = 0, 1, "OpenGL"
    for phase in 0.4, 0.5:
        display.FlowPhase = phase
        save(f"particle at {phase}")
    display.LineWidth = 60
    save("wide particle by OpenGL")
    display.FlowRasterizer = RASTERIZER
    save("wide particle")
    display.LineWidth = 2
    display.FlowParticles = 2000
    save("particles")
    save("particles again")
    display.FlowSpeed = 1
    save("moving")
    time.sleep(0.5)
    save("moving again")
    simple.Hide(wind)
    display = simple.Show(box, Representation="Flow", FlowSpeed=0, FlowRasterizer=RASTERIZER)
    simple.ColorBy(display, ("POINTS", "Velocity", "Magnitude"))
    for name, view_time in ("gyre", 0), ("gyre later", 2.5), ("gyre again", 0):
        view.ViewTime = view_time
        save(name)
    simple.SaveState(str(FOLDER / "state.pvsm"))
    for source in list(simple.GetSources().values()):
        simple.Hide(source)
    simple.LoadState(str(FOLDER / "state.pvsm"))
    loaded = simple.GetRenderViews()[-1]
    loaded.UseFXAA = 0
    simple.SaveScreenshot(str(FOLDER / "gyre loaded.png"), loaded)


lines_against_surface()
special_colors()
crossing_lines()
flow()
