<pqevents>
  <!-- What the wheel shows in ParaView's own widgets. -->
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUStreamTracer"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/Resolution/LineEdit0" command="set_string" arguments="40"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.last_run_counts_seeds(41)"/>
</pqevents>
