<?xml version="1.0"?>
<!DOCTYPE pqevents [
  <!ENTITY window "pqClientMainWindow">
  <!ENTITY panel "pqClientMainWindow/propertiesDock/propertiesPanel/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/PropertiesFrame/ProxyPanel">
  <!ENTITY shell "pqClientMainWindow/pythonShellDock/pythonShell/consoleWidget">
  <!ENTITY apply "pqClientMainWindow/propertiesDock/propertiesPanel/Accept">
  <!ENTITY menu "pqClientMainWindow/menubar">
]>
<pqevents>
  <pqevent object="&menu;" command="activate" arguments="menu_View"/>
  <pqevent object="&menu;/menu_View" command="activate" arguments="Python Shell"/>
  <pqevent object="&shell;" command="executeCommand" arguments="import checks"/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="&menu;" command="activate" arguments="menuFilters"/>
  <pqevent object="&menu;/menuFilters/CudaFlow" command="activate" arguments="GPUResampleToImage"/>
  <pqevent object="&panel;/SamplingDimensions/LineEdit0" command="set_string" arguments="7"/>
  <pqevent object="&apply;" command="activate" arguments=""/>
  <pqevent object="&window;/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="&window;/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.resampled_image()"/>
</pqevents>
