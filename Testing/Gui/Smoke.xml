<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_wind()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUSmoke"/>
  <pqevent object="{panel}/Buoyancy/DoubleRangeWidget/DoubleLineEdit" command="set_string" arguments="0.5"/>
  <pqevent object="{panel}/EndTime/DoubleLineEdit0" command="set_string" arguments="100"/>
  <pqevent object="{panel}/SourceShape/ComboBox" command="activated" arguments="Array"/>
  <pqevent object="{panel}/SourceArray/ComboBox" command="activated" arguments="warm"/>
  <pqevent object="{panel}/BoundaryZ/ComboBox" command="activated" arguments="Periodic"/>
  <pqevent object="{panel}/BoundaryX/ComboBox" command="activated" arguments="Periodic"/>
  <pqevent object="{panel}/BoundaryY/ComboBox" command="activated" arguments="Periodic"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.warm_air_has_risen(2)"/>
</pqevents>
