"""Splits a source, a vortex and a wind that have been added up, and draws the three parts.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/helmholtz.py [PICTURE]
"""

import sys

from paraview import simple

SOURCE = "exp(-((coordsX + 20)^2 + coordsY^2) / 200) * ((coordsX + 20)*iHat + coordsY*jHat)"
VORTEX = "exp(-((coordsX - 20)^2 + coordsY^2) / 200) * ((coordsX - 20)*jHat - coordsY*iHat)"
plane = simple.Wavelet(WholeExtent=[-64, 64, -64, 64, 0, 0])
flow = simple.Calculator(
    plane, ResultArrayName="Velocity", Function=f"{SOURCE} + {VORTEX} + 2*iHat"
)
parts = simple.GPUHelmholtzDecomposition(Input=flow, Vectors="Velocity")
parts.UpdatePipeline()
shares = simple.servermanager.Fetch(parts).GetFieldData().GetArray("CudaFlowEnergyShares")
NAMES = ["CurlFree", "DivergenceFree", "Harmonic"]
print(", ".join(f"{name} {shares.GetValue(i):.0%}" for i, name in enumerate(NAMES)))

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[1000, 280], OrientationAxesVisibility=0)
    for place, name in enumerate(["Velocity", *NAMES]):
        panel = simple.Calculator(parts, ResultArrayName="v", Function=name)
        panel = simple.Transform(panel)
        panel.Transform.Translate = [135 * place, 0, 0]
        simple.ColorBy(simple.Show(panel, view, Representation="Surface"), ("POINTS", "v"))
        arrows = simple.Glyph(panel, GlyphType="2D Glyph", OrientationArray="v", ScaleArray="v")
        arrows.GlyphMode, arrows.Stride, arrows.ScaleFactor = "Every Nth Point", 41, 2
        simple.ColorBy(simple.Show(arrows, view, Position=[0, 0, 1]), None)
        label = simple.Show(simple.Text(Text=name), view, WindowLocation="Any Location")
        label.Position, label.FontSize = [0.01 + place / 4, 0.91], 16
    simple.GetColorTransferFunction("v").RescaleTransferFunction(0, 8)
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = 1, 76
    simple.SaveScreenshot(sys.argv[1], view)
