# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where CudaFlow is installed or unpacked>
cmake_minimum_required(VERSION 3.24)
project(TraceTornado LANGUAGES C CXX) # ParaView's searches need C

find_package(CudaFlow REQUIRED)
add_executable(trace_tornado trace_tornado.cxx)
target_link_libraries(trace_tornado PRIVATE CudaFlow::Filters)
