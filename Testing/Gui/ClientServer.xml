<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="application.is_remote()"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{toolbar}/GPUStreamTracerButton" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Device" property="text" arguments="Not run yet"/>
  <pqcheck object="{panel}/WrapPeriodicLines" property="visible" arguments="false"/>
  <pqevent object="{panel}/BoundaryX/ComboBox" command="activated" arguments="Periodic With Repeated End"/>
  <pqevent object="{panel}/BoundaryY/ComboBox" command="activated" arguments="Periodic With Repeated End"/>
  <pqevent object="{panel}/BoundaryZ/ComboBox" command="activated" arguments="Periodic With Repeated End"/>
  <pqcheck object="{panel}/WrapPeriodicLines" property="visible" arguments="true"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <!-- In a periodic flow, both lines of each seed reach their length. -->
  <pqcheck object="{panel}/CudaFlowLastRun/Seeds" property="text" arguments="1,001"/>
  <pqcheck object="{panel}/CudaFlowLastRun/Linesatfulllength" property="text" arguments="2,002"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/Resolution/LineEdit0" command="set_string" arguments="40"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Linesatfulllength" property="text" arguments="82"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/comboBox" command="activated" arguments="Plane Grid"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/InteractivePlane/useXNormal" command="activate" arguments=""/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Seeds" property="text" arguments="1,024"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.plane_seeds()"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.select('AnalyticFlow1')"/>
  <pqevent object="{toolbar}/GPUResampleToImageButton" command="activate" arguments=""/>
  <pqevent object="{panel}/SamplingDimensions/LineEdit0" command="set_string" arguments="7"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="{window}/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.resampled_image()"/>
</pqevents>
