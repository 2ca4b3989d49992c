"""Saves the frames of a film that loops, of particles in the double gyre.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/flow.py [PICTURE]
"""

import sys

from paraview import simple

FRAMES = 40
gyre = simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[129, 65, 1])
gyre.UpdatePipeline()
print(f"speeds of up to {gyre.PointData['Velocity'].GetRange(-1)[1]:.2f}")

if len(sys.argv) > 1:
    view = simple.CreateRenderView(ViewSize=[560, 280], OrientationAxesVisibility=0)
    view.UseColorPaletteForBackground, view.Background = 0, [0.05, 0.06, 0.1]
    display = simple.Show(gyre, view, Representation="Flow", LineWidth=1.5)
    display.FlowParticles, display.FlowSpeed = 1500, 0
    simple.ColorBy(display, ("POINTS", "Velocity", "Magnitude"))
    simple.Render(view)
    view.CameraParallelProjection, view.CameraParallelScale = 1, 0.5

    phase = simple.GetAnimationTrack("FlowPhase", proxy=display)
    phase.KeyFrames = [
        simple.CompositeKeyFrame(KeyTime=time, KeyValues=[time * (1 - 1 / FRAMES)])
        for time in (0, 1)
    ]
    scene = simple.GetAnimationScene()
    simple.GetTimeTrack().Enabled = 0
    scene.PlayMode, scene.NumberOfFrames = "Sequence", FRAMES
    simple.SaveAnimation(sys.argv[1], view)
