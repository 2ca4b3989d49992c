<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow(0.1)"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUDenoiseFlow"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.noise_is_halved()"/>
</pqevents>
