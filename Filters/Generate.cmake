# Each of these has a declaration, <Name>.xml, and an implementation, <Name>.cxx. The toolbar has
# this order.
set(CUDAFLOW_FILTERS
  AnalyticFlow
  StreamTracer
  EvenlySpacedStreamlines
  StreamSurface
  PoincareMap
  FieldLineMap
  Pathlines
  FTLE
  AxisToTime
  ResampleToImage
  ResampleWithDataset
  DivergenceFreeProjection
  HelmholtzDecomposition
  DenoiseFlow
  Pressure
  FlowRate
  Advect
  Smoke
  PlaneSeeds
  RandomSeeds)

set(CUDAFLOW_GENERATED "${PROJECT_BINARY_DIR}/Filters")
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${Python3_EXECUTABLE}"
  "${CMAKE_CURRENT_LIST_DIR}/generate.py" "${CUDAFLOW_GENERATED}" ${CUDAFLOW_FILTERS})
file(GLOB_RECURSE declarations "${CMAKE_CURRENT_LIST_DIR}/*.xml" "${CMAKE_CURRENT_LIST_DIR}/generate.py")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})

list(TRANSFORM CUDAFLOW_FILTERS REPLACE ".+" "${CUDAFLOW_GENERATED}/vtkCuda\\0.h"
  OUTPUT_VARIABLE CUDAFLOW_FILTER_HEADERS)
list(TRANSFORM CUDAFLOW_FILTERS REPLACE ".+" "${CUDAFLOW_GENERATED}/\\0.xml"
  OUTPUT_VARIABLE CUDAFLOW_FILTER_XML)
