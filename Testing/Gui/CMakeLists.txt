# Starting ParaView takes longer than most of the scripts, so each test plays several in turn.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
function (cudaflow_add_gui_test name)
  add_test(NAME "Gui.${name}"
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/play.py" "$<TARGET_FILE:ParaView::paraview>"
      "${CUDAFLOW_PLUGIN_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/${name}" ${ARGN})
  set_tests_properties("Gui.${name}" PROPERTIES TIMEOUT 700 SKIP_RETURN_CODE 77 COST 100)
endfunction ()

cudaflow_add_gui_test(Filters AnalyticFlow StreamTracer StreamTracerWithCustomSource SeedTypes FTLE
  ResampleToImage ResampleWithDataset DivergenceFreeProjection HelmholtzDecomposition Pathlines Advect Smoke
  PoincareMap FieldLineMap StreamSurface EvenlySpacedStreamlines AxisToTime DenoiseFlow Pressure FlowRate)
# The last two leave the panel and the settings changed.
cudaflow_add_gui_test(Application SeedDrag Flow Toolbar Replace PythonTrace Abort StateFile LastRun Settings)
cudaflow_add_gui_test(ClientServer ClientServer)
