"""CudaFlow's filters as plain VTK classes."""

import vtkmodules.vtkCommonExecutionModel  # noqa: F401  (their base classes must be loaded first)

from .vtkCudaFlowFilters import *  # noqa: F403
