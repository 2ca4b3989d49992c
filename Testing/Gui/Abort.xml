<?xml version="1.0"?>
<!DOCTYPE pqevents [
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
  <pqevent object="&shell;" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="&toolbar;/GPUStreamTracerButton" command="activate" arguments=""/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.click_along_the_status_bar_during_the_update()"/>
  <!-- This would run for hours. -->
  <pqevent object="&apply;" command="activate" arguments=""/>
  <pqcheck object="&panel;/CudaFlowLastRun/Aborted" property="text" arguments="There is no output."/>
  <pqevent object="&shell;" command="executeCommand" arguments="checks.was_aborted()"/>
  <pqcheck object="&panel;/CudaFlowLastRun/Linesoutofsteps" property="text" arguments="2,002"/>
</pqevents>
