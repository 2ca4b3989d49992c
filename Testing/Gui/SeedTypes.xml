<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_mask()"/>
  <pqevent object="{menu}" command="activate" arguments="menuFilters"/>
  <pqevent object="{menu}/menuFilters/CudaFlow" command="activate" arguments="GPUStreamTracer"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/comboBox" command="activated" arguments="Plane Grid"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/InteractivePlane/useXNormal" command="activate" arguments=""/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.plane_seeds()"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/comboBox" command="activated" arguments="Random Points"/>
  <pqcheck object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/MaskThreshold" property="visible" arguments="false"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/Mask/ComboBox" command="activated" arguments="inside"/>
  <pqcheck object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/MaskThreshold" property="visible" arguments="true"/>
  <pqevent object="{panel}/Source/ProxySelectionWidget/frame/ChosenProxyWidget/NumberOfPoints/LineEdit0" command="set_string" arguments="300"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.random_seeds()"/>
</pqevents>
