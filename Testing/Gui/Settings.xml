<pqevents>
  <pqevent object="{menu}" command="activate" arguments="menu_Edit"/>
  <pqevent object="{menu}/menu_Edit" command="activate" arguments="actionEditSettings"/>
  <pqevent object="{window}/ApplicationSettings/tabBar" command="set_tab_with_text" arguments="CudaFlow"/>
  <pqevent object="{window}/ApplicationSettings/stackedWidget/ScrollAreaCudaFlowSettings/qt_scrollarea_viewport/Container/ProxyWidget/DefaultDevice/ComboBox" command="activated" arguments="CPU"/>
  <pqevent object="{window}/ApplicationSettings/stackedWidget/ScrollAreaCudaFlowSettings/qt_scrollarea_viewport/Container/ProxyWidget/CacheSize/LineEdit0" command="set_string" arguments="64"/>
  <pqevent object="{window}/ApplicationSettings/buttonBox/1QPushButton0" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.default_device_is_cpu()"/>
</pqevents>
