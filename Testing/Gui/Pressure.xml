<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUPressure"/>
  <pqevent object="{panel}/Density/DoubleLineEdit0" command="set_string" arguments="2"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.pressure_is_bernoullis()"/>
</pqevents>
