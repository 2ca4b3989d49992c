"""Fills the globe with evenly spaced lines of a wind that blows over both poles.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/globe.py [PICTURE]
"""

import sys

from paraview import simple

wind = simple.AnalyticFlow(Flow="Globe Rotation", Dimensions=[181, 91, 1], Tilt=70, Noise=0.1)
lines = simple.GPUEvenlySpacedStreamlines(Input=wind, SeparatingDistance=4)
lines.OutputCoordinates = "Cartesian"
lines.UpdatePipeline()
print(
    f"the lines reach {lines.GetDataInformation().GetBounds()[5] / 1e5:.0f}00 km above the equator"
)

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[520, 520], OrientationAxesVisibility=0)
    simple.Show(simple.Sphere(Radius=6.3e6, ThetaResolution=90, PhiResolution=90), view)
    simple.ColorBy(simple.Show(lines, view, LineWidth=2), ("POINTS", "Velocity", "Magnitude"))
    simple.Render(view)
    view.CameraPosition, view.CameraViewUp = [-1.2e7, -1.8e7, 1.5e7], [0, 0, 1]
    simple.SaveScreenshot(sys.argv[1], view)
