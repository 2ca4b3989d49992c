<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow(0.003)"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUDivergenceFreeProjection"/>
  <pqcheck object="{panel}/OutsideMask" property="visible" arguments="false"/>
  <pqevent object="{panel}/ResultArrayName/ResultArrayName" command="set_string" arguments="Clean"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Clean"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.projection()"/>
</pqevents>
