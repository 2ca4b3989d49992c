<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{toolbar}/GPUStreamTracerButton" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.shorten_the_line_of_seeds()"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <!-- The line of seeds passes through the middle of the view. -->
  <pqevent object="{view}" command="mouseMove" arguments="(0.5,0.5,0,0,0)"/>
  <pqevent object="{view}" command="mousePress" arguments="(0.5,0.5,1,1,0)"/>
  <pqevent object="{view}" command="mouseMove" arguments="(0.55,0.5,0,1,0)"/>
  <pqevent object="{window}" command="process_events" arguments="500"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.seeds_have_moved(1)"/>
  <pqevent object="{view}" command="mouseRelease" arguments="(0.55,0.5,1,0,0)"/>
  <pqevent object="{window}" command="process_events" arguments="500"/>
  <pqcheck object="{apply}" property="enabled" arguments="false"/>
  <!-- One Undo takes back a whole drag, which leaves the data with no warning. -->
  <pqevent object="{view}" command="mousePress" arguments="(0.55,0.5,1,1,0)"/>
  <pqevent object="{view}" command="mouseMove" arguments="(0.5,0.5,0,1,0)"/>
  <pqevent object="{window}" command="process_events" arguments="500"/>
  <pqevent object="{view}" command="mouseMove" arguments="(0.4,0.5,0,1,0)"/>
  <pqevent object="{view}" command="mouseRelease" arguments="(0.4,0.5,1,0,0)"/>
  <pqevent object="{window}" command="process_events" arguments="500"/>
  <pqevent object="{menu}" command="activate" arguments="menu_Edit"/>
  <pqevent object="{menu}/menu_Edit" command="activate" arguments="actionEditUndo"/>
  <pqevent object="{window}" command="process_events" arguments="500"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.seeds_have_moved(1)"/>
  <!-- A slow filter waits for Apply. -->
  <pqevent object="{shell}" command="executeCommand" arguments="checks.make_the_tracer_slow()"/>
  <pqevent object="{view}" command="mouseMove" arguments="(0.55,0.5,0,0,0)"/>
  <pqevent object="{view}" command="mousePress" arguments="(0.55,0.5,1,1,0)"/>
  <pqevent object="{view}" command="mouseMove" arguments="(0.5,0.5,0,1,0)"/>
  <pqevent object="{window}" command="process_events" arguments="500"/>
  <pqevent object="{view}" command="mouseRelease" arguments="(0.5,0.5,1,0,0)"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.seeds_have_moved(1)"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.seeds_have_moved(0)"/>
</pqevents>
