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
  Runtime/Communicator.cxx
  Runtime/ThreadPool.cxx
  Field/AnalyticFlow.cxx
  Field/ArrayWriter.cxx
  Field/Fingerprint.cxx
  Mesh/Grid.cxx
  Field/Ranges.cxx
  Field/ResidentField.cxx
  Mesh/Mesh.cxx
  Partition/BlockSet.cxx
  Partition/Bricks.cxx
  Partition/Tiling.cxx
  Partition/Redistribution.cxx
  Sampling/FieldSampler.cxx
  Sampling/DistributedProbe.cxx
  Sampling/InterpolationLaunch.cxx
  Sampling/Resample.cxx
  Sampling/ResampleInBricks.cxx
  Particles/ParticleSet.cxx
  Analyses/Advance.cxx
  Analyses/AdvanceInterpolated.cxx
  Analyses/BrickCourse.cxx
  Analyses/DeviceCourse.cxx
  Analyses/LineSamples.cxx
  Analyses/PointWriter.cxx
  Analyses/PolylineWriter.cxx
  Particles/ParticleExchange.cxx
  Analyses/Seeds.cxx
  Analyses/Streamlines.cxx
  Particles/TraceOptions.cxx
  Analyses/Polylines.cxx
  Analyses/Advect.cxx
  Analyses/AdvectAcrossRanks.cxx
  Particles/FlowSeries.cxx
  Analyses/Ftle.cxx
  Analyses/Logbook.cxx
  Analyses/PathAssembly.cxx
  Analyses/Pathlines.cxx
  Particles/ParticleTracer.cxx
  Solver/Decompose.cxx
  Solver/Fluid.cxx
  Solver/Multigrid.cxx
  Solver/Subdomain.cxx
  Solver/Project.cxx
  Solver/Projector.cxx
  Solver/LocalFluid.cxx
  Solver/Solver.cxx
  Solver/Stencil.cxx
  Transport/Advection.cxx
  Transport/SemiLagrangianAdvector.cxx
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

# No fused multiply-add in the tracer's steps: see Particles/StreamlineStepper.h.
set_source_files_properties(Analyses/Advance.cxx Analyses/AdvanceInterpolated.cxx Analyses/Advect.cxx
  PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
set_source_files_properties(Particles/AdvanceKernels.cu Particles/Kernels.cu
  PROPERTIES COMPILE_OPTIONS -fmad=false)

if (CUDAFLOW_WITH_CUDA)
  target_sources(CudaCore PRIVATE
    Runtime/Cuda/CudaGpu.cxx
    Runtime/Cuda/OpenGpu.cxx
    Runtime/Cuda/ScopedDevice.cxx
    Runtime/Cuda/Sort.cu
    Runtime/Cuda/StagingRing.cxx
    Field/Kernels.cu
    Partition/Kernels.cu
    Sampling/InterpolateKernels.cu
    Sampling/Kernels.cu
    Particles/AdvanceKernels.cu
    Analyses/Kernels.cu
    Particles/Kernels.cu
    Solver/Kernels.cu
    Transport/Kernels.cu)
  target_include_directories(CudaCore SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_link_libraries(CudaCore PRIVATE ${CMAKE_DL_LIBS})
  target_compile_options(CudaCore PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")
else ()
  target_sources(CudaCore PRIVATE Runtime/NoGpu.cxx)
endif ()
cudaflow_build_by_folder(CudaCore)
