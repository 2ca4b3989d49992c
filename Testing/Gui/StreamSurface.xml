<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_tokamak()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUStreamSurface"/>
  <pqevent object="{window}/SelectInputDialog/buttonFrame/Source" command="set_boolean" arguments="true"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mousePress" arguments="1,1,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mouseRelease" arguments="1,0,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/buttonBox/1QPushButton0" command="activate" arguments=""/>
  <pqevent object="{panel}/EdgeLength/DoubleLineEdit0" command="set_string" arguments="0.1"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.flux_ribbon()"/>
</pqevents>
