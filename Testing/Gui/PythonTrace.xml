<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="application.start_trace()"/>
  <pqevent object="{toolbar}/AnalyticFlowButton" command="activate" arguments=""/>
  <pqevent object="{panel}/Dimensions/LineEdit0" command="set_string" arguments="9"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/Alphabetical" command="activate" arguments="ResampleToImage"/>
  <pqevent object="{panel}/SamplingDimensions/LineEdit0" command="set_string" arguments="12"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{toolbar}/GPUDivergenceFreeProjectionButton" command="activate" arguments=""/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{toolbar}/GPUStreamTracerButton" command="activate" arguments=""/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/comboBox" command="activated" arguments="Random Points"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/NumberOfPoints/LineEdit0" command="set_string" arguments="20"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/RandomSeed/LineEdit0" command="set_string" arguments="5"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.select('ResampleToImage1')"/>
  <pqevent object="{toolbar}/ReplaceWithGPUFilterButton" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.trace_runs()"/>
</pqevents>
