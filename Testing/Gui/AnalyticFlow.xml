<pqevents>
  <pqevent object="{menu}" command="activate" arguments="menuSources"/>
  <pqevent object="{menu}/menuSources/CudaFlow" command="activate" arguments="AnalyticFlow"/>
  <pqcheck object="{panel}/NumberOfTimeSteps" property="visible" arguments="false"/>
  <pqevent object="{panel}/Flow/ComboBox" command="activated" arguments="Double Gyre"/>
  <pqcheck object="{panel}/NumberOfTimeSteps" property="visible" arguments="true"/>
  <pqevent object="{panel}/Flow/ComboBox" command="activated" arguments="ABC"/>
  <pqevent object="{panel}/Dimensions/LineEdit0" command="set_string" arguments="20"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.analytic_flow()"/>
</pqevents>
