<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_globe()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUEvenlySpacedStreamlines"/>
  <pqevent object="{panel}/OutputCoordinates/ComboBox" command="activated" arguments="Cartesian"/>
  <pqevent object="{panel}/SeparatingDistance/DoubleLineEdit0" command="set_string" arguments="20"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.circles_on_the_globe()"/>
</pqevents>
