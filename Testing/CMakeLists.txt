add_subdirectory(Core)
if (NOT CUDAFLOW_BUILD_PLUGIN)
  return ()
endif ()
if (NOT TARGET ParaView::pvpython)
  message(FATAL_ERROR "The tests need pvpython, and this ParaView was built without Python.")
endif ()

if (CUDAFLOW_QT)
  add_subdirectory(Gui)
endif ()

find_package(GTest REQUIRED)
add_executable(FilterTests Filters/ThreadsTest.cxx)
target_link_libraries(FilterTests PRIVATE CudaFlow::Filters GTest::gtest_main)
gtest_discover_tests(FilterTests TEST_PREFIX "Filters." NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST)

set(python_environment
  "PYTHONPATH=${CUDAFLOW_PLUGIN_DIR}:$ENV{PYTHONPATH}"
  "CUDAFLOW_PLUGIN=$<TARGET_FILE:CudaFlow>"
  "CUDAFLOW_PVPYTHON=$<TARGET_FILE:ParaView::pvpython>")
if (CUDAFLOW_QT)
  list(APPEND python_environment CUDAFLOW_WITH_QT=1)
endif ()
if (CUDAFLOW_SANITIZE)
  # pvpython has no sanitizer of its own, and leaks on purpose at exit.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libasan.so
    OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND python_environment "LD_PRELOAD=${asan}" ASAN_OPTIONS=detect_leaks=0)
endif ()

# One ctest test for each pytest file.
file(GLOB python_tests CONFIGURE_DEPENDS Filters/test_*.py ParaView/test_*.py)
set(timeout 600)
if (CUDAFLOW_SANITIZE)
  set(timeout 3600)
endif ()
foreach (file IN LISTS python_tests)
  string(REGEX REPLACE ".*/([A-Za-z]+)/test_(.*)\\.py" "\\1.\\2" name "${file}")
  add_test(NAME "${name}"
    COMMAND ParaView::pvpython --dr "${CMAKE_CURRENT_SOURCE_DIR}/run_pytest.py" "${file}")
  set_tests_properties("${name}" PROPERTIES TIMEOUT ${timeout} ENVIRONMENT "${python_environment}")
endforeach ()
set_tests_properties(ParaView.ranks ParaView.scripts PROPERTIES COST 200) # the longest start first
set_tests_properties(ParaView.ranks PROPERTIES PROCESSORS 2) # ranks crawl on busy cores
