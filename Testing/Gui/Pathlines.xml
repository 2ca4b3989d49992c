<?xml version="1.0"?>
<!DOCTYPE pqevents [
  <!ENTITY window "pqClientMainWindow">
  <!ENTITY panel "pqClientMainWindow/propertiesDock/propertiesPanel/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/PropertiesFrame/ProxyPanel">
  <!ENTITY shell "pqClientMainWindow/pythonShellDock/pythonShell/consoleWidget">
  <!ENTITY apply "pqClientMainWindow/propertiesDock/propertiesPanel/Accept">
  <!ENTITY toolbar "pqClientMainWindow/CudaFlowToolbar">
  <!ENTITY menu "pqClientMainWindow/menubar">
]>
<pqevents>
  <pqevent object="&menu;" command="activate" arguments="menu_View"/>
  <pqevent object="&menu;/menu_View" command="activate" arguments="Python Shell"/>
  <pqevent object="&shell;" command="executeCommand" arguments="import checks"/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.add_gyre()"/>
  <pqevent object="&toolbar;/GPUPathlinesButton" command="activate" arguments=""/>
  <pqevent object="&window;/SelectInputDialog/buttonFrame/Source" command="set_boolean" arguments="true"/>
  <pqevent object="&window;/SelectInputDialog/pipelineView" command="mousePress" arguments="1,1,0,60,6,/0:0/1:0"/>
  <pqevent object="&window;/SelectInputDialog/pipelineView" command="mouseRelease" arguments="1,0,0,60,6,/0:0/1:0"/>
  <pqevent object="&window;/SelectInputDialog/buttonBox/1QPushButton0" command="activate" arguments=""/>
  <pqcheck object="&panel;/ReleaseInterval" property="visible" arguments="false"/>
  <pqevent object="&apply;" command="activate" arguments=""/>
  <pqcheck object="&panel;/CudaFlowLastRun/Stillmoving" property="text" arguments="20"/>
  <pqevent object="&panel;/OutputType/ComboBox" command="activated" arguments="Particles"/>
  <pqevent object="&apply;" command="activate" arguments=""/>
  <pqevent object="&window;/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="&window;/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="&window;/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="&window;/VCRToolbar/actionVCRNextFrame" command="activate" arguments=""/>
  <pqevent object="&window;/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Surface"/>
  <pqevent object="&window;/variableToolbar/displayColor/Variables" command="activated" arguments="Velocity"/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.particles_at(1)"/>
</pqevents>
