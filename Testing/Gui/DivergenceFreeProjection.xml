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
  <pqevent object="&shell;" command="executeCommand" arguments="checks.add_flow(0.003)"/>
  <pqevent object="&menu;" command="activate" arguments="menuFilters"/>
  <pqevent object="&menu;/menuFilters/CudaFlow" command="activate" arguments="GPUDivergenceFreeProjection"/>
  <pqcheck object="&panel;/OutsideMask" property="visible" arguments="false"/>
  <pqevent object="&panel;/ResultArrayName/ResultArrayName" command="set_string" arguments="Clean"/>
  <pqevent object="&apply;" command="activate" arguments=""/>
  <pqevent object="&window;/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="&window;/variableToolbar/displayColor/Variables" command="activated" arguments="Clean"/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.projection()"/>
</pqevents>
