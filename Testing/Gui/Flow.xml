<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Flow"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.start_counting_frames()"/>
  <pqevent object="{window}" command="process_events" arguments="2000"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.frames_came_with_no_update(True)"/>
  <pqevent object="{window}/representationToolbar/displayRepresentation/comboBox" command="activated" arguments="Outline"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.start_counting_frames()"/>
  <pqevent object="{window}" command="process_events" arguments="1000"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.frames_came_with_no_update(False)"/>
</pqevents>
