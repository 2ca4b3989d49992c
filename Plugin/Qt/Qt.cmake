# Sets qt_options to the GUI's part of the arguments of paraview_add_plugin.

paraview_plugin_add_property_widget(KIND GROUP_WIDGET TYPE CudaFlowLastRun
  CLASS_NAME pqCudaFlowLastRunWidget
  INTERFACES widget_interfaces SOURCES widget_sources)
paraview_plugin_add_property_widget(KIND WIDGET TYPE CudaFlowMissingValue
  CLASS_NAME pqCudaFlowMissingValueWidget
  INTERFACES missing_interfaces SOURCES missing_sources)
paraview_plugin_add_property_widget(KIND WIDGET_DECORATOR TYPE CudaFlowComponents
  CLASS_NAME pqCudaFlowComponentsDecorator
  INTERFACES decorator_interfaces SOURCES decorator_sources)
paraview_plugin_add_toolbar(CLASS_NAME pqCudaFlowToolbar
  INTERFACES toolbar_interfaces SOURCES toolbar_sources)
paraview_plugin_add_action_group(CLASS_NAME pqCudaFlowEditActions GROUP_NAME "MenuBar/Edit"
  INTERFACES menu_interfaces SOURCES menu_sources)
paraview_plugin_add_auto_start(CLASS_NAME pqCudaFlowAbortBehavior STARTUP onStartup SHUTDOWN onShutdown
  INTERFACES start_interfaces SOURCES start_sources)
paraview_plugin_add_auto_start(CLASS_NAME pqCudaFlowSeedDragBehavior STARTUP onStartup SHUTDOWN onShutdown
  INTERFACES drag_interfaces SOURCES drag_sources)
paraview_plugin_add_auto_start(CLASS_NAME pqCudaFlowAnimationBehavior STARTUP onStartup SHUTDOWN onShutdown
  INTERFACES animation_interfaces SOURCES animation_sources)

file(GLOB icons CONFIGURE_DEPENDS Qt/Icons/*.svg)
list(TRANSFORM icons REPLACE "(.*/)(Icons/.*)" "<file alias=\"\\2\">\\0</file>")
list(JOIN icons "" icons)
file(CONFIGURE OUTPUT CudaFlow.qrc CONTENT "<RCC><qresource prefix=\"/CudaFlow\">${icons}</qresource></RCC>")

set(qt_options
  UI_INTERFACES ${widget_interfaces} ${decorator_interfaces} ${toolbar_interfaces}
    ${missing_interfaces} ${menu_interfaces} ${start_interfaces} ${drag_interfaces}
    ${animation_interfaces}
  UI_RESOURCES "${CMAKE_CURRENT_BINARY_DIR}/CudaFlow.qrc"
  SOURCES ${widget_sources} ${decorator_sources} ${toolbar_sources} ${menu_sources} ${start_sources}
    ${missing_sources} ${drag_sources} ${animation_sources}
    Qt/pqCudaFlowAbortBehavior.cxx
    Qt/pqCudaFlowAnimationBehavior.cxx
    Qt/pqCudaFlowComponentsDecorator.cxx
    Qt/pqCudaFlowEditActions.h
    Qt/pqCudaFlowLastRunWidget.cxx
    Qt/pqCudaFlowMissingValueWidget.cxx
    Qt/pqCudaFlowReplaceAction.cxx
    Qt/pqCudaFlowSeedDragBehavior.cxx
    Qt/pqCudaFlowSuitability.cxx
    Qt/pqCudaFlowToolbar.cxx)
