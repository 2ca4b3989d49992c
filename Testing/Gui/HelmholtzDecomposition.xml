<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_saddle()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUHelmholtzDecomposition"/>
  <pqcheck object="{panel}/OutsideMask" property="visible" arguments="false"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Harmonicenergy" property="text" arguments="100.00%"/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Harmonic"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.saddle_is_harmonic()"/>
</pqevents>
