<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_wind()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUFlowRate"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.wind_crosses_the_box()"/>
</pqevents>
