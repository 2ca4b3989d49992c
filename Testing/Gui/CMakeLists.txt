# One test for each of ParaView's XML scripts in this folder.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS *.xml)
foreach (script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME "Gui.${name}"
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/play.py" "${script}"
      "$<TARGET_FILE:ParaView::paraview>" "${CUDAFLOW_PLUGIN_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set_tests_properties("Gui.${name}" PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77)
endforeach ()
