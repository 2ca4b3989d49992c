<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_wind()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUAdvect"/>
  <pqcheck object="{panel}/SourceArray" property="visible" arguments="false"/>
  <pqevent object="{panel}/SourceShape/ComboBox" command="activated" arguments="Array"/>
  <pqevent object="{panel}/SourceArray/ComboBox" command="activated" arguments="puff"/>
  <pqevent object="{panel}/ContinuousSource/CheckBox" command="set_boolean" arguments="false"/>
  <pqevent object="{panel}/EndTime/DoubleRangeWidget/DoubleLineEdit" command="set_string" arguments="50"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Stepsfromthestart" property="text" arguments="3"/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Dye"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.puff_has_moved(3)"/>
</pqevents>
