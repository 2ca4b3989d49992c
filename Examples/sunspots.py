"""Draws the squashing factor of a dipole's field, under a few of its lines.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/sunspots.py [PICTURE]
"""

import sys

from paraview import simple

field = simple.AnalyticFlow(Flow="Dipole")
ground = simple.Plane(Origin=[-1, -1, 0], Point1=[1, -1, 0], Point2=[-1, 1, 0])
ground.XResolution = ground.YResolution = 199
feet = simple.GPUFieldLineMap(Input=field, SeedSource=ground)
feet.UpdatePipeline()
print(f"squashing factor from {feet.PointData['SquashingFactor'].GetRange()[0]:.1f} on")

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[700, 440], OrientationAxesVisibility=0)
    simple.Show(feet, view, Ambient=1, Diffuse=0)
    colours = simple.GetColorTransferFunction("SquashingFactor")
    colours.AutomaticRescaleRangeMode = "Never"
    colours.RescaleTransferFunction(2, 5)
    lines = simple.GPUStreamTracer(Input=field, MaximumStreamlineLength=9)
    lines.SeedType.Point1, lines.SeedType.Point2 = [0.1, 0, 0], [0.45, 0, 0]
    lines.SeedType.Resolution = 8
    simple.ColorBy(simple.Show(lines, view, LineWidth=2), ("POINTS", None))
    simple.Render(view)
    view.CameraPosition, view.CameraFocalPoint, view.CameraViewUp = (
        [1, -3.2, 2],
        [0, 0, 0.1],
        [0, 0, 1],
    )
    simple.SaveScreenshot(sys.argv[1], view)
