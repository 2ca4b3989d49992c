"""Follows particles through the time steps of a flow: the double gyre, or your own series.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/pathlines.py [FILE]
"""

import sys

from paraview import simple

if len(sys.argv) > 1:
    flow = simple.OpenDataFile(sys.argv[1])
else:
    flow = simple.AnalyticFlow(Flow="Double Gyre")
flow.UpdatePipeline()

x0, x1, y0, y1, z0, z1 = flow.GetDataInformation().GetBounds()
middle = (y0 + y1) / 2, (z0 + z1) / 2
seeds = simple.Line(Resolution=49)
seeds.Point1, seeds.Point2 = (0.9 * x0 + 0.1 * x1, *middle), (0.1 * x0 + 0.9 * x1, *middle)

paths = simple.GPUPathlines(Input=flow, SeedSource=seeds)  # from the first step to the last
paths.UpdatePipeline()
oldest = paths.PointData["ParticleAge"].GetRange()[1]
print(f"{paths.GetDataInformation().GetNumberOfCells()} pathlines, up to an age of {oldest:g}")
