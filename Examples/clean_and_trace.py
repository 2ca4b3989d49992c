"""Makes a field divergence-free, resamples it and traces streamlines through it.

PV_PLUGIN_PATH=build/lib/plugins pvpython Examples/clean_and_trace.py [FILE [Auto|GPU|CPU]]
"""

import sys

from paraview import simple

device = sys.argv[2] if len(sys.argv) > 2 else "Auto"
if len(sys.argv) > 1:
    field = simple.OpenDataFile(sys.argv[1])
else:
    field = simple.AnalyticFlow(Flow="Tornado", Noise=0.05)

clean = simple.GPUDivergenceFreeProjection(Input=field, Device=device)
fine = simple.GPUResampleToImage(Input=clean, SamplingDimensions=[128, 128, 128], Device=device)

lines = simple.GPUStreamTracer(Input=fine, SeedType="Point Cloud", Device=device)
lines.SeedType.NumberOfPoints = 1000
lines.UpdatePipeline()

for name, step in ("projection", clean), ("resampling", fine), ("streamlines", lines):
    ran_on = step.GetFieldDataInformation()["CudaFlowDevice"].GetStringValue(0)
    print(f"{name}: {step.GetDataInformation().GetNumberOfPoints()} points, on {ran_on}")
