vtk_module_add_module(CudaFlow::Representations
  CLASSES vtkCudaFlowRepresentation vtkCudaLinesRepresentation
  SOURCES FlowLines.cxx LineActor.cxx LineMapper.cxx LineStyle.cxx LineVertices.cxx RasterMapper.cxx)
# The core is linked into the filters alone, so that there is one cache and one CUDA runtime.
vtk_module_include(CudaFlow::Representations PRIVATE "$<TARGET_PROPERTY:CudaCore,INTERFACE_INCLUDE_DIRECTORIES>")
vtk_module_definitions(CudaFlow::Representations PRIVATE "$<TARGET_PROPERTY:CudaCore,INTERFACE_COMPILE_DEFINITIONS>")
cudaflow_build_by_folder(Representations)
