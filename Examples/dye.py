"""Stirs a drop of dye with the double gyre, which changes with time.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/dye.py [PICTURE]
"""

import sys

from paraview import simple

TIME = 12
gyre = simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[301, 151, 1])
dye = simple.GPUAdvect(Input=gyre, SourceShape="Sphere", ContinuousSource=0, TimeStep=0.1)
dye.SourceCenter, dye.SourceRadius = [1, 0.6, 0], 0.3
dye.UpdatePipeline(TIME)
low, high = dye.PointData["Dye"].GetRange()
print(f"{len(dye.TimestepValues)} frames; dye from {low:.1f} to {high:.1f}")

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[800, 400], OrientationAxesVisibility=0)
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    scene.AnimationTime = TIME
    simple.Show(dye, view, Representation="Surface")
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = 1, 0.5
    simple.SaveScreenshot(sys.argv[1], view)
