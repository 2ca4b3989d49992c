# Each property that several filters share is written once, in Shared/. A filter's file takes it in
# by naming it between @ signs. Inheritance in ParaView's XML would fix the order of the panel and
# leave those properties out of the generated help.

# A property whose default comes from the data gets an XML default that nobody would choose: a script
# that passes the XML default is taken to have chosen nothing, and gets the data's instead.
#
# A choice of array that starts as None needs the NoDefault hint: ParaView crashes if it looks for
# that default before there is an input.

# Sets `variable` to a shared piece, with the @ names in it filled from the caller's variables.
function (_cudaflow_read_piece variable piece)
  set(file "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Shared/${piece}.xml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  string(CONFIGURE "${text}" text @ONLY)
  set("${variable}" "${text}" PARENT_SCOPE)
endfunction ()

# Sets `variable` to a piece for X, Y and Z, in a group of the panel.
function (_cudaflow_read_for_axes variable piece group)
  set(properties "")
  set(members "")
  set(ArrayIndex 0)
  foreach (Axis IN ITEMS X Y Z)
    math(EXPR ArrayIndex "${ArrayIndex} + 1")
    _cudaflow_read_piece(text "${piece}")
    string(APPEND properties "${text}")
    string(APPEND members "<Property name=\"${piece}${Axis}\"/>")
  endforeach ()
  set("${variable}" "${properties}<PropertyGroup label=\"${group}\">${members}</PropertyGroup>"
    PARENT_SCOPE)
endfunction ()

# Sets `files` to the finished XML of the filters named after it.
function (cudaflow_assemble_xml files)
  set(TakesBlocks 0)
  _cudaflow_read_piece(GridDomains GridDomains)
  _cudaflow_read_piece(WholeVectorInput VectorInput)
  set(WholeGridDomains "${GridDomains}")
  set(TakesBlocks 1)
  foreach (piece IN ITEMS GridDomains VectorInput Device Interpolation Tracing Wrapping TimeStep
      InvertMask UseInputBounds SamplingBounds OutsideMask SolveLimits Transport)
    _cudaflow_read_piece("${piece}" "${piece}")
  endforeach ()
  _cudaflow_read_for_axes(Components Component "Separate Components")
  _cudaflow_read_for_axes(Logarithms Logarithmic "Logarithmic Axes")

  set(StartHelp "When the particles set out.")
  set(EndHelp "When they stop. Before Start Time, they go backward.")
  _cudaflow_read_piece(ParticleTimes TimeRange)
  set(StartHelp "The time of the first frame, at which the arrays are read.")
  set(EndHelp "The time of the last frame.")
  _cudaflow_read_piece(FrameTimes TimeRange)

  set(GridPort Input)
  set(MaskVisibility default)
  set(MaskHelp "An array that marks the fluid, such as a vessel segmentation. Without one, noise
    outside the flow leaks into it.")
  _cudaflow_read_piece(FluidMask Mask)
  set(MaskHelp "An array that marks the fluid. The rest is solid, and nothing enters it.")
  _cudaflow_read_piece(SolidMask Mask)
  set(MaskHelp "An array that marks where there is data, such as a vessel segmentation. A cell with
    a corner outside it counts as missing data.")
  _cudaflow_read_piece(Mask Mask)
  set(MaskVisibility advanced)
  _cudaflow_read_piece(SamplingMask Mask)
  _cudaflow_read_piece(SamplingOfInput Sampling)
  set(GridPort SourceDataArrays)
  _cudaflow_read_piece(SamplingMask Mask)
  _cudaflow_read_piece(SamplingOfSource Sampling)

  _cudaflow_read_for_axes(TracingBoundaries Boundary Boundaries)
  set(ExtraEntry "<Entry text=\"Clamp\" value=\"3\"/>")
  set(ExtraHelp "Clamp carries the value at the end on for ever.")
  _cudaflow_read_for_axes(SamplingBoundaries Boundary Boundaries)
  set(ExtraEntry "<Entry text=\"Wall\" value=\"4\"/>")
  set(ExtraHelp "Open lets the flow through, and Wall does not.")
  _cudaflow_read_for_axes(SolverBoundaries Boundary Boundaries)

  set(assembled "")
  foreach (name IN LISTS ARGN)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/Xml/${name}.xml")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.xml" "${file}" @ONLY)
    list(APPEND assembled "${file}")
  endforeach ()
  set("${files}" "${assembled}" PARENT_SCOPE)
endfunction ()
