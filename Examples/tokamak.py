"""Draws the Poincaré map of a tokamak, with its flux surfaces and two islands.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/tokamak.py [PICTURE]
"""

import sys

from paraview import simple

field = simple.AnalyticFlow(Flow="Tokamak", Dimensions=[129, 129, 49])
radius = simple.Line(Point1=[3.05, 0, 0], Point2=[3.9, 0, 0], Resolution=24)
section = simple.GPUPoincareMap(Input=field, SeedSource=radius, NumberOfCrossings=300)
section.Interpolation = "Cubic"
section.UpdatePipeline()
low, high = section.PointData["RotationalTransform"].GetRange()
print(f"rotational transform from {low:.2f} to {high:.2f}")

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[520, 520], OrientationAxesVisibility=0)
    simple.ColorBy(simple.Show(section, view, PointSize=2), ("POINTS", "RotationalTransform"))
    simple.Render(view)
    view.CameraPosition, view.CameraFocalPoint, view.CameraViewUp = [3, -9, 0], [3, 0, 0], [0, 0, 1]
    view.CameraParallelProjection, view.CameraParallelScale = 1, 1
    simple.SaveScreenshot(sys.argv[1], view)
