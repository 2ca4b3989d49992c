vtk_module_add_module(CudaFlow::Filters
  CLASSES
    vtkCudaAdvect
    vtkCudaAlgorithm
    vtkCudaAnalyticFlow
    vtkCudaDivergenceFreeProjection
    vtkCudaFlowSettings
    vtkCudaFTLE
    vtkCudaGridFilter
    vtkCudaHelmholtzDecomposition
    vtkCudaPathlines
    vtkCudaPlaneSeeds
    vtkCudaProjectingFilter
    vtkCudaRandomSeeds
    vtkCudaResampler
    vtkCudaResampleToImage
    vtkCudaResampleWithDataset
    vtkCudaSamplingFilter
    vtkCudaSeedSource
    vtkCudaSmoke
    vtkCudaStreamTracer
    vtkCudaTransportFilter
    vtkCudaUnsteadyFilter
  SOURCES
    Bridge/ArrayExport.cxx
    Bridge/ArrayImport.cxx
    Bridge/ArrayMonitor.cxx
    Bridge/Attributes.cxx
    Bridge/Blanking.cxx
    Bridge/BlockFit.cxx
    Bridge/BlockInfo.cxx
    Bridge/Failure.cxx
    Bridge/FillValues.cxx
    Bridge/Fluid.cxx
    Bridge/Geometry.cxx
    Bridge/GridOutput.cxx
    Bridge/LineExport.cxx
    Bridge/PartitionedDataset.cxx
    Bridge/NetCdfAttributes.cxx
    Bridge/PathExport.cxx
    Bridge/Ranks.cxx
    Bridge/Selection.cxx
    Bridge/TimeSteps.cxx)
vtk_module_link(CudaFlow::Filters PRIVATE CudaCore)
# Output arrays call back into this library for as long as they live, so it is never unloaded.
# Its copy of the CUDA runtime is hidden from any other in the process.
vtk_module_link_options(CudaFlow::Filters PRIVATE
  "LINKER:-z,nodelete" "LINKER:--exclude-libs,libcudart_static.a")
cudaflow_build_by_folder(Filters)
if (CUDAFLOW_SANITIZE STREQUAL "QUICK") # little time is spent in here, and optimising it takes minutes
  target_compile_options(Filters PRIVATE -O0)
endif ()
