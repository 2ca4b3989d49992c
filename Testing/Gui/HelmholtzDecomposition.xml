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
  <pqevent object="&shell;" command="executeCommand" arguments="checks.add_saddle()"/>
  <pqevent object="&menu;" command="activate" arguments="menuFilters"/>
  <pqevent object="&menu;/menuFilters/CudaFlow" command="activate" arguments="GPUHelmholtzDecomposition"/>
  <pqcheck object="&panel;/OutsideMask" property="visible" arguments="false"/>
  <pqevent object="&apply;" command="activate" arguments=""/>
  <pqcheck object="&panel;/CudaFlowLastRun/Harmonicenergy" property="text" arguments="100.00%"/>
  <pqevent object="&window;/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="&window;/variableToolbar/displayColor/Variables" command="activated" arguments="Harmonic"/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.saddle_is_harmonic()"/>
</pqevents>
