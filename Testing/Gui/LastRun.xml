<pqevents>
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
  <pqevent object="{shell}" command="executeCommand" arguments="checks.select('AnalyticFlow1')"/>
  <pqevent object="{toolbar}/GPUResampleToImageButton" command="activate" arguments=""/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Points" property="text" arguments="1,000,000"/>
  <pqcheck object="{panel}/CudaFlowLastRun/Withoutdata" property="text" arguments="0"/>
  <pqevent object="pqClientMainWindow/propertiesDock/propertiesPanel/SearchBox/AdvancedButton" command="set_boolean" arguments="true"/>
  <pqcheck object="{panel}/MissingValue/ComboBox" property="currentText" arguments="Automatic"/>
  <pqevent object="{panel}/MissingValue/ComboBox" command="activated" arguments="None"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.missing_values([])"/>
  <pqevent object="{panel}/MissingValue/ComboBox/1QLineEdit0" command="set_string" arguments="1 -999"/>
  <pqevent object="{panel}/MissingValue/ComboBox/1QLineEdit0" command="key" arguments="16777220"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.missing_values([1, -999])"/>
  <pqcheck object="{panel}/CudaFlowLastRun/Missingvalue" property="text" arguments="1"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.select('GPUStreamTracer1')"/>
  <pqcheck object="{panel}/CudaFlowLastRun/Seeds" property="text" arguments="41"/>
</pqevents>
