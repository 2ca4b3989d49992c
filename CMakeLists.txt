cmake_minimum_required(VERSION 3.24)
# ParaView's searches for HDF5 and MPI need C.
project(CudaFlow VERSION 0.1.0 LANGUAGES C CXX)

set(CUDAFLOW_CUDA AUTO CACHE STRING "Compile the GPU code: ON, OFF, or AUTO if nvcc is found")
set_property(CACHE CUDAFLOW_CUDA PROPERTY STRINGS AUTO ON OFF)
option(CUDAFLOW_BUILD_PLUGIN "Build the filters and the plugin, not only the core" ON)
option(CUDAFLOW_BUILD_TESTING "Build the tests and the benchmark" OFF)
option(CUDAFLOW_UNITY "Compile a folder at a time: quicker once, slower after each edit" OFF)
set(CUDAFLOW_SANITIZE OFF CACHE STRING "Compile the host code with ASan and UBSan: ON, QUICK or OFF")
option(CUDAFLOW_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

include(GNUInstallDirs)
include(CMake/Compilers.cmake)

add_subdirectory(CudaCore)
if (CUDAFLOW_BUILD_PLUGIN)
  include(CMake/Plugin.cmake)
  include(CMake/Install.cmake)
endif ()
if (CUDAFLOW_BUILD_TESTING)
  enable_testing()
  add_subdirectory(Testing)
endif ()
