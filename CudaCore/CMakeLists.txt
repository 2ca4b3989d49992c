add_library(CudaCore STATIC
  Runtime/Background.cxx
  Runtime/Buffer.cxx
  Runtime/Context.cxx
  Runtime/CpuExecutor.cxx
  Runtime/DeviceCache.cxx
  Runtime/DeviceChoice.cxx
  Runtime/FaultInjection.cxx
  Runtime/HostPool.cxx
  Runtime/Placement.cxx
  Runtime/Settings.cxx
  Runtime/Sort.cxx
  Runtime/SystemLimits.cxx
  Runtime/Team.cxx
  Runtime/ThreadPool.cxx
  Field/AnalyticFlow.cxx
  Field/ArrayWriter.cxx
  Field/Fingerprint.cxx
  Field/Grid.cxx
  Field/Ranges.cxx
  Field/Resident.cxx
  Field/ResidentGrid.cxx
  Blocks/BlockSet.cxx
  Blocks/Bricks.cxx
  Blocks/Tiling.cxx
  Blocks/Transfer.cxx
  Sampling/FieldSampler.cxx
  Sampling/Inquiry.cxx
  Sampling/InterpolationLaunch.cxx
  Sampling/Resample.cxx
  Sampling/ResampleInBricks.cxx
  Tracing/ActiveList.cxx
  Tracing/Advance.cxx
  Tracing/AdvanceInterpolated.cxx
  Tracing/BrickCourse.cxx
  Tracing/DeviceCourse.cxx
  Tracing/LineSamples.cxx
  Tracing/PointWriter.cxx
  Tracing/PolylineWriter.cxx
  Tracing/Relay.cxx
  Tracing/Seeds.cxx
  Tracing/Trace.cxx
  Tracing/TraceOptions.cxx
  Tracing/WholeLines.cxx
  Unsteady/Advect.cxx
  Unsteady/AdvectAcrossRanks.cxx
  Unsteady/FlowSeries.cxx
  Unsteady/Ftle.cxx
  Unsteady/Logbook.cxx
  Unsteady/PathAssembly.cxx
  Unsteady/Pathlines.cxx
  Unsteady/Swarm.cxx
  Projection/Decompose.cxx
  Projection/Fluid.cxx
  Projection/Multigrid.cxx
  Projection/NodeShare.cxx
  Projection/Project.cxx
  Projection/Projector.cxx
  Projection/SharedFluid.cxx
  Projection/Solver.cxx
  Projection/Stencil.cxx
  Transport/Advection.cxx
  Transport/Carrier.cxx
  Transport/NodeSpace.cxx
  Transport/Smoke.cxx
  Transport/TransportOptions.cxx)

# For the number of threads and the cores that users give in its variables.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
target_link_libraries(CudaCore PRIVATE OpenMP::OpenMP_CXX Threads::Threads)
target_include_directories(CudaCore PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(CudaCore PUBLIC "CUDAFLOW_WITH_CUDA=$<BOOL:${CUDAFLOW_WITH_CUDA}>")
set_target_properties(CudaCore PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Neither flag changes a result, and NaN and infinity keep their meaning.
target_compile_options(CudaCore PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno;-fno-trapping-math>")
# GCC warns that wide vectors are passed differently with AVX, but none of ours crosses a call.
target_compile_options(CudaCore PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:-Wno-psabi>")

# No fused multiply-add in the tracer's steps: see Tracing/Stepper.h.
set_source_files_properties(Tracing/Advance.cxx Tracing/AdvanceInterpolated.cxx Unsteady/Advect.cxx
  PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
set_source_files_properties(Tracing/AdvanceKernels.cu Unsteady/Kernels.cu
  PROPERTIES COMPILE_OPTIONS -fmad=false)

if (CUDAFLOW_WITH_CUDA)
  target_sources(CudaCore PRIVATE
    Runtime/Cuda/CudaGpu.cxx
    Runtime/Cuda/OpenGpu.cxx
    Runtime/Cuda/ScopedDevice.cxx
    Runtime/Cuda/Sort.cu
    Runtime/Cuda/StagingRing.cxx
    Field/Kernels.cu
    Blocks/Kernels.cu
    Sampling/InterpolateKernels.cu
    Sampling/Kernels.cu
    Tracing/AdvanceKernels.cu
    Tracing/Kernels.cu
    Unsteady/Kernels.cu
    Projection/Kernels.cu
    Transport/Kernels.cu)
  target_include_directories(CudaCore SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_link_libraries(CudaCore PRIVATE ${CMAKE_DL_LIBS})
  target_compile_options(CudaCore PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")
else ()
  target_sources(CudaCore PRIVATE Runtime/NoGpu.cxx)
endif ()
cudaflow_build_by_folder(CudaCore)
