<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_dipole()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUFieldLineMap"/>
  <pqevent object="{window}/SelectInputDialog/buttonFrame/Source" command="set_boolean" arguments="true"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mousePress" arguments="1,1,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/pipelineView" command="mouseRelease" arguments="1,0,0,60,6,/0:0/1:0"/>
  <pqevent object="{window}/SelectInputDialog/buttonBox/1QPushButton0" command="activate" arguments=""/>
  <pqevent object="{panel}/Interpolation/ComboBox" command="activated" arguments="Cubic"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.foot_points()"/>
</pqevents>
