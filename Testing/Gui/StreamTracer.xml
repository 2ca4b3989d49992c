<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUStreamTracer"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.trace_as_stock_does()"/>
  <pqevent object="{panel}/IntegratorType/ComboBox" command="activated" arguments="Runge-Kutta 4"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/Resolution/LineEdit0" command="set_string" arguments="40"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.line_seeds()"/>
</pqevents>
