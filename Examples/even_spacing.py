"""Fills the double gyre with streamlines that keep their distance.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/even_spacing.py [PICTURE]
"""

import sys

from paraview import simple

gyre = simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[129, 65, 1])
lines = simple.GPUEvenlySpacedStreamlines(Input=gyre)
lines.UpdatePipeline()
print(f"the lines span {lines.GetDataInformation().GetBounds()[1]:.1f} along x")

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[800, 400], OrientationAxesVisibility=0)
    simple.ColorBy(simple.Show(lines, view, LineWidth=2), ("POINTS", "Velocity", "Magnitude"))
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = 1, 0.52
    simple.SaveScreenshot(sys.argv[1], view)
