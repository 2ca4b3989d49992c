# What is installed beside the plugin, and the archive of it all. Every path in it is relative.

file(WRITE "${CUDAFLOW_PLUGIN_DIR}/paraview-version.txt" "${ParaView_VERSION}\n")
install(FILES "${CUDAFLOW_PLUGIN_DIR}/paraview-version.txt" DESTINATION "${CUDAFLOW_PLUGIN_SUBDIR}")
install(PROGRAMS Python/cudaflow/_installer.py DESTINATION bin RENAME cudaflow-install)
install(FILES LICENSE README.md DESTINATION share/doc/CudaFlow)
install(DIRECTORY docs Examples DESTINATION share/doc/CudaFlow PATTERN __pycache__ EXCLUDE)

# For C++ programs. ParaView's own export of a plugin leaves its VTK modules out.
install(FILES Filters/vtkCudaAlgorithm.h Filters/vtkCudaFlowSettings.h ${CUDAFLOW_FILTER_HEADERS}
  "${CUDAFLOW_GENERATED}/vtkCudaProperties.h" "${CUDAFLOW_GENERATED}/vtkCudaFlowFiltersModule.h"
  DESTINATION include/CudaFlow)
include(CMakePackageConfigHelpers)
configure_file(CMake/CudaFlowConfig.cmake.in CMake/CudaFlowConfig.cmake @ONLY)
write_basic_package_version_file(CMake/CudaFlowConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  "${PROJECT_BINARY_DIR}/CMake/CudaFlowConfig.cmake"
  "${PROJECT_BINARY_DIR}/CMake/CudaFlowConfigVersion.cmake"
  DESTINATION lib/cmake/CudaFlow)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME
  "CudaFlow-${PROJECT_VERSION}-ParaView-${ParaView_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
include(CPack)
