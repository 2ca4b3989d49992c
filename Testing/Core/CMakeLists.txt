find_package(GTest REQUIRED)

add_executable(CudaCoreTests
  CommunicatorTest.cxx
  GridTest.cxx
  InterpolationTest.cxx
  PartitionTest.cxx
  ProjectionTest.cxx
  RuntimeTest.cxx
  SamplingTest.cxx
  TracingTest.cxx
  TransportTest.cxx)
target_link_libraries(CudaCoreTests PRIVATE CudaCore GTest::gmock GTest::gtest_main)
target_compile_options(CudaCoreTests PRIVATE -O1) # halves the time to compile them
cudaflow_build_by_folder(CudaCoreTests)

include(GoogleTest)
gtest_discover_tests(CudaCoreTests TEST_PREFIX "Core." NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST)
