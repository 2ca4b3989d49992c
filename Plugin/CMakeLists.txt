if (CUDAFLOW_QT)
  include(Qt/Qt.cmake)
endif ()

paraview_add_plugin(CudaFlow
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES CudaFlow::Filters CudaFlow::ServerManager
  MODULE_FILES "${PROJECT_SOURCE_DIR}/Filters/vtk.module" "${CMAKE_CURRENT_SOURCE_DIR}/ServerManager/vtk.module"
  SERVER_MANAGER_XML ${CUDAFLOW_FILTER_XML} Settings.xml
  ${qt_options})

if (CUDAFLOW_QT)
  target_include_directories(CudaFlow PRIVATE Qt)
  target_link_libraries(CudaFlow PRIVATE ParaView::pqApplicationComponents) # brings Qt 5 or 6
endif ()
cudaflow_build_by_folder(CudaFlow)
