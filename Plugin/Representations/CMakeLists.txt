vtk_module_add_module(CudaFlow::Representations
  CLASSES vtkCudaFlowRepresentation vtkCudaLinesRepresentation
  SOURCES FlowLines.cxx LineActor.cxx LineMapper.cxx LineVertices.cxx)
cudaflow_build_by_folder(Representations)
