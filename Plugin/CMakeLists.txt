include(Xml/Assemble.cmake)
cudaflow_assemble_xml(xml_files
  AnalyticFlow
  DivergenceFreeProjection
  ResampleToImage
  ResampleWithDataset
  Settings
  StreamTracer)

paraview_add_plugin(CudaFlow
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES CudaFlow::Filters
  MODULE_FILES "${PROJECT_SOURCE_DIR}/Filters/vtk.module"
  SERVER_MANAGER_XML ${xml_files})
