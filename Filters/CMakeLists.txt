list(TRANSFORM CUDAFLOW_FILTERS APPEND .cxx OUTPUT_VARIABLE implementations)
file(GLOB parts CONFIGURE_DEPENDS Bridge/*.cxx Shared/*.cxx)
vtk_module_add_module(CudaFlow::Filters
  CLASSES vtkCudaAlgorithm vtkCudaFlowSettings
  HEADERS ${CUDAFLOW_FILTER_HEADERS}
  SOURCES ${implementations} ${parts} Update.cxx "${CUDAFLOW_GENERATED}/vtkCudaFilters.cxx")
vtk_module_link(CudaFlow::Filters PRIVATE CudaCore)
# Output arrays call back into this library for as long as they live, so it is never unloaded.
# Its copy of the CUDA runtime is hidden from any other in the process. Its own functions call each
# other directly, which a small update feels.
vtk_module_link_options(CudaFlow::Filters PRIVATE
  "LINKER:-z,nodelete" "LINKER:--exclude-libs,libcudart_static.a" "LINKER:-Bsymbolic-functions")
cudaflow_build_by_folder(Filters)
if (CUDAFLOW_SANITIZE STREQUAL "QUICK") # little time is spent in here, and optimising it takes minutes
  target_compile_options(Filters PRIVATE -O0)
endif ()
