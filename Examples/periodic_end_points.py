"""Follows many particles through a periodic flow for a fixed time, keeping only where they end.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/periodic_end_points.py
"""

from math import pi

from paraview import simple

flow = simple.AnalyticFlow(Flow="ABC")
seeds = simple.PointSource(Center=[pi, pi, pi], Radius=1, NumberOfPoints=10_000)

ends = simple.GPUStreamTracerWithCustomSource(Input=flow, SeedSource=seeds, EndPointsOnly=1)
ends.BoundaryX = ends.BoundaryY = ends.BoundaryZ = "Periodic With Repeated End"
ends.IntegrationDirection, ends.IntegratorType = "FORWARD", "Runge-Kutta 4"
ends.IntegrationStepUnit, ends.InitialStepLength = "Time", 0.02
ends.MaximumSteps = 249  # N allows N + 1 steps
ends.MaximumStreamlineLength = 1e9
ends.WrapPeriodicLines = 0  # keep how far each has come, not its place in the box
ends.UpdatePipeline()

earliest, latest = ends.PointData["IntegrationTime"].GetRange()
print(
    f"{ends.GetDataInformation().GetNumberOfPoints()} particles, times {earliest:g} to {latest:g}"
)
