"""Draws the double gyre's attracting ridges, and streaklines that are drawn out along them.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/double_gyre.py [PICTURE]
"""

import sys

from paraview import simple

TIME = 15
gyre = simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[129, 65, 1])

ridges = simple.GPUFTLE(Input=gyre, IntegrationTime=-TIME, SamplingDimensions=[400, 200, 1])
ridges.UpdatePipeline(TIME)
print(f"greatest FTLE: {ridges.PointData['FTLE'].GetRange()[1]:.1f}")

rake = simple.Line(Point1=[0.9, 0.85, 0], Point2=[1.1, 0.85, 0], Resolution=2)
smoke = simple.GPUPathlines(Input=gyre, SeedSource=rake, OutputType="Streaklines")
smoke.StartTime, smoke.ReleaseInterval = TIME - 7, 0.005
smoke.UpdatePipeline(TIME)
print(f"{smoke.GetDataInformation().GetNumberOfCells()} streaklines")

if len(sys.argv) > 1:
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    view = simple.CreateRenderView(ViewSize=[800, 400], OrientationAxesVisibility=0)
    scene.AnimationTime = TIME
    simple.Show(ridges, view, Representation="Surface")
    simple.Show(smoke, view, LineWidth=2, DiffuseColor=[1, 1, 0.3])
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = 1, 0.5
    simple.SaveScreenshot(sys.argv[1], view)
