<pqevents>
  <pqevent object="{menu}" command="activate" arguments="menu_File"/>
  <pqevent object="{menu}/menu_File" command="activate" arguments="actionFileLoadServerState"/>
  <pqevent object="{window}/FileLoadServerStateDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/Compatibility/0.1.0.pvsm"/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.state_is_whole()"/>
</pqevents>
