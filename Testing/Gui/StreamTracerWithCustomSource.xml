<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_sphere()"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.select('AnalyticFlow1')"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUStreamTracerWithCustomSource"/>
  <pqevent object="{window}/SelectInputDialog/buttonFrame/Source" command="set_boolean" arguments="true"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mousePress" arguments="1,1,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mouseRelease" arguments="1,0,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/buttonBox/1QPushButton0" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.trace_as_stock_does()"/>
  <pqevent object="{panel}/IntegratorType/ComboBox" command="activated" arguments="Runge-Kutta 4"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.custom_seeds()"/>
</pqevents>
