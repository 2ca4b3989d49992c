<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_saddle()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUFTLE"/>
  <pqevent object="{panel}/IntegrationTime/DoubleLineEdit0" command="set_string" arguments="-0.01"/>
  <pqevent object="{panel}/SamplingDimensions/LineEdit0" command="set_string" arguments="15"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Samples" property="text" arguments="150,000"/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="FlowMap"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.saddle_exponent()"/>
</pqevents>
