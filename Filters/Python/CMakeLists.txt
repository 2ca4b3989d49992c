# The package `cudaflow`, beside the plugin: the filters as plain VTK classes.

set(CMAKE_INSTALL_RPATH "$ORIGIN/..")
vtk_module_wrap_python(
  MODULES CudaFlow::Filters
  PYTHON_PACKAGE cudaflow
  MODULE_DESTINATION "${CUDAFLOW_PLUGIN_SUBDIR}"
  INSTALL_HEADERS OFF)

configure_file(cudaflow/__init__.py "${CUDAFLOW_PLUGIN_DIR}/cudaflow/__init__.py" COPYONLY)
install(FILES cudaflow/__init__.py DESTINATION "${CUDAFLOW_PLUGIN_SUBDIR}/cudaflow")
