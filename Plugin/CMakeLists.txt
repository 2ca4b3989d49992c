if (CUDAFLOW_QT)
  include(Qt/Qt.cmake)
endif ()

# ParaView has a representation for each kind of data, and Flow extends them all.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  Representations/FlowExtension.xml.in Representations/Rasterizers.xml.in)
file(READ Representations/Rasterizers.xml.in rasterizers)
file(READ Representations/FlowExtension.xml.in template)
foreach (kind IN ITEMS Geometry UniformGrid StructuredGrid UnstructuredGrid AMR HyperTreeGrid)
  string(CONFIGURE "${template}" extension @ONLY)
  string(APPEND flow_extensions "${extension}")
endforeach ()
configure_file(Representations/Representations.xml.in Representations.xml @ONLY)

paraview_add_plugin(CudaFlow
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES CudaFlow::Filters CudaFlow::Representations CudaFlow::ServerManager
  MODULE_FILES "${PROJECT_SOURCE_DIR}/Filters/vtk.module"
    "${CMAKE_CURRENT_SOURCE_DIR}/Representations/vtk.module" "${CMAKE_CURRENT_SOURCE_DIR}/ServerManager/vtk.module"
  SERVER_MANAGER_XML ${CUDAFLOW_FILTER_XML} Settings.xml "${CMAKE_CURRENT_BINARY_DIR}/Representations.xml"
  ${qt_options})

if (CUDAFLOW_QT)
  target_include_directories(CudaFlow PRIVATE Qt)
  target_link_libraries(CudaFlow PRIVATE ParaView::pqApplicationComponents) # brings Qt 5 or 6
endif ()
cudaflow_build_by_folder(CudaFlow)
