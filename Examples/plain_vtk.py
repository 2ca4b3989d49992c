"""Traces a NumPy array with the filters as plain VTK classes, with no ParaView running.

PYTHONPATH=build/lib/plugins/CudaFlow python3 Examples/plain_vtk.py
"""

import cudaflow
import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData

z, y, x = np.mgrid[0:1:11j, -1:1:21j, -1:1:21j]  # x varies fastest in VTK
helix = numpy_to_vtk(np.stack([-y, x, np.full_like(z, 0.2)], axis=-1).reshape(-1, 3), deep=True)
helix.SetName("velocity")

field = vtkImageData()
field.SetDimensions(21, 21, 11)
field.SetOrigin(-1, -1, 0)
field.SetSpacing(0.1, 0.1, 0.1)
field.GetPointData().SetVectors(helix)

seeds = cudaflow.vtkCudaPlaneSeeds()
seeds.SetInputData(field)
seeds.SetResolution(10, 10)

tracer = cudaflow.vtkCudaStreamTracer()
tracer.SetInputData(field)
tracer.SetSourceConnection(seeds.GetOutputPort())
tracer.SetIntegrationDirection(tracer.FORWARD)
tracer.SetMaximumPropagation(10)
tracer.Update()

lines = tracer.GetOutput()
times = vtk_to_numpy(lines.GetPointData().GetArray("IntegrationTime"))
print(f"{lines.GetNumberOfLines()} lines, the longest of which takes {times.max():.3f}")
