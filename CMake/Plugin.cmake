# Builds Filters/ and Plugin/ into lib/plugins/CudaFlow.

find_package(ParaView REQUIRED)
if (ParaView_VERSION VERSION_LESS 5.11)
  message(FATAL_ERROR "CudaFlow needs ParaView 5.11 or newer, but ${ParaView_DIR} holds "
    "${ParaView_VERSION}. Point ParaView_DIR at another one.")
endif ()

include(CMakeDependentOption)
cmake_dependent_option(CUDAFLOW_QT "Build the toolbar and the panels' widgets; a server needs neither"
  ON PARAVIEW_USE_QT OFF)

set(BUILD_SHARED_LIBS ON) # or ParaView quietly makes a static plugin
set(CUDAFLOW_PLUGIN_SUBDIR lib/plugins/CudaFlow)
set(CUDAFLOW_PLUGIN_DIR "${PROJECT_BINARY_DIR}/${CUDAFLOW_PLUGIN_SUBDIR}")

include(Filters/Generate.cmake)
paraview_plugin_scan(
  PLUGIN_FILES "${PROJECT_SOURCE_DIR}/paraview.plugin"
  PROVIDES_PLUGINS plugins
  ENABLE_BY_DEFAULT ON
  HIDE_PLUGINS_FROM_CACHE ON)
if (NOT plugins)
  message(FATAL_ERROR "This ParaView lacks a VTK module that paraview.plugin asks for.")
endif ()
# ParaView adds the folder of paraview.plugin as a subdirectory, which the root cannot be.
set_property(GLOBAL PROPERTY _paraview_plugin_CudaFlow_file "${PROJECT_SOURCE_DIR}/Plugin/paraview.plugin")
paraview_plugin_build(
  PLUGINS ${plugins}
  LIBRARY_DESTINATION lib
  LIBRARY_SUBDIRECTORY plugins
  INSTALL_HEADERS OFF)

if (PARAVIEW_USE_PYTHON)
  add_subdirectory(Filters/Python)
endif ()
foreach (wrappers IN ITEMS vtkCudaFlowFiltersCS vtkCudaFlowFiltersPython)
  if (TARGET ${wrappers})
    target_compile_options(${wrappers} PRIVATE -w) # VTK writes them, and they warn with Python 3.13
    set_target_properties(${wrappers} PROPERTIES
      UNITY_BUILD "${CUDAFLOW_UNITY}" UNITY_BUILD_BATCH_SIZE 0)
  endif ()
endforeach ()
foreach (program IN ITEMS paraview pvpython) # for the scripts in Utilities/
  if (TARGET "ParaView::${program}")
    get_target_property(location "ParaView::${program}" LOCATION)
    file(WRITE "${PROJECT_BINARY_DIR}/${program}-path.txt" "${location}\n")
  endif ()
endforeach ()
