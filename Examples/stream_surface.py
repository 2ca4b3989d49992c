"""Sweeps a surface from a line at the foot of a tornado.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/stream_surface.py [PICTURE]
"""

import sys

from paraview import simple

flow = simple.AnalyticFlow(Flow="Tornado")
curve = simple.Line(Point1=[0.8, 0, 0.1], Point2=[0.8, 0, 0.22])
surface = simple.GPUStreamSurface(Input=flow, SeedSource=curve, MaximumStreamlineLength=12)
surface.IntegrationDirection = "FORWARD"
surface.UpdatePipeline()
print(f"the surface rises to {surface.GetDataInformation().GetBounds()[5]:.1f}")

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[600, 560], OrientationAxesVisibility=0)
    shown = simple.Show(surface, view)
    simple.ColorBy(shown, ("POINTS", "SeedParameter"))
    simple.Render(view)
    view.CameraPosition, view.CameraFocalPoint, view.CameraViewUp = (
        [1, -4, 2.4],
        [0, 0, 0.9],
        [0, 0, 1],
    )
    simple.SaveScreenshot(sys.argv[1], view)
