# The wheel, which pip builds through scikit-build-core. It needs no ParaView: the filters are built
# against a VTK of their own, with compilers that make code for old systems.
cmake_minimum_required(VERSION 3.24)

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
set(tools "${root}/.tools/wheel")
set(conda_packages
  "gxx_impl_linux-64 12.*" "sysroot_linux-64 2.28.*" "cuda-nvcc-impl 12.9.*" cuda-nvtx-dev
  "libstdcxx 15.*" "nlohmann_json 3.*" "dlpack 1.*" "patchelf >=0.19" "pugixml 1.15.*"
  --alone "vtk-base ==9.3.1 *_216" libnetcdf)
string(SHA1 stamp "${conda_packages}")
if (NOT EXISTS "${tools}/${stamp}")
  message(NOTICE "CudaFlow: fetching compilers and VTK from conda-forge into ${tools}")
  execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND "${Python3_EXECUTABLE}" "${root}/Utilities/conda_create.py" "${tools}" ${conda_packages})
  file(TOUCH "${tools}/${stamp}")
endif ()
set(CMAKE_CXX_COMPILER "${tools}/bin/x86_64-conda-linux-gnu-g++")
set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
set(CMAKE_CUDA_COMPILER "${tools}/bin/nvcc")
project(CudaFlow LANGUAGES CXX)

set(CUDAFLOW_CUDA ON CACHE STRING "Compile the GPU code: ON or OFF")
set(CUDAFLOW_UNITY ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for Utilities/lint
include(../CMake/Compilers.cmake)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all>")
add_subdirectory(../CudaCore CudaCore)

include(../Filters/Generate.cmake)
set(generated "${PROJECT_BINARY_DIR}/Python")
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" "${generated}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generate.py ../Plugin/Settings.xml)
file(CONFIGURE OUTPUT "${CUDAFLOW_GENERATED}/vtkCudaFlowFiltersModule.h"
  CONTENT "#define VTKCUDAFLOWFILTERS_EXPORT\n")

file(GLOB sources CONFIGURE_DEPENDS Native/*.cxx
  "${root}/Filters/*.cxx" "${root}/Filters/Bridge/*.cxx" "${root}/Filters/Shared/*.cxx")
list(REMOVE_ITEM sources "${root}/Filters/Bridge/VtkModules.cxx") # Native has its own
add_library(cudaflow SHARED ${sources} "${CUDAFLOW_GENERATED}/vtkCudaFilters.cxx" "${generated}/Classes.cxx")
target_include_directories(cudaflow PRIVATE Native "${root}/Filters" "${CUDAFLOW_GENERATED}")
# VTK's CMake package would ask for all that any of its modules needs.
target_include_directories(cudaflow SYSTEM PRIVATE "${tools}/include" "${tools}/include/vtk-9.3")
target_link_directories(cudaflow PRIVATE "${tools}/lib")
target_link_libraries(cudaflow PRIVATE CudaCore
  vtkCommonExecutionModel-9.3 vtkCommonDataModel-9.3 vtkCommonMath-9.3 vtkCommonCore-9.3 vtksys-9.3)
target_link_options(cudaflow PRIVATE "LINKER:--no-undefined"
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Native/exports.map")
cudaflow_build_by_folder(cudaflow)

set(private "${PROJECT_BINARY_DIR}/private")
add_custom_command(OUTPUT "${private}/libcudaflow.so" DEPENDS cudaflow bundle.py
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/bundle.py" "$<TARGET_FILE:cudaflow>" "${tools}" "${private}")
add_custom_target(bundle ALL DEPENDS "${private}/libcudaflow.so")

install(DIRECTORY "${private}/" DESTINATION cudaflow/lib USE_SOURCE_PERMISSIONS)
install(FILES "${generated}/_declared.py" DESTINATION cudaflow)
install(FILES "${generated}/proxies.xml" DESTINATION cudaflow/plugin/resources)
install(DIRECTORY "${root}/Plugin/Qt/Icons/" DESTINATION cudaflow/plugin/resources)
