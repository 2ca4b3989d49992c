"""Lets a plume of smoke rise round a solid disc.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/smoke.py [PICTURE]
"""

import sys

from paraview import simple

TIME = 10
box = simple.Wavelet(WholeExtent=[-80, 80, -60, 60, 0, 0])  # give z an extent for a sphere
room = simple.Calculator(box, ResultArrayName="fluid", Function="mag(coords - iHat) > 7")
smoke = simple.GPUSmoke(Input=room, Mask="fluid", Buoyancy=8)
smoke.UpdatePipeline(TIME)
left = smoke.FieldData["CudaFlowStepDivergenceAfter"].GetRange()[1]
print(f"the most divergence left by a step is {'below' if left < 1e-6 else 'above'} 1e-6")

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[560, 420], OrientationAxesVisibility=0)
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    scene.AnimationTime = TIME
    simple.Show(smoke, view, Representation="Surface")
    simple.GetColorTransferFunction("Density").ApplyPreset("Inferno (matplotlib)", True)
    simple.Show(simple.Sphere(Center=[1, 0, 0], Radius=7, ThetaResolution=40), view)
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = 1, 60
    simple.SaveScreenshot(sys.argv[1], view)
