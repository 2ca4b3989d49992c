<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUResampleToImage"/>
  <pqevent object="{panel}/SamplingDimensions/LineEdit0" command="set_string" arguments="7"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.resampled_image()"/>
</pqevents>
