# Language settings, and CUDA if it can be had. Sets CUDAFLOW_WITH_CUDA.

if (NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif ()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")
if (CUDAFLOW_WARNINGS_AS_ERRORS)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif ()

if (CUDAFLOW_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  if (CUDAFLOW_SANITIZE STREQUAL "QUICK") # these take two thirds of the compiler's time
    list(APPEND sanitizers -fno-sanitize-address-use-after-scope
      -fno-sanitize=null,alignment,vptr,pointer-overflow,object-size)
  endif ()
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers}>")
  add_link_options(${sanitizers})
  # With sanitizers GCC 14 sees unset values inside std::optional. Other builds keep the warning.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>")
endif ()

# With CUDAFLOW_UNITY, compiles a target's C++ files a folder at a time: most of the time goes on the
# headers that they share.
function (cudaflow_build_by_folder target)
  if (NOT CUDAFLOW_UNITY)
    return ()
  endif ()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included file for a header, where unnamed namespaces would be a mistake.
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cxx$")
  list(FILTER sources EXCLUDE REGEX "Implementation[.]cxx$") # ParaView writes these, and they clash
  # The first stays apart: Utilities/lint looks up its flags in compile_commands.json.
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  list(SORT sources)
  list(POP_FRONT sources)
  foreach (source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${target}${group}")
  endforeach ()
endfunction ()

set(CUDAFLOW_WITH_CUDA OFF)
if (CUDAFLOW_CUDA STREQUAL "AUTO")
  if (NOT CMAKE_CUDA_COMPILER)
    unset(CMAKE_CUDA_COMPILER CACHE) # look again: nvcc may have been installed since
  endif ()
  include(CheckLanguage)
  check_language(CUDA)
  if (CMAKE_CUDA_COMPILER)
    set(CUDAFLOW_WITH_CUDA ON)
  endif ()
elseif (CUDAFLOW_CUDA)
  set(CUDAFLOW_WITH_CUDA ON)
endif ()

if (NOT CUDAFLOW_WITH_CUDA)
  message(NOTICE "CudaFlow: building without CUDA. The filters will run on the CPU only.")
  return ()
endif ()

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static) # so that users need only the driver
set(architectures_given "${CMAKE_CUDA_ARCHITECTURES}$ENV{CUDAARCHS}")
enable_language(CUDA)
if (CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.0)
  message(FATAL_ERROR "CudaFlow needs nvcc 12 or newer, but ${CMAKE_CUDA_COMPILER} is "
    "${CMAKE_CUDA_COMPILER_VERSION}. Set CMAKE_CUDA_COMPILER, or CUDAFLOW_CUDA=OFF.")
endif ()
if (NOT architectures_given)
  # Machine code serves later cards of its own generation; the last entry's PTX serves the rest.
  set(architectures 60-real 70-real 80-real 90)
  if (CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13.0)
    set(architectures 75-real 80-real 90)
  endif ()
  if (CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND architectures 100-real 120-real)
  endif ()
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "CUDA architectures" FORCE)
endif ()
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets>")
message(STATUS "CudaFlow: building for CUDA architectures ${CMAKE_CUDA_ARCHITECTURES}")
