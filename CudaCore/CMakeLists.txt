add_library(CudaCore STATIC
  Runtime/Algorithms.cxx
  Runtime/Background.cxx
  Runtime/Buffer.cxx
  Runtime/Communicator.cxx
  Runtime/CpuExecutor.cxx
  Runtime/DeviceCache.cxx
  Runtime/DeviceChoice.cxx
  Runtime/FaultInjection.cxx
  Runtime/HostPool.cxx
  Runtime/Placement.cxx
  Runtime/Profile.cxx
  Runtime/Progress.cxx
  Runtime/ResidentArray.cxx
  Runtime/Settings.cxx
  Runtime/OperatingSystem.cxx
  Runtime/ThreadPool.cxx
  Mesh/ExplicitMesh.cxx
  Mesh/Grid.cxx
  Mesh/Mesh.cxx
  Mesh/MeshOutline.cxx
  Mesh/Metric.cxx
  Field/AnalyticFlow.cxx
  Field/ArrayWriter.cxx
  Field/Fingerprint.cxx
  Field/Ranges.cxx
  Field/ResidentField.cxx
  Partition/BlockSet.cxx
  Partition/Bricks.cxx
  Partition/PartitionedGrid.cxx
  Partition/Redistribution.cxx
  Partition/Tiling.cxx
  Sampling/DistributedProbe.cxx
  Sampling/Resample.cxx
  Sampling/Sample.cxx
  Sampling/SampleCells.cxx
  Sampling/SamplingRegion.cxx
  Particles/AdvanceAnywhere.cxx
  Particles/AdvanceForMaps.cxx
  Particles/AdvanceInCells.cxx
  Particles/AdvanceWithTrail.cxx
  Particles/Advector.cxx
  Particles/FlowSeries.cxx
  Particles/ParticleExchange.cxx
  Particles/ParticleSet.cxx
  Particles/ParticleTracer.cxx
  Particles/TraceOptions.cxx
  Particles/Trail.cxx
  Analyses/CellSeeds.cxx
  Analyses/CellWriter.cxx
  Analyses/ColumnTrail.cxx
  Analyses/Crossings.cxx
  Analyses/EvenlySpaced.cxx
  Analyses/FieldLineMap.cxx
  Analyses/FlowRate.cxx
  Analyses/Front.cxx
  Analyses/Ftle.cxx
  Analyses/HostLines.cxx
  Analyses/LineWriter.cxx
  Analyses/PagedLines.cxx
  Analyses/Pathlines.cxx
  Analyses/PoincareMap.cxx
  Analyses/Polylines.cxx
  Analyses/RotationalTransform.cxx
  Analyses/Seeds.cxx
  Analyses/StreamlineArrays.cxx
  Analyses/Streamlines.cxx
  Analyses/StreamSurface.cxx
  Analyses/SurfaceElements.cxx
  Analyses/TraceJob.cxx
  Solver/CompactStencil.cxx
  Solver/Decompose.cxx
  Solver/Denoise.cxx
  Solver/Denoiser.cxx
  Solver/Fluid.cxx
  Solver/LocalFluid.cxx
  Solver/Mercator.cxx
  Solver/Multigrid.cxx
  Solver/Pressure.cxx
  Solver/Project.cxx
  Solver/Projector.cxx
  Solver/SampleWindows.cxx
  Solver/Solver.cxx
  Solver/Spline.cxx
  Solver/Stencil.cxx
  Solver/Subdomain.cxx
  Transport/AdvectedField.cxx
  Transport/Advection.cxx
  Transport/SemiLagrangianAdvector.cxx
  Transport/Smoke.cxx
  Transport/SourceTerm.cxx
  Transport/TransportMesh.cxx
  Transport/TransportOptions.cxx
  Rendering/LineRasterizer.cxx)

# For the number of threads and the cores that users give in its variables.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
target_link_libraries(CudaCore PRIVATE OpenMP::OpenMP_CXX Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(CudaCore PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(CudaCore PUBLIC "CUDAFLOW_WITH_CUDA=$<BOOL:${CUDAFLOW_WITH_CUDA}>")
set_target_properties(CudaCore PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Neither flag changes a result, and NaN and infinity keep their meaning.
target_compile_options(CudaCore PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno;-fno-trapping-math>")
# GCC warns that wide vectors are passed differently with AVX, but none of ours crosses a call.
target_compile_options(CudaCore PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:-Wno-psabi>")

# No fused multiply-add where a particle starts or steps: see Particles/StreamlineStepper.h. Nor in
# Sample.cxx, whose rows and single points must round alike.
set_source_files_properties(Sampling/Sample.cxx Sampling/SampleCells.cxx
  Particles/AdvanceAnywhere.cxx Particles/AdvanceForMaps.cxx Particles/AdvanceInCells.cxx
  Particles/AdvanceWithTrail.cxx
  PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
set_source_files_properties(Sampling/SampleCells.cu Particles/AdvanceAnywhere.cu
  Particles/AdvanceForMaps.cu Particles/AdvanceInCells.cu Particles/AdvanceWithTrail.cu
  PROPERTIES COMPILE_OPTIONS -fmad=false)

if (CUDAFLOW_WITH_CUDA)
  target_sources(CudaCore PRIVATE
    Runtime/Cuda/Algorithms.cu
    Runtime/Cuda/CudaGpu.cxx
    Runtime/Cuda/OpenGpu.cxx
    Runtime/Cuda/ScopedDevice.cxx
    Runtime/Cuda/StagingRing.cxx
    Mesh/Kernels.cu
    Field/Kernels.cu
    Partition/Kernels.cu
    Sampling/Kernels.cu
    Sampling/SampleCells.cu
    Particles/AdvanceAnywhere.cu
    Particles/AdvanceForMaps.cu
    Particles/AdvanceInCells.cu
    Particles/AdvanceWithTrail.cu
    Particles/Kernels.cu
    Analyses/Kernels.cu
    Solver/Kernels.cu
    Transport/Kernels.cu
    Rendering/Kernels.cu)
  target_include_directories(CudaCore SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_compile_options(CudaCore PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")
else ()
  target_sources(CudaCore PRIVATE Runtime/NoGpu.cxx)
endif ()
cudaflow_build_by_folder(CudaCore)
