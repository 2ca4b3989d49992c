<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_gyre()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUPathlines"/>
  <pqevent object="{panel}/SeedType/ProxySelectionWidget/comboBox" command="activated" arguments="Random Points"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Stillmoving" property="text" arguments="1,000"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.seed_paths_from_line()"/>
  <pqcheck object="{panel}/SeedType" property="visible" arguments="false"/>
  <pqcheck object="{panel}/ReleaseInterval" property="visible" arguments="false"/>
  <pqevent object="{panel}/OutputType/ComboBox" command="activated" arguments="Particles"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Stillmoving" property="text" arguments="20"/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.particles_at(1)"/>
</pqevents>
