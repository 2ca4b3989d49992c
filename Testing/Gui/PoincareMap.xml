<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_tokamak()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUPoincareMap"/>
  <pqevent object="{window}/SelectInputDialog/buttonFrame/Source" command="set_boolean" arguments="true"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mousePress" arguments="1,1,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mouseRelease" arguments="1,0,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/buttonBox/1QPushButton0" command="activate" arguments=""/>
  <pqevent object="{panel}/NumberOfCrossings/LineEdit0" command="set_string" arguments="30"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.flux_surfaces()"/>
</pqevents>
